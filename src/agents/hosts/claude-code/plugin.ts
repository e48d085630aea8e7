import { join } from "node:path";
import { VERSION } from "../../../core/projects/installation.ts";
import { json } from "../config/json.ts";
import type { FilePlan } from "../file-plan.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import { hooksEntry } from "../hooks-entry.ts";
import type { Launcher } from "../launcher.ts";
import { configEntry } from "../managed-entry.ts";
import { type PromptDialect, ROLES, roleEntry, SKILLS, skillEntry } from "../prompts.ts";
import { serverEntry } from "../server-entry.ts";
import { CLAUDE_SERVER_DEFAULTS, claudeHookPlace, setup } from "./setup.ts";

const name = "precedent";
const about = {
  version: VERSION,
  description: "Puts what your team decided, tried and ruled out in front of the agent.",
};

// A plugin is made to be shared, so it holds no path of this machine.
const onPath: Launcher = { command: ["precedent"] };

const dialect: PromptDialect = {
  ...setup.dialect,
  mention: (skill) => `/${name}:${skill}`,
  delegate: `${setup.dialect.delegate} The types carry the plugin's name, as in \`${name}:precedent-planner\`.`,
};

/** A Claude Code marketplace in `folder`, with our plugin in it. */
export function planPlugin(plan: FilePlan, folder: string): void {
  const root = join(folder, name);
  const owner = { name: "Precedent" };
  const marketplace = { file: join(folder, ".claude-plugin", "marketplace.json"), syntax: json };
  const manifest = { file: join(root, ".claude-plugin", "plugin.json"), syntax: json };
  const placement = { preferred: true, shared: false };
  const server = {
    ...placement,
    file: join(root, ".mcp.json"),
    syntax: json,
    servers: ["mcpServers"],
    defaults: CLAUDE_SERVER_DEFAULTS,
  };
  const entries = [
    configEntry(marketplace, "marketplace", {
      add(config) {
        // The folder may be a team's marketplace, with plugins of its own.
        if (config.get(["name"]) === undefined) config.merge([], { name, owner, description: about.description });
        const isListed = config.list(["plugins"]).some((_, index) => config.get(["plugins", index, "name"]) === name);
        if (!isListed) config.append(["plugins"], { name, source: `./${name}`, description: about.description });
      },
      remove() {},
    }),
    configEntry(manifest, "manifest", {
      add: (config) => config.merge([], { name, ...about, author: owner }),
      remove() {},
    }),
    serverEntry(server, onPath),
    hooksEntry(
      { ...placement, ...claudeHookPlace(join(root, "hooks", "hooks.json"), "linux"), command: HOOK_COMMAND.anyShell },
      onPath,
    ),
    ...SKILLS.map((skill) => skillEntry(join(root, "skills"), skill, dialect)),
    ...ROLES.map((role) => roleEntry(join(root, "agents"), role, dialect)),
  ];
  for (const entry of entries) plan.add(entry);
}
