import { PrecedentError } from "./errors.ts";

export interface Heading {
  depth: number;
  text: string;
  /** Offsets of the heading's line, without its line break. */
  start: number;
  end: number;
}

export interface Outline {
  headings: Heading[];
  /** The marker of a code fence that the text opens and never closes. */
  openFence: string | undefined;
  /** Offsets of the lines that would open a merge conflict, and whether another line closes one. */
  conflictOpeners: number[];
  hasConflict: boolean;
}

/** A text cut around its front matter. `head` is `opening + yaml + closing`, and `head + body` is the text. */
export interface FrontMatterSplit {
  opening: string;
  yaml: string;
  closing: string;
  head: string;
  body: string;
}

export const MAX_FRONT_MATTER = 256 * 1024;
const OPENING = /^\s*---[ \t]*(?:\r\n?|\n)/;
const CLOSING = /(?<![^\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/;
const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)/s;
const STRUCTURAL_LINE = /(?<![^\n])(?: {0,3}(?:```|~~~|(#{1,6})(?=\s|$))|(<{7}|>{7})(?=\s|$))([^\n]*)/g;

/** Takes text as it was saved, and loads no YAML parser. Front matter that is never closed is part of the body. */
export function splitFrontMatter(text: string): FrontMatterSplit {
  const opening = OPENING.exec(text)?.[0];
  const closing = opening && CLOSING.exec(text.slice(opening.length, opening.length + MAX_FRONT_MATTER));
  if (!closing) return { opening: "", yaml: "", closing: "", head: "", body: text };
  const end = opening.length + closing.index;
  const head = text.slice(0, end + closing[0].length);
  return { opening, yaml: text.slice(opening.length, end), closing: closing[0], head, body: text.slice(head.length) };
}

export function opensFrontMatter(text: string): boolean {
  return OPENING.test(text);
}

/** The marker of the code fence that is open after this line, given the one that was open before it. */
export function fenceAfter(line: string, open?: string): string | undefined {
  const [, marker, rest = ""] = FENCE.exec(line) ?? [];
  if (open) return marker?.startsWith(open) && !rest.trim() ? undefined : open;
  return marker?.startsWith("`") && rest.includes("`") ? undefined : marker;
}

/** For each line, whether it belongs to a fenced block, the fences included. */
export function fencedLines(lines: string[]): boolean[] {
  let open: string | undefined;
  return lines.map((line) => {
    const before = open;
    open = fenceAfter(line, open);
    return Boolean(before ?? open);
  });
}

/** The `#` headings of normalized text, leaving out lines inside code fences. */
export function outlineOf(text: string): Outline {
  const outline: Outline = { headings: [], openFence: undefined, conflictOpeners: [], hasConflict: false };
  for (const { 0: line, 1: hashes, 2: conflict, 3: rest = "", index } of text.matchAll(STRUCTURAL_LINE)) {
    if (outline.openFence || !(hashes || conflict)) outline.openFence = fenceAfter(line, outline.openFence);
    else if (hashes) {
      const title = rest.replaceAll("\u00a0", " ").trim().replace(/ #+$/, "");
      outline.headings.push({ depth: hashes.length, text: title, start: index, end: index + line.length });
    } else if (conflict?.[0] === "<") outline.conflictOpeners.push(index);
    else outline.hasConflict ||= outline.conflictOpeners.length > 0;
  }
  return outline;
}

/** Half of a merge must never pass for the record. */
export function checkMerged(text: string): void {
  if (!text.includes("<<<<<<<") || !outlineOf(text).hasConflict) return;
  throw new PrecedentError("unreadable", "It holds merge conflict markers. Settle the conflict and save it.");
}

/** Makes free text safe as one part of a document: it closes its fences, and the headings in `reserved` are escaped. */
export function contained(text: string, reserved: (heading: Heading) => boolean): string {
  const { headings, openFence, conflictOpeners } = outlineOf(text);
  const reservedStarts = headings.filter(reserved).map(({ start }) => text.indexOf("#", start));
  const starts = [...reservedStarts, ...conflictOpeners].sort((a, b) => a - b);
  const escaped = [0, ...starts].map((start, index) => text.slice(start, starts[index])).join("\\");
  return openFence ? `${escaped}\n${openFence}` : escaped;
}

/** A file name from a title: lower case, letters and digits of any script, at most 60 characters. */
export function slugOf(title: string): string {
  const slug = title
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  const characters = [...slug];
  if (characters.length <= 60) return slug;
  const cut = characters.slice(0, 60).join("");
  return cut.lastIndexOf("-") >= 30 ? cut.slice(0, cut.lastIndexOf("-")) : cut;
}
