import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { assetPath } from "../../core/projects/installation.ts";
import { splitFrontMatter } from "../../lib/markdown.ts";
import { normalized } from "../../lib/text-file.ts";
import { fileEntry, type ManagedEntry } from "./managed-entry.ts";

export const SKILLS = ["adopt", "annotate", "ship-task", "context", "loop", "interview"] as const;
export const ROLES = ["planner", "executor", "reviewer", "tech-lead", "investigator"] as const;

export interface Prompt {
  name: string;
  description: string;
  readOnly: boolean;
  body: string;
}

/** What differs between hosts in a skill or a role. */
export interface PromptDialect {
  /** How a skill is referred to. */
  mention(skill: string): string;
  /** A sentence on how to hand work to a role. */
  delegate: string;
  roleExtension: string;
  role(prompt: Prompt): string;
}

/** The folder of skills that several hosts read. A second copy in a host's own would be reported as a conflict. */
export const sharedSkillsFolder = (userHome: string): string => join(userHome, ".agents", "skills");

/** For the skills in that folder, which cannot know who reads them. */
export const SHARED_WORDING: Pick<PromptDialect, "mention" | "delegate"> = {
  mention: (skill) => `the ${skill} skill`,
  delegate: "Start a role as a subagent, giving its name as the agent's type or name, and wait for its report.",
};

export function readPrompt(kind: "skills" | "roles", name: string): Prompt {
  const source = normalized(readFileSync(assetPath(kind, `${name}.md`), "utf8"));
  const { yaml, body } = splitFrontMatter(source);
  const { description, access } = parse(yaml);
  const whole = body.trimStart().replace(/\{\{instructions:([\w-]+)\}\}/g, (_, shared) => readInstructions(shared));
  return { name: `precedent-${name}`, description, readOnly: access === "read", body: whole };
}

/** Text that a skill shares with a command, which gives it to an agent. */
export function readInstructions(name: string): string {
  return normalized(readFileSync(assetPath("instructions", `${name}.md`), "utf8")).trim();
}

export function withFrontMatter(fields: object, body: string): string {
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${body}`;
}

export function skillEntry(folder: string, skill: string, dialect: PromptDialect): ManagedEntry {
  const { name, description, body } = readPrompt("skills", skill);
  const rendered = body
    .replaceAll("{{delegate}}", () => dialect.delegate)
    .replace(/\{\{skill:([\w-]+)\}\}/g, (_, other) => dialect.mention(`precedent-${other}`));
  return fileEntry(join(folder, name, "SKILL.md"), "skill", withFrontMatter({ name, description }, rendered));
}

export function roleEntry(folder: string, role: string, dialect: PromptDialect): ManagedEntry {
  const prompt = readPrompt("roles", role);
  return fileEntry(join(folder, `${prompt.name}.${dialect.roleExtension}`), "role", dialect.role(prompt));
}
