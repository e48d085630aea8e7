import { UsageError } from "../../../lib/errors.ts";

/** One of Claude Code's permission rules, such as `Edit` or `Bash(git:*)`. */
export interface Rule {
  tool: string;
  /** What stands in the brackets. */
  narrowing?: string;
}

export const FILE_READERS = ["Read", "Glob", "Grep"];
const HARMLESS = [...FILE_READERS, "WebFetch", "WebSearch", "TodoWrite"];
const FILE_WRITER = /^(?:Write|\w*Edit)$/;

/** Reads comma lists. An entry for a whole MCP server is dropped, since the hub's are always on and no other is. */
export function parseAllow(lists: string[]): Rule[] {
  return lists.flatMap(entriesOf).flatMap((entry) => {
    const [, tool, narrowing] = /^([A-Za-z][\w-]*)(?:\((.+)\))?$/s.exec(entry) ?? [];
    if (tool && /^mcp__(?!.*__)/.test(tool)) return [];
    if (tool && !tool.startsWith("mcp__"))
      return { tool: tool.charAt(0).toUpperCase() + tool.slice(1), ...(narrowing && { narrowing }) };
    throw new UsageError(`--allow takes tools such as Read,Edit,Bash(git:*), and not ${JSON.stringify(entry)}.`);
  });
}

/** A tool that we do not know is taken to write. */
export function writers(rules: Rule[]): Rule[] {
  return rules.filter(({ tool }) => !HARMLESS.includes(tool));
}

export function writesFiles({ tool }: Rule): boolean {
  return FILE_WRITER.test(tool);
}

/** A tool that we do not know is taken to. */
export function runsCommands(rules: Rule[]): boolean {
  return !writers(rules).every(writesFiles);
}

export function ruleText({ tool, narrowing }: Rule): string {
  return narrowing ? `${tool}(${narrowing})` : tool;
}

function entriesOf(list: string): string[] {
  const entries = [""];
  let depth = 0;
  for (const character of list) {
    depth += Number(character === "(") - Number(character === ")");
    if (depth === 0 && /[\s,]/.test(character)) entries.push("");
    else entries[entries.length - 1] += character;
  }
  return entries.filter(Boolean);
}
