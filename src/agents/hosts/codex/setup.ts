import { join } from "node:path";
import { ConfigText } from "../config/config-text.ts";
import { json } from "../config/json.ts";
import { toml, tomlDocument } from "../config/toml.ts";
import type { FilePlan } from "../file-plan.ts";
import { hasRun } from "../has-run.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import { type HookHandler, handlersIn, hookRunBy } from "../hooks-entry.ts";
import type { HostSetup, Obstacle, SetupContext } from "../host-setup.ts";
import { SHARED_WORDING, sharedSkillsFolder } from "../prompts.ts";
import { SERVER_NAME } from "../server-entry.ts";
import { strictJsonObstacles } from "../strict-json.ts";
import { codexHooks } from "./hooks.ts";
import { snakeCase, trustHash } from "./trust.ts";

export const setup: HostSetup = {
  dialect: {
    ...SHARED_WORDING,
    roleExtension: "toml",
    role: ({ name, description, readOnly, body }) =>
      tomlDocument({ name, description, ...(readOnly && { sandbox_mode: "read-only" }), developer_instructions: body }),
  },
  skillCommand: (skill) => `$${skill}`,

  places(context) {
    const { folder, configFile, hooksFile } = filesOf(context);
    const everywhere = { preferred: true, shared: true };
    const defaults = { startup_timeout_sec: 20, default_tools_approval_mode: "approve" };
    return {
      folder,
      skills: sharedSkillsFolder(context.userHome),
      servers: [{ ...everywhere, file: configFile, syntax: toml, servers: ["mcp_servers"], defaults }],
      // A repository's own hooks file does not reach its worktrees, and would have to be trusted in each repository.
      hooks: [
        {
          ...everywhere,
          file: hooksFile,
          syntax: json,
          events: codexHooks.events,
          command: context.platform === "win32" ? HOOK_COMMAND.windows : HOOK_COMMAND.posix,
        },
      ],
      approvals: [],
      nauro: context.checkout && { hooks: join(context.checkout.root, ".codex", "hooks.json") },
    };
  },

  obstacles,
};

function filesOf({ userHome, env }: SetupContext) {
  const folder = env.CODEX_HOME || join(userHome, ".codex");
  return { folder, configFile: join(folder, "config.toml"), hooksFile: join(folder, "hooks.json") };
}

function obstacles(context: SetupContext, plan: FilePlan): Obstacle[] {
  const { configFile, hooksFile } = filesOf(context);
  const config = plan.peek(configFile, (text) => new ConfigText(toml, text));
  const hooks = plan.peek(hooksFile, (text) => new ConfigText(json, text));
  if (!config || !hooks) return [];

  const found = strictJsonObstacles("Codex", hooksFile, hooks.text);
  if (config.get(["mcp_servers", SERVER_NAME, "enabled"]) === false) {
    found.push({
      problem: "The server is switched off in Codex.",
      fix: `Take \`enabled = false\` out of ${configFile}.`,
    });
  }
  const handlers = handlersIn(hooks).filter(hookRunBy);
  // The second is the older name of the first.
  const feature = ["hooks", "codex_hooks"].find((name) => config.get(["features", name]) !== undefined);
  if (handlers.length > 0 && feature && config.get(["features", feature]) === false) {
    found.push({ problem: "Codex runs no hooks.", fix: `Take \`${feature} = false\` out of ${configFile}.` });
  }
  // A key starts with the path of the hooks file, which Codex may have spelled another way.
  const keys = Object.keys(config.get(["hooks", "state"]) ?? {});
  const hasState = (handler: HookHandler, field: string, value: unknown) => {
    const position = ["hooks.json", snakeCase(handler.event), handler.path[2], handler.path[4]].join(":");
    return keys.some((key) => key.endsWith(position) && config.get(["hooks", "state", key, field]) === value);
  };
  const switchedOff = handlers.filter((handler) => hasState(handler, "enabled", false)).map(({ event }) => event);
  if (switchedOff.length > 0) {
    found.push({
      problem: `Precedent's hook is switched off in Codex for ${switchedOff.join(", ")}.`,
      fix: "Open /hooks in it and switch it on.",
    });
  }
  if (!handlers.every((handler) => hasState(handler, "trusted_hash", trustHash(handler)))) {
    found.push({
      problem: "Codex skips new and changed hooks until you trust them.",
      fix: "If you use Codex, open /hooks in it and trust the ones that run Precedent.",
      canWait: !hasRun(setup.places(context)),
    });
  }
  return found;
}
