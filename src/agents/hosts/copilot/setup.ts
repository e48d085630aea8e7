import { join } from "node:path";
import { ConfigText } from "../config/config-text.ts";
import { json } from "../config/json.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import type { HostSetup } from "../host-setup.ts";
import { SHARED_WORDING, sharedSkillsFolder, withFrontMatter } from "../prompts.ts";
import { SERVER_NAME } from "../server-entry.ts";
import { copilotFiles, copilotHooks, OWN_HOOK_VARIABLE } from "./hooks.ts";

const READING_TOOLS = ["read", "search", "execute", "web", `${SERVER_NAME}/*`];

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

  obstacles({ userHome, env }, plan) {
    const file = join(copilotFiles(userHome, env).folder, "settings.json");
    const settings = plan.peek(file, (text) => new ConfigText(json, text));
    return [settings?.get(["disabledMcpServers"])].flat().includes(SERVER_NAME)
      ? [{ problem: "The server is switched off in Copilot.", fix: "Open /mcp in it and enable precedent." }]
      : [];
  },
};
