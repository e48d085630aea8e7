import type { Reply } from "../../core/tools/reply.ts";
import type { Usage } from "../../core/tools/tool.ts";
import { TOOL_NAMES } from "../catalog/catalog.ts";

// Not part of a path, a longer name or an assignment.
const SNAKE_CASE_WORD = /(?<![^\s(])`?([a-z]+(?:_[a-z]+)+)`?(?=[.,;:)]*(?:\s|$))/g;

/**
 * Tools word their hints for MCP. This respells them as they are typed: `list_tasks` as a command, and an argument of
 * `usage` as its flag. A word that also occurs in `data` may be the user's own, and stays.
 */
export function inCommandSpelling(text: string, usage?: Usage, data?: unknown): string {
  let written: string | undefined;
  return text.replace(SNAKE_CASE_WORD, (found, word: string) => {
    const isArgument = usage !== undefined && Object.hasOwn(usage.input.entries, word);
    if (!isArgument && !TOOL_NAMES.includes(word)) return found;
    written ??= JSON.stringify(data) ?? "";
    if (written.includes(word)) return found;
    const typed = word.replaceAll("_", "-");
    return isArgument ? `--${typed}` : `\`precedent ${typed}\``;
  });
}

export function replyInCommandSpelling({ envelope, text }: Reply, usage?: Usage, input: object = {}): string {
  const { error: _error, guidance: _guidance, warnings: _warnings, ...result } = envelope;
  // A failure may quote stored text that is in no field of the envelope.
  const rendered = text();
  const quoted = "error" in envelope ? rendered.match(/“[^”]*”/g) : undefined;
  return inCommandSpelling(rendered, usage, [result, Object.values(input), quoted]);
}
