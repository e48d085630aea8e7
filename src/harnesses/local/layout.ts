import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { claudeCode } from "../../hosts/claude-code.ts";
import { codex } from "../../hosts/codex.ts";
import { cursor } from "../../hosts/cursor.ts";
import type { Host, SetupContext } from "../../hosts/host.ts";
import { withFrontMatter } from "../../hosts/prompts.ts";
import { posixCommand } from "../../hosts/shell.ts";
import { messageOf, Refusal } from "../../store/errors.ts";
import { readFrontMatter } from "../../store/front-matter.ts";
import { normalized } from "../../store/text-file.ts";
import { quoteLine } from "../../tools/quote.ts";
import { filesOf, installedPath } from "../files.ts";
import { type Format, type InstallScope, scopesOf, type Target } from "../formats.ts";
import { triggersOf } from "../hook-triggers.ts";
import type { Manifest, ManifestFile } from "../manifest.ts";
import { pluginValues } from "../plugin.ts";
import type { HarnessSetting } from "./settings.ts";

/** For which host, and for whom, a harness is installed. */
export interface Destination {
  target: Target;
  scope: InstallScope;
  /** The project's folder, or the user's home. */
  root: string;
}

export interface HarnessFile {
  file: string;
  /** In the manifest. */
  path: string;
  content: string;
  executable: boolean;
}

export interface Layout {
  /** No link below this folder is followed. Above it, links are the person's own. */
  boundary: string;
  files: HarnessFile[];
  settings: HarnessSetting[];
  notes: string[];
}

const HOSTS: Record<Target, Host> = { claude: claudeCode, codex, cursor };
const FOLDERS: Record<Format, string> = {
  agent: "agents",
  skill: "skills",
  command: "commands",
  hook: "hooks",
  output_style: "output-styles",
  claude_code_plugin: "plugins",
  theme: "themes",
};

/** Where each part of a harness goes, so that its host finds it. */
export function layoutOf(manifest: Manifest, destination: Destination, context: SetupContext): Layout {
  const { format, targets } = manifest;
  const { target, scope, root } = destination;
  if (!targets.includes(target))
    throw new Refusal("wrong_target", `This harness is for ${targets.join(" and ")}, not ${target}.`);
  if (!scopesOf(format).includes(scope))
    throw new Refusal("wrong_scope", `${HOSTS[target].title} reads a ${format} only from the user's folder.`, {
      guidance: "Install it with the scope user.",
    });

  const own = HOSTS[target].places(context);
  const hostFolder = scope === "user" ? own.folder : join(root, `.${target}`);
  const skills = scope === "user" ? own.skills : join(root, target === "codex" ? ".agents" : `.${target}`, "skills");
  const isCodexCommand = target === "codex" && format === "command";
  const folder = format === "skill" || isCodexCommand ? skills : join(hostFolder, FOLDERS[format]);
  const sources = filesOf(manifest);
  const layout: Layout = {
    boundary: scope === "user" ? dirname(folder) : root,
    files: sources.map((source) => ({
      file: join(folder, installedPath(manifest, source)),
      path: source.path,
      content: source.content,
      executable: format === "hook" || source.executable === true,
    })),
    settings: [],
    notes: [],
  };

  if (format === "agent" && target === "codex") {
    layout.files = layout.files.map(asCodexAgent);
    layout.notes.push("Codex takes an agent's name, description and text. A list of tools or a model is left out.");
  }
  if (isCodexCommand) {
    layout.files = layout.files.map((command) => asCodexSkill(command, skills));
    layout.notes.push("Codex has no commands, so each becomes a skill, called as $name. $ARGUMENTS is not filled in.");
  }
  if (format === "hook") {
    const file = join(hostFolder, target === "claude" ? "settings.json" : "hooks.json");
    layout.settings = layout.files.flatMap((script) =>
      triggersOf(script).map((trigger) => ({ file, hook: { ...trigger, command: commandFor(script, destination) } })),
    );
    if (target === "codex") layout.notes.push("Codex runs a new hook only after you trust it in /hooks.");
  }
  if (format === "claude_code_plugin") {
    const claudeServers =
      scope === "user" ? join(context.env.CLAUDE_CONFIG_DIR || root, ".claude.json") : join(root, ".mcp.json");
    const servers = target === "claude" ? claudeServers : join(hostFolder, "mcp.json");
    layout.settings = sources.flatMap((source) =>
      pluginValues(source, target).map(({ section, name, value }) => ({
        file: section === "mcpServers" ? servers : join(hostFolder, "settings.json"),
        keys: [section, name],
        value,
      })),
    );
    if (target === "cursor") layout.files = [];
  }
  return layout;
}

/** A project's settings may be committed, so they name no folder of this machine if that can be helped. */
function commandFor({ file, path }: HarnessFile, { target, scope, root }: Destination): string {
  // Codex has no variable for the project's folder, and git knows only the top of a repository.
  if (scope === "user" || (target === "codex" && !existsSync(join(root, ".git")))) return posixCommand([file]);
  const folder = target === "claude" ? '"$CLAUDE_PROJECT_DIR"' : '"$(git rev-parse --show-toplevel)"';
  return `${folder}/${posixCommand([`.${target}/hooks/${path}`])}`;
}

function asCodexAgent(agent: HarnessFile): HarnessFile {
  const { fields, body } = frontMatterOf(agent);
  const name = fields.text("name") ?? basename(agent.path, ".md");
  const readOnly = fields.text("readonly")?.toLowerCase() === "true";
  const content = codex.dialect.role({
    name,
    description: fields.text("description") ?? name,
    readOnly,
    body: body.trimStart(),
  });
  return { ...agent, file: agent.file.replace(/md$/, codex.dialect.roleExtension), content };
}

function asCodexSkill(command: HarnessFile, skills: string): HarnessFile {
  const { fields, body } = frontMatterOf(command);
  const name = command.path.slice(0, -".md".length).replaceAll("/", "-");
  const content = withFrontMatter({ name, description: fields.text("description") ?? name }, body.trimStart());
  return { ...command, file: join(skills, name, "SKILL.md"), content };
}

function frontMatterOf({ path, content }: Pick<ManifestFile, "path" | "content">): ReturnType<typeof readFrontMatter> {
  try {
    return readFrontMatter(normalized(content));
  } catch (error) {
    throw new Refusal("invalid_manifest", `${quoteLine(path)} cannot be converted for Codex. ${messageOf(error)}`);
  }
}
