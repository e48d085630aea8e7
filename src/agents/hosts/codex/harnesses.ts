import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { quoteLine } from "../../../core/tools/quote.ts";
import { messageOf, Refusal } from "../../../lib/errors.ts";
import { readFrontMatter } from "../../../lib/front-matter.ts";
import { normalized } from "../../../lib/text-file.ts";
import { FORMATS } from "../../harnesses/formats.ts";
import type { HarnessFile, HarnessPlaces, InstallRoot } from "../host-harnesses.ts";
import { withFrontMatter } from "../prompts.ts";
import { posixCommand } from "../shell.ts";
import { setup } from "./setup.ts";

export const harnessPlaces: HarnessPlaces = (format, at, context) => {
  const { folder: hostFolder, skills } =
    at.scope === "user"
      ? setup.places(context)
      : { folder: join(at.root, ".codex"), skills: join(at.root, ".agents", "skills") };
  const folder = join(hostFolder, FORMATS[format].folder);
  switch (format) {
    case "agent":
      return {
        folder,
        convert: (agent) => [asAgent(agent)],
        note: "Codex takes an agent's name, description and text. A list of tools or a model is left out.",
      };
    case "command":
      return {
        folder: skills,
        convert: (command) => [asSkill(command, skills)],
        note: "Codex has no commands, so each becomes a skill, called as $name. $ARGUMENTS is not filled in.",
      };
    case "hook":
      return {
        folder,
        hooks: { file: join(hostFolder, "hooks.json"), commandFor: (script) => commandFor(script, at) },
        note: "Codex runs a new hook only after you trust it in /hooks.",
      };
    default:
      return { folder: skills };
  }
};

/** A project's settings may be committed, so they name no folder of this machine if that can be helped. */
function commandFor({ file, path }: HarnessFile, { scope, root }: InstallRoot): string {
  // Codex has no variable for the project's folder, and git knows only the top of a repository.
  if (scope === "user" || !existsSync(join(root, ".git"))) return posixCommand([file]);
  return `"$(git rev-parse --show-toplevel)"/${posixCommand([`.codex/hooks/${path}`])}`;
}

function asAgent(agent: HarnessFile): HarnessFile {
  const { fields, body } = frontMatterOf(agent);
  const name = fields.text("name") ?? basename(agent.path, ".md");
  const readOnly = fields.text("readonly")?.toLowerCase() === "true";
  const content = setup.dialect.role({
    name,
    description: fields.text("description") ?? name,
    readOnly,
    body: body.trimStart(),
  });
  return { ...agent, file: agent.file.replace(/md$/, setup.dialect.roleExtension), content };
}

function asSkill(command: HarnessFile, skills: string): HarnessFile {
  const { fields, body } = frontMatterOf(command);
  const name = command.path.slice(0, -".md".length).replaceAll("/", "-");
  const content = withFrontMatter({ name, description: fields.text("description") ?? name }, body.trimStart());
  return { ...command, file: join(skills, name, "SKILL.md"), content };
}

function frontMatterOf({ path, content }: HarnessFile): ReturnType<typeof readFrontMatter> {
  try {
    return readFrontMatter(normalized(content));
  } catch (error) {
    throw new Refusal("invalid_manifest", `${quoteLine(path)} cannot be converted for Codex. ${messageOf(error)}`);
  }
}
