import { Refusal } from "../../lib/errors.ts";
import { checkMerged } from "../../lib/markdown.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";

export const QUESTIONS_PATH = "open-questions.md";

export interface Question {
  /** `Q7`, or a timestamp in files from before questions had numbers. */
  id: string;
  text: string;
  resolvedBy?: number;
  /** It points to a brief and asks nothing. */
  isPointer: boolean;
  /** Its lines in the file: the first, and one past the last. */
  lines: [start: number, end: number];
}

export const NO_QUESTIONS = "# Open Questions\n";
const ENTRY = /^[-*+]\s+(?:\[resolved\sby\sd(\d+)[^\]]*\]\s*)?\[(q\d{1,9}|\d{4}-\d\d-\d\d \d\d:\d\d UTC)\]\s*(.*)/i;
const REMOVED = /^<!-- Q(\d{1,9}) was removed\b/gm;
const DISMISSAL = /\n\s*(Dismissed on \d{4}-.*)$/;
const DIVIDER = /^##\s.*\bresolved/i;

export function parseQuestions(file: string): Question[] {
  const text = normalized(file);
  checkMerged(text);
  const lines = text.split("\n");
  return lines.flatMap((line, start): Question | [] => {
    const [, resolver, id, first = ""] = ENTRY.exec(line) ?? [];
    if (id === undefined) return [];
    let end = start + 1;
    while (/^(?: {2}|\t)/.test(lines[end] ?? "")) end++;
    const text = [first, ...lines.slice(start + 1, end)].map((part) => part.trim()).join("\n");
    const resolvedBy = resolver === undefined ? undefined : Number(resolver);
    return {
      id: canonicalId(id),
      text,
      resolvedBy,
      isPointer: /^(?:BRIEF|RESUME|SELECT):/.test(text),
      lines: [start, end],
    };
  });
}

/** Questions that still need an answer, in file order. An entry under the Resolved heading has had one. */
export function openQuestions(file: string): Question[] {
  const divider = dividerOf(normalized(file).split("\n"));
  const isOpen = ({ resolvedBy, isPointer, lines }: Question): boolean =>
    resolvedBy === undefined && !isPointer && (divider < 0 || lines[0] < divider);
  return parseQuestions(file).filter(isOpen);
}

/** A question with what became of it. One that is `closed` stands under the Resolved heading and names no decision. */
export interface Standing {
  id: string;
  text: string;
  status: "open" | "resolved" | "dismissed" | "closed";
  resolved_by?: number;
  /** When and why it was dismissed. */
  note?: string;
}

export function standingQuestions(file: string): Standing[] {
  const open = new Set(openQuestions(file).map(({ lines }) => lines[0]));
  return parseQuestions(file).flatMap(({ id, text, resolvedBy, isPointer, lines }): Standing | [] => {
    if (isPointer) return [];
    if (open.has(lines[0])) return { id, text, status: "open" };
    const [asked, note] = [text.replace(DISMISSAL, ""), DISMISSAL.exec(text)?.[1]];
    if (resolvedBy !== undefined) return { id, text: asked, status: "resolved", resolved_by: resolvedBy, note };
    return { id, text: asked, status: note ? "dismissed" : "closed", note };
  });
}

export function requireQuestions(file: string | undefined, ids: string[]): Question[] {
  const questions = parseQuestions(file ?? "");
  return [...new Set(ids.map(canonicalId))].map((id) => {
    const [question, duplicate] = questions.filter((one) => one.id === id);
    if (question && !duplicate) return question;
    const problem = question ? "stands more than once" : "is not";
    throw new Refusal(
      "unknown_question",
      `The question ${JSON.stringify(id.slice(0, 40))} ${problem} in ${QUESTIONS_PATH}.`,
    );
  });
}

/** Puts a new entry first under the heading, with a number above any in the file and above `issued`. */
export function withQuestion(file: string | undefined, text: string, issued = 0): { file: string; id: string } {
  const id = `Q${Math.max(issued, highestNumber(file ?? "")) + 1}`;
  const written = normalized(text)
    .split(/[\n\u2028\u2029]/)
    .filter((line) => line.trim());
  const entry = `- [${id}] ${written.join("\n  ")}`;
  return { file: editLines(file?.trim() ? file : NO_QUESTIONS, (lines) => intoOpenSection(lines, entry)), id };
}

function intoOpenSection(lines: string[], entry: string): string[] {
  let at = lines.findIndex((line) => line.startsWith("# ")) + 1;
  for (let inComment = false; at < lines.length; at++) {
    const line = lines[at] ?? "";
    inComment ||= line.startsWith("<!--");
    if (line.trim() && !inComment) break;
    if (line.includes("-->")) inComment = false;
  }
  return lines.toSpliced(at, 0, entry, ...(lines[at]?.startsWith("#") ? [""] : []));
}

export interface Resolution {
  file: string;
  resolved: string[];
  relocated: string[];
  /** Stamped but left in place, because the lines after them may be about them. */
  keptInPlace: string[];
}

