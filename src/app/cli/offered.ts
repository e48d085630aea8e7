import { loadTool, TOOL_NAMES } from "../catalog/catalog.ts";
import type { Offered } from "./command.ts";
import { COMMANDS } from "./commands.ts";

const ALL_COMMANDS: typeof COMMANDS = {
  ...COMMANDS,
  completion: async () => ({
    default: (await import("./commands/completion.ts")).completionCommand({ names: offeredNames, find: findOffered }),
  }),
};

export function offeredNames(): string[] {
  return [...Object.keys(ALL_COMMANDS), ...TOOL_NAMES.map((name) => name.replaceAll("_", "-"))];
}

/** What a command line's first word, or first two, name. */
export async function findOffered([first = "", second]: string[]): Promise<Offered | undefined> {
  for (const name of [`${first} ${second}`, first]) {
    const load = Object.hasOwn(ALL_COMMANDS, name) ? ALL_COMMANDS[name] : undefined;
    if (load) return { name, usage: (await load()).default };
  }
  const tool = await loadTool(first.replaceAll("-", "_"));
  if (!tool) return undefined;
  const name = first.replaceAll("_", "-");
  const usage = name === "create-task" ? (await import("./from-issue.ts")).withFromIssue(tool) : tool;
  return { name, usage, tool };
}
