import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../../core/projects/installation.ts";
import { ConfigText } from "../config/config-text.ts";
import { json } from "../config/json.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import type { HostSetup, Obstacle } from "../host-setup.ts";
import { fileEntry } from "../managed-entry.ts";
import { SHARED_WORDING, sharedSkillsFolder, withFrontMatter } from "../prompts.ts";
import { SERVER_NAME } from "../server-entry.ts";
import { opencodeHooks } from "./hooks.ts";

export const setup: HostSetup = {
  dialect: {
    ...SHARED_WORDING,
    roleExtension: "md",
    role: ({ description, readOnly, body }) =>
      withFrontMatter({ description, mode: "subagent", ...(readOnly && { permission: { edit: "deny" } }) }, body),
  },
  onlyWhereInstalled: true,

  places({ userHome, env, platform }) {
    const folder = join(env.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode");
    const everywhere = { syntax: json, preferred: true, shared: true };
    const server = { ...everywhere, servers: ["mcp"], commandAsList: true, defaults: { type: "local" } };
    const plugin = readFileSync(assetPath("opencode", "precedent.js"), "utf8");
    return {
      folder,
      skills: sharedSkillsFolder(userHome),
      // It reads both, the second over the first.
      servers: [
        { ...server, file: join(folder, "opencode.json") },
        { ...server, file: join(folder, "opencode.jsonc"), preferred: false },
      ],
      hooks: [
        {
          ...everywhere,
          file: join(folder, "precedent-hooks.json"),
          flat: true,
          events: opencodeHooks.events,
          command: platform === "win32" ? HOOK_COMMAND.windowsProgram : HOOK_COMMAND.posix,
          runner: fileEntry(join(folder, "plugins", "precedent.js"), "plugin", plugin),
        },
      ],
      approvals: [],
    };
  },

  obstacles(context, plan) {
    const { servers, hooks } = setup.places(context);
    const found: Obstacle[] = [];
    for (const { file } of servers) {
      if (plan.peek(file, (text) => new ConfigText(json, text).get(["mcp", SERVER_NAME, "enabled"])) === false)
        found.push({
          problem: "The server is switched off in OpenCode.",
          fix: `Take "enabled": false out of ${file}.`,
        });
    }
    for (const { file, runner } of hooks) {
      if (runner && plan.peek(file, Boolean) && !plan.holds(runner))
        found.push({
          problem: `OpenCode runs no hooks without ${runner.file}.`,
          fix: "Run `precedent setup opencode`.",
        });
    }
    return found;
  },
};