/** Stamps the questions and moves them to the end of the Resolved section. Resolving twice changes nothing. */
export function withResolved(file: string | undefined, ids: string[], by: number, date: string): Resolution {
  const targets = requireQuestions(file, ids);
  const taken = targets.find(({ resolvedBy }) => resolvedBy !== undefined && resolvedBy !== by);
  if (taken) throw new Refusal("already_resolved", `${taken.id} was already resolved by D${taken.resolvedBy}.`);
  const [relocated, keptInPlace]: [string[], string[]] = [[], []];
  const edited = editLines(file ?? "", (original) => {
    const lines: (string | undefined)[] = [...original];
    const moved: string[] = [];
    for (const {
      id,
      lines: [start, end],
    } of targets.filter(({ resolvedBy }) => resolvedBy === undefined)) {
      lines[start] = `- [Resolved by D${by} on ${date}] ${original[start]?.replace(/^[-*+]\s+/, "")}`;
      const following = original.slice(end).find((line) => line.trim());
      const isFollowedByProse = following !== undefined && !ENTRY.test(following) && !following.startsWith("#");
      (isFollowedByProse ? keptInPlace : relocated).push(id);
      if (isFollowedByProse) continue;
      moved.push(lines.slice(start, end).join("\n"));
      lines.fill(undefined, start, end);
    }
    return intoResolvedSection(
      lines.filter((line) => line !== undefined),
      moved,
    );
  });
  return { file: edited, resolved: targets.map(({ id }) => id), relocated, keptInPlace };
}

/** Moves open questions to the Resolved section, with a note in place of a decision. Their numbers stay taken. */
export function withDismissed(file: string | undefined, ids: string[], note: string): { file: string; ids: string[] } {
  const targets = requireQuestions(file, ids);
  const open = new Set(openQuestions(file ?? "").map(({ id }) => id));
  const closed = targets.find(({ id }) => !open.has(id));
  if (closed) throw new Refusal("already_resolved", `${closed.id} is no longer open.`);
  const edited = editLines(file ?? "", (lines) =>
    intoResolvedSection(
      lines.filter((_, at) => !targets.some(({ lines: [start, end] }) => start <= at && at < end)),
      targets.map((question) => [...lines.slice(...question.lines), `  ${note}`].join("\n")),
    ),
  );
  return { file: edited, ids: targets.map(({ id }) => id) };
}

/** Puts a question first among the open ones again, without its stamp or the note of its dismissal. */
export function withReopened(file: string | undefined, wanted: string): { file: string; id: string } {
  const [
    {
      id,
      lines: [start, end],
    },
  ] = requireQuestions(file, [wanted]) as [Question];
  if (!standingQuestions(file ?? "").some((one) => one.id === id && one.status !== "open"))
    throw new Refusal("wrong_status", `${id} is open already.`);
  const edited = editLines(file ?? "", (lines) => {
    const entry = lines
      .slice(start, end)
      .join("\n")
      .replace(/^([-*+]\s+)\[resolved\s[^\]]*\]\s*/i, "$1");
    return intoOpenSection(lines.toSpliced(start, end - start), entry.replace(DISMISSAL, ""));
  });
  return { file: edited, id };
}

/** Gives each timestamped entry a number, and keeps the time in its text. */
export function withNumberedIds(file: string): { file: string; renamed: { from: string; to: string }[] } {
  const questions = parseQuestions(file);
  const first = highestNumber(file) + 1;
  const dated = questions.filter(({ id }) => !id.startsWith("Q")).sort((a, b) => a.id.localeCompare(b.id));
  const renamed = dated.map(({ id }, index) => ({ from: id, to: `Q${first + index}` }));
  const edited = editLines(file, (lines) => {
    dated.forEach(({ id, lines: [start] }, index) => {
      lines[start] = `${lines[start]?.replace(/\[\d{4}-[^\]]+\]/, `[Q${first + index}]`)} (logged ${id})`;
    });
    return lines;
  });
  return { file: edited, renamed };
}

function intoResolvedSection(lines: string[], entries: string[]): string[] {
  if (entries.length === 0) return lines;
  const divider = dividerOf(lines);
  if (divider < 0) return [...lines, ...(lines.at(-1)?.trim() ? [""] : []), "## Resolved", "", ...entries];
  const next = lines.findIndex((line, index) => index > divider && /^##? /.test(line));
  const last = lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim());
  return lines.toSpliced(last + 1, 0, ...(last === divider ? [""] : []), ...entries);
}

/** The line of the Resolved heading, or -1. */
export function dividerOf(lines: string[]): number {
  return lines.findIndex((line) => DIVIDER.test(line));
}

export function editLines(file: string, edit: (lines: string[]) => string[]): string {
  return editKeepingStyle(file, (text) => `${edit(text.replace(/\n$/, "").split("\n")).join("\n")}\n`);
}

/** The highest number that the file has given out, to a question that may since have been removed. */
export function highestNumber(file: string): number {
  const removed = Array.from(normalized(file).matchAll(REMOVED), ([, digits]) => Number(digits));
  const standing = parseQuestions(file).map(({ id }) => Number(id.slice(1)) || 0);
  return [...removed, ...standing].reduce((a, b) => Math.max(a, b), 0);
}

/** `earlier`, to take the place of `current`. It notes the highest number, if it has lost that question. */
export function withNumbersKept(earlier: string | undefined, current: string): string | undefined {
  const highest = highestNumber(current);
  if (highestNumber(earlier ?? "") >= highest) return earlier;
  const note = `<!-- Q${highest} was removed. Numbers up to it are not given out again. -->`;
  return editLines(earlier ?? NO_QUESTIONS, (lines) =>
    lines.toSpliced(lines.findIndex((line) => line.startsWith("# ")) + 1, 0, note),
  );
}

function canonicalId(id: string): string {
  const digits = /^q?(\d+)$/i.exec(id.trim())?.[1];
  return digits === undefined ? id.trim().toUpperCase() : `Q${Number(digits)}`;
}
