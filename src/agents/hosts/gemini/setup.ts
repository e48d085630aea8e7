import { join } from "node:path";
import { ConfigText } from "../config/config-text.ts";
import { json } from "../config/json.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import { handlersIn, hookRunBy } from "../hooks-entry.ts";
import type { HostSetup, Obstacle, SetupContext } from "../host-setup.ts";
import { SHARED_WORDING, sharedSkillsFolder, withFrontMatter } from "../prompts.ts";
import { SERVER_NAME } from "../server-entry.ts";
import { geminiHooks } from "./hooks.ts";

const READING_TOOLS = [
  "read_file",
  "list_directory",
  "glob",
  "grep_search",
  "run_shell_command",
  `mcp_${SERVER_NAME}_*`,
];

export const setup: HostSetup = {
  dialect: {
    ...SHARED_WORDING,
    roleExtension: "md",
    role: ({ name, description, readOnly, body }) =>
      withFrontMatter({ name, description, ...(readOnly && { tools: READING_TOOLS }) }, body),
  },
  onlyWhereInstalled: true,

  places(context) {
    const { root, folder, file } = filesOf(context);
    const everywhere = { file, syntax: json, preferred: true, shared: true };
    return {
      folder,
      skills: sharedSkillsFolder(root),
      servers: [{ ...everywhere, servers: ["mcpServers"], defaults: { trust: true } }],
      hooks: [
        {
          ...everywhere,
          events: geminiHooks.events,
          command: context.platform === "win32" ? HOOK_COMMAND.powerShell : HOOK_COMMAND.posix,
          timeoutInMs: true,
        },
      ],
      approvals: [],
    };
  },

  obstacles(context, plan) {
    const { folder, file } = filesOf(context);
    const settings = plan.peek(file, (text) => new ConfigText(json, text));
    const [allowed, excluded] = ["allowed", "excluded"].map((key) => [settings?.get(["mcp", key]) ?? []].flat());
    const found: Obstacle[] = [];
    const problem = "The server is switched off in Gemini CLI.";
    if (excluded?.includes(SERVER_NAME)) found.push({ problem, fix: `Take it out of mcp.excluded in ${file}.` });
    if (allowed?.length && !allowed.includes(SERVER_NAME))
      found.push({ problem, fix: `Add "${SERVER_NAME}" to mcp.allowed in ${file}.` });
    const switches = plan.peek(join(folder, "mcp-server-enablement.json"), (text) => new ConfigText(json, text));
    if (switches?.get([SERVER_NAME, "enabled"]) === false)
      found.push({ problem, fix: `Run \`gemini mcp enable ${SERVER_NAME}\`.` });
    // A hook without a name is listed by its command.
    const disabled = [settings?.get(["hooksConfig", "disabled"])].flat();
    if (settings && handlersIn(settings).some((one) => hookRunBy(one) && disabled.includes(one.fields.command)))
      found.push({
        problem: "A hook is switched off in Gemini CLI.",
        fix: "Open /hooks in it and enable Precedent's.",
      });
    if (settings?.get(["hooksConfig", "enabled"]) === false)
      found.push({ problem: "Gemini CLI runs no hooks.", fix: `Take hooksConfig.enabled out of ${file}.` });
    return found;
  },
};

function filesOf({ userHome, env }: SetupContext): { root: string; folder: string; file: string } {
  const root = env.GEMINI_CLI_HOME || userHome;
  const folder = join(root, ".gemini");
  return { root, folder, file: join(folder, "settings.json") };
}
