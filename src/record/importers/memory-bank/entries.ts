import { readDate } from "../../decisions/dates.ts";
import { DATE_IN_TEXT } from "../../logs/read/date.ts";
import { readDocument } from "../../logs/read/document.ts";
import { sentencesOf, shorten } from "../../logs/read/prose.ts";
import { topicOf } from "../../logs/read/topics.ts";

/** One decision out of a file that holds many. */
export interface LoggedDecision {
  title: string;
  date: string | undefined;
  text: string;
}

interface Start {
  line: number;
  kind: "title" | "stamp" | "section";
}

const STAMP = new RegExp(String.raw`^(?:(?:[-*+]|\d+\.)\s+)?\**\[${DATE_IN_TEXT.source}[^\]]{0,30}\]`, "i");
const EXPLANATION = /^#+\s+(?:rationale|implementation)/i;
const LONGEST_TITLE = 120;

/** Splits a decision log at its dated or titled entries. `rest` is what stands before the first. */
export function entriesOf(log: string): { entries: LoggedDecision[]; rest: string } {
  const { lines, tree, heading } = readDocument(log);
  const headings = tree.flatMap((node) =>
    node.type === "heading" && !(node === heading?.node && node.depth === 1)
      ? [{ line: node.start, depth: node.depth, text: plain(lines[node.start]) }]
      : [],
  );
  const marked: Start[] = headings.flatMap(({ line, text }): Start[] => {
    if (/^decision:?$/i.test(text)) return [{ line, kind: "section" }];
    return /^(?:decision|adr)[ #-]*\d*:|^adr\W?\d/i.test(text) || DATE_IN_TEXT.test(text)
      ? [{ line, kind: "title" }]
      : [];
  });
  const named = headings.filter(({ text }) => !topicOf(text) && !/^implementation/i.test(text));
  const depth = named.reduce((least, one) => Math.min(least, one.depth), 6);
  const titles: Start[] = marked.some(({ kind }) => kind === "title")
    ? []
    : named.filter((one) => one.depth === depth).map(({ line }) => ({ line, kind: "title" }));
  const stamps = tree.flatMap(({ type, start, end }, index): Start[] => {
    const above = tree[index - 1];
    // Some logs stamp the bullets of an entry's rationale too.
    const explains = above?.type === "heading" && EXPLANATION.test(lines[above.start] ?? "");
    if (explains || (type !== "paragraph" && type !== "list")) return [];
    return lines
      .slice(start, end)
      .flatMap((text, offset) => (STAMP.test(text) ? { line: start + offset, kind: "stamp" as const } : []));
  });

  const all = [...marked, ...(stamps.length > 0 ? stamps : titles)].sort((a, b) => a.line - b.line);
  const starts = all.filter((start, index) => !continues(all[index - 1], start, lines));
  const entries = starts.flatMap(({ line }, index) => entryOf(lines.slice(line, starts[index + 1]?.line)) ?? []);
  return { entries, rest: lines.slice(0, starts[0]?.line).join("\n") };
}

/** A "Decision" section belongs to the title or stamp before it, and a stamp to the heading right above it. */
function continues(previous: Start | undefined, start: Start, lines: string[]): boolean {
  if (!previous) return false;
  const between = lines.slice(previous.line + 1, start.line);
  if (start.kind === "section") return previous.kind !== "section" && !between.some((line) => EXPLANATION.test(line));
  return previous.kind !== "stamp" && between.every((line) => line.trim() === "");
}

function entryOf(lines: string[]): LoggedDecision | undefined {
  const telling = lines.filter((line) => !EXPLANATION.test(line)).map(plain);
  const opening = telling.map(withoutStamp).find((text) => /\p{L}/u.test(text) && !topicOf(text));
  if (!opening) return undefined;
  const read = readDate(DATE_IN_TEXT.exec(telling.filter(Boolean).slice(0, 2).join(" "))?.[0] ?? "");
  return {
    title: shorten((sentencesOf(opening)[0] ?? opening).replace(/\.$/, ""), LONGEST_TITLE),
    date: "date" in read ? read.date : undefined,
    text: lines
      .join("\n")
      .trim()
      .replace(/\n-{3,}$/, "")
      .trim(),
  };
}

function withoutStamp(text: string): string {
  return text
    .replace(new RegExp(`[[(]?${DATE_IN_TEXT.source}(?:[ T]\\d\\d?:[\\d:.]+Z?(?: [ap]m)?)?[\\])]?`, "i"), "")
    .replace(/^[\s:–—-]*(?:(?:decision|adr)[ #-]*\d*(?::| [-–—]))?[\s:–—-]*/i, "")
    .replace(/ [-–—] *$/, "")
    .trim();
}

function plain(line = ""): string {
  return line
    .slice(0, 500)
    .replace(/\s/g, " ")
    .replace(/^\s*(?:#+|[-*+]|\d+\.)(?: +|$)|\*\*|`/g, "")
    .trim();
}
