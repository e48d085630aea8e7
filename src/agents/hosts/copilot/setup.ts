import { join } from "node:path";
import { ConfigText } from "../config/config-text.ts";
import { json } from "../config/json.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import type { HostSetup, Obstacle } from "../host-setup.ts";
import { SHARED_WORDING, sharedSkillsFolder, withFrontMatter } from "../prompts.ts";
import { SERVER_NAME } from "../server-entry.ts";
import { copilotFiles, copilotHooks, OWN_HOOK_VARIABLE } from "./hooks.ts";

const READING_TOOLS = ["read", "search", "execute", "web", `${SERVER_NAME}/*`];
/** Only these can switch its hooks off, not the user's own settings. */
const REPOSITORY_SETTINGS = [".github/copilot", ".claude"].flatMap((folder) => [
  `${folder}/settings.local.json`,
  `${folder}/settings.json`,
]);

export const setup: HostSetup = {
  dialect: {
    ...SHARED_WORDING,
    roleExtension: "agent.md",
    role: ({ name, description, readOnly, body }) =>
      withFrontMatter({ name, description, ...(readOnly && { tools: READING_TOOLS }) }, body),
  },
  onlyWhereInstalled: true,

  places({ userHome, env, platform }) {
    const { folder, hooksFile } = copilotFiles(userHome, env);
    const everywhere = { syntax: json, preferred: true, shared: true };
    const commandOf = platform === "win32" ? HOOK_COMMAND.powerShell : HOOK_COMMAND.posix;
    return {
      folder,
      skills: sharedSkillsFolder(userHome),
      servers: [
        {
          ...everywhere,
          file: join(folder, "mcp-config.json"),
          servers: ["mcpServers"],
          defaults: { type: "local", tools: ["*"] },
        },
      ],
      hooks: [
        {
          ...everywhere,
          file: hooksFile,
          events: copilotHooks.events,
          command: (words) => ({ ...commandOf(words), env: { [OWN_HOOK_VARIABLE]: "1" } }),
        },
      ],
      approvals: [],
    };
  },

  obstacles({ userHome, env, checkout }, plan) {
    const file = join(copilotFiles(userHome, env).folder, "settings.json");
    const valueIn = (path: string, key: string) => plan.peek(path, (text) => new ConfigText(json, text).get([key]));
    const found: Obstacle[] = [];
    if ([valueIn(file, "disabledMcpServers")].flat().includes(SERVER_NAME))
      found.push({ problem: "The server is switched off in Copilot.", fix: "Open /mcp in it and enable precedent." });
    const inRepository = checkout ? REPOSITORY_SETTINGS.map((name) => join(checkout.root, name)) : [];
    const deciding = inRepository.find((path) => valueIn(path, "disableAllHooks") !== undefined);
    if (deciding && valueIn(deciding, "disableAllHooks") === true)
      found.push({ problem: "Copilot runs no hooks.", fix: `Take disableAllHooks out of ${deciding}.` });
    return found;
  },
};
