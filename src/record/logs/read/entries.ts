import { DATE_IN_TEXT } from "./date.ts";
import type { AdrDocument } from "./document.ts";
import type { Topic } from "./languages.ts";
import { codeIn, isSerial, NAMES_A_LOG, nameOf } from "./naming.ts";
import { flatten, type Part } from "./outline.ts";

/** One decision of a file that holds many. */
export interface Entry {
  heading: string;
  /** Its lines in the document: the first, and the one after the last. */
  start: number;
  end: number;
}

interface Section extends Entry {
  hasCode: boolean;
  /** Its heading, and all that is under it. */
  parts: Part[];
  topics: Set<Topic | undefined>;
}

const DATED = new RegExp(`^\\W?${DATE_IN_TEXT.source}|${DATE_IN_TEXT.source}\\W?$`, "i");

/** The decisions of a file that has one under each of several like headings. Empty for any other file. */
export function entriesIn(path: string, document: AdrDocument): Entry[] {
  const isLog = NAMES_A_LOG.test(nameOf(path));
  const isOwnFile = isSerial(path) && !isLog;
  const isEntry = ({ hasCode, topics, heading, parts }: Section): boolean => {
    const isFilled = topics.has("status") || topics.has("decision");
    if (hasCode) return isFilled || (isLog && parts.length > 1);
    // The sections of one decision may each end in a verdict.
    if (isOwnFile) return false;
    return isLog ? isFilled || DATED.test(heading) : topics.has("status") && topics.has("decision");
  };

  const levels = [1, 2, 3, 4].map((depth) => sectionsAt(depth, document).filter(isEntry));
  const coded = (level: Section[]) => level.filter(({ hasCode }) => hasCode).length;
  const level =
    levels.find((one) => coded(one) > 1) ??
    levels.find((one) => one.length > 1) ??
    levels.find((one) => isLog && !isSerial(path) && coded(one) === 1) ??
    [];
  if (level.length === 0) return [];

  // A status, a decision or a number outside them makes them the parts of one decision.
  const inside = new Set(level.flatMap(({ parts }) => parts));
  const areWhole = !isOwnFile && level.every(({ hasCode, topics }) => hasCode && topics.has("status"));
  const isOfOne = (part: Part): boolean => {
    if (part.topic === "status") return !areWhole && (!isLog || isSerial(path));
    if (part.topic === "decision") return !isLog && !flatten(part.parts).some((one) => inside.has(one));
    return part === document.heading?.part && isSerial(path) && codeIn(part.text) !== undefined;
  };
  const isOne = document.parts.some((part) => !inside.has(part) && isOfOne(part));
  return isOne ? [] : level.map(({ heading, start, end }) => ({ heading, start, end }));
}

/** What stands under each heading of a depth. "Status" and the like belong to the one before, even at its own depth. */
function sectionsAt(depth: number, { headings, lines }: AdrDocument): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const { node, part } of headings.filter(({ node }) => node.depth <= depth)) {
    if (!part.topic || part.value || node.depth < depth) {
      if (open) open.end = node.start;
      const hasCode = codeIn(part.text) !== undefined;
      open = { heading: part.text, start: node.start, end: lines.length, hasCode, parts: [], topics: new Set() };
      if (node.depth === depth) sections.push(open);
      else open = undefined;
    }
    if (open) flatten([part], open.parts);
  }
  for (const { parts, topics } of sections) for (const { topic } of parts.slice(1)) topics.add(topic);
  return sections;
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
