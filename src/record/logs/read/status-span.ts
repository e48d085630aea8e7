import type { Span } from "../log-files.ts";
import type { StatusField } from "./status.ts";
import { NO_LETTER } from "./vocabulary.ts";

const HIDDEN = /<!--[\s\S]{0,4000}?-->|^(```|~~~)[\s\S]{0,20000}?^\1|\]\(#[^)\n]*\)/gm;
const BEFORE_LABEL = /(?:^|[\n|·•>])[^\p{L}\n]{0,20}$/u;
const FARTHEST_VALUE = 2000;
const END_OF_VALUE = / [·•] | #(?!\d)|<!--|<\/t[dh]>|\n/;
const WRAPPED = /^(\*\*|__|[*_"'`])((?:(?!\1).)+)\1$/;

/**
 * Where the words of a status stand, without their label. It looks for them in the text as written, so that it holds
 * for any markup. `within` is the decision's part of that text.
 */
export function statusSpanOf({ label, lines, unfilled }: StatusField, text: string, within: Span): Span | undefined {
  const value = lines[0] ?? unfilled;
  const firstWord = /[\p{L}\p{N}]+/u.exec(value?.text ?? "")?.[0];
  if (!firstWord) return undefined;
  const shown = text.slice(within.start, within.end).replace(HIDDEN, (hidden) => hidden.replace(/[^\n]/g, "\0"));
  const name = (label.match(/\p{L}+/gu) ?? []).join("[^a-z\\n]{0,4}");
  const labels = new RegExp(`${name}(?![a-z\\0])[*_"）)]*(?: ?[:：=.]+[*_]*(?= )|[:：]\\*\\*|[:：])?`, "gi");
  const opening = new RegExp(`(?<=^|[\\n|]|<td>)(?:(?![\\d\\n|])${NO_LETTER}){0,40}(?:x\\] )?${firstWord}`, "i");

  for (const { 0: found, index } of shown.matchAll(labels)) {
    if (!BEFORE_LABEL.test(shown.slice(Math.max(0, index - 21), index))) continue;
    const from = index + found.length;
    const after = shown.slice(from, from + FARTHEST_VALUE);
    // The value opens a line or a cell, or follows its label. Only signs such as an emoji may come first.
    const at = opening.exec(after);
    if (!at) continue;
    const lead = /^(?:[\s\0:：>]|[-*+#]+ |\[x\] )*/.exec(at[0])?.[0].length ?? 0;
    const start = from + at.index + lead;
    const isCell = shown.slice(shown.lastIndexOf("\n", start) + 1, start).includes("|");
    const line = text.slice(within.start + start, within.end).split(END_OF_VALUE, 1)[0] ?? "";
    const words = (isCell ? (line.split("|", 1)[0] ?? "") : line).trimEnd();
    const [, mark = "", inner = words] = WRAPPED.exec(words) ?? [];
    // Bold that began before the label ends after the value.
    const own = inner.split("**").length === 2 ? inner.slice(0, inner.indexOf("**")) : inner;
    const first = within.start + start + mark.length;
    return { file: within.file, start: first, end: first + own.length };
  }
  return undefined;
}
