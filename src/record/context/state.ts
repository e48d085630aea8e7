import { checkMerged, contained } from "../../lib/markdown.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";

export const STATE_PATH = "state_current.md";
export const STATE_HISTORY_PATH = "state_history.md";
/** Where Nauro kept the state before it had a history. */
export const OLD_STATE_PATH = "state.md";

export interface StateUpdate {
  text: string;
  /** For the current state, when it was written; for an earlier one, when it was replaced. */
  time?: string;
}

const PLACEHOLDER = "_(No state recorded yet.)_";
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\dZ$/;

export function parseState(file: string): StateUpdate | undefined {
  const body = normalized(file)
    .trim()
    .replace(/^# .*state.*/i, "");
  checkMerged(body);
  const stamp = /\*Last updated: ([^*\n]*)\*$/i.exec(body);
  const text = body.slice(0, stamp?.index).trim();
  return text && text !== PLACEHOLDER ? { text, time: stamp?.[1] } : undefined;
}

export function parseOldState(file: string): StateUpdate | undefined {
  return parseState(/^## Current[ \t]*\n(.*?)(?:\n## |(?![\s\S]))/ms.exec(normalized(file))?.[1] ?? file);
}

/** Newest first, read from the end so that a long history costs no more than a short one. */
export function* earlierStates(file: string): Generator<StateUpdate> {
  const history = `\n${normalized(file)}`;
  for (let end = history.length, at = end; at > 0; ) {
    at = history.lastIndexOf("\n## ", at - 1);
    const time = history.slice(at + 4, history.indexOf("\n", at + 1)).trim();
    if (at < 0 || !TIME.test(time)) continue;
    const text = history
      .slice(at + 4 + time.length, end)
      .trim()
      .replace(/(?:^|\n)---$/, "")
      .trim();
    if (text && text !== PLACEHOLDER) yield { text, time };
    end = at;
  }
}

export function formatState(text: string, now: string): string {
  const body = contained(normalized(text).trim(), (heading) => heading.depth === 2 && TIME.test(heading.text));
  return `# Current State\n\n${body}\n\n*Last updated: ${toMinute(now)}*\n`;
}

export function withReplacedState(history: string | undefined, replaced: StateUpdate, now: string): string {
  const entry = `## ${toMinute(now)}\n\n${replaced.text}\n\n---\n`;
  return editKeepingStyle(history ?? "", (text) => (text === "" || text.endsWith("\n") ? text : `${text}\n`) + entry);
}

function toMinute(time: string): string {
  return `${time.slice(0, 16)}Z`;
}
