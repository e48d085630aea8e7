import { DATE_IN_TEXT } from "./date.ts";
import type { AdrDocument } from "./document.ts";
import { codeIn, isSerial, NAMES_A_LOG, nameOf } from "./naming.ts";
import { flatten, type Part } from "./outline.ts";
import type { Block } from "./syntax-tree.ts";

/** One decision of a file that holds many. */
export interface Entry {
  heading: string;
  /** Its lines in the document: the first, and the one after the last. */
  start: number;
  end: number;
}

const DATED = new RegExp(`^\\W?${DATE_IN_TEXT.source}|${DATE_IN_TEXT.source}\\W?$`, "i");

/** The decisions of a file that has one under each of several like headings. Empty for any other file. */
export function entriesIn(path: string, { parts, headings, lines }: AdrDocument): Entry[] {
  const isLog = NAMES_A_LOG.test(nameOf(path));
  const has = ({ parts }: Part, topic: string) => flatten(parts).some((part) => part.topic === topic);
  const hasCode = (part: Part) => codeIn(part.text) !== undefined;
  const isEntry = (part: Part): boolean => {
    if (part.topic && !part.value) return false;
    const isFilled = has(part, "status") || has(part, "decision");
    if (hasCode(part)) return isFilled || (isLog && part.parts.length > 0);
    // The sections of one decision may each end in a verdict.
    if (isSerial(path) && !isLog) return false;
    return isLog ? isFilled || DATED.test(part.text) : has(part, "status") && has(part, "decision");
  };

  const levels = [1, 2, 3, 4].map((depth) =>
    headings.filter(({ node, part }) => node.depth === depth && isEntry(part)),
  );
  const count = (level: typeof headings) => level.filter(({ part }) => hasCode(part)).length;
  const level = levels.find((one) => count(one) > 1) ?? levels.find((one) => one.length > 1) ?? [];
  const inside = new Set(flatten(level.map(({ part }) => part)));
  // A status or a decision outside the entries makes them the parts of one decision.
  const isOne = parts.some(
    (part) =>
      !inside.has(part) &&
      ((part.topic === "status" && (!isLog || isSerial(path)) && count(level) < 2) ||
        (part.topic === "decision" && !isLog && !flatten(part.parts).some((one) => inside.has(one)))),
  );
  const isTitled = headings.some(({ part }) => !inside.has(part) && hasCode(part) && isSerial(path));
  if (isOne || isTitled) return [];

  const nodes = headings.map(({ node }) => node);
  const endOf = (node: Block) => {
    for (let at = nodes.indexOf(node) + 1; at < nodes.length; at++) {
      const next = headings[at];
      // Sections may stand at the same level as their entry's heading.
      if (next && next.node.depth <= node.depth && !(next.part.topic && !next.part.value)) return next.node.start;
    }
    return lines.length;
  };
  return level.map(({ node, part }) => ({ heading: part.text, start: node.start, end: endOf(node) }));
}

/** Where each entry starts in the text as written, which for other markups is not the text that was parsed. */
export function offsetsOf(entries: Entry[], text: string): number[] {
  const squashed = (words: string) => words.replace(/[^\p{L}\p{N}]+/gu, "");
  const headings = text.matchAll(/^(?:(?:#+|=+ ).*|.+(?=\n([^\w\s])\1{2,}[ \t]*$))/gm);
  const candidates = [...headings].map(({ 0: line, index }) => ({ index, words: squashed(line) }));
  let from = 0;
  return entries.map(({ heading }) => {
    const [whole, opening] = [squashed(heading), squashed(heading).slice(0, 6)];
    const find = (start: string) => candidates.findIndex(({ words }, at) => at >= from && words.startsWith(start));
    const exact = find(whole);
    const at = exact < 0 ? find(opening) : exact;
    if (at >= 0) from = at + 1;
    return candidates[from - 1]?.index ?? 0;
  });
}
