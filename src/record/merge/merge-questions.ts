import { diff3Merge } from "node-diff3";
import { dividerOf, parseQuestions, type Question } from "../decisions/questions.ts";
import { agreed, linesOf, type MergedText, mapSides, marked, mergeLines, type Sides, textOf } from "./lines.ts";
import { questionNumbersOf, withQuestionNumber, wordsOf } from "./renumber.ts";

/** A questions file in which each entry is one line, a token that names it and says which section it is in. */
interface Tokenized {
  tokens: string[];
  entries: Map<string, { text: string; token: string }>;
}

// No text file holds this, so a line of prose is never taken for a token.
const ENTRY_MARK = "\0";

/** Merges entry by entry, so that neighbours never conflict. Two new questions with one number both stay. */
export function mergeQuestions(versions: Sides): MergedText {
  const sides = withSameNumbers(versions);
  const inBase = soleEntries(sides.base);
  const files = mapSides(sides, (file) => {
    const here = soleEntries(file);
    // A number that stands twice does not say which entry is the base's. Its words do.
    const isFromBase = (question: Question): boolean =>
      inBase.has(question.id) && (here.has(question.id) || inBase.get(question.id) === wordsOf(question));
    return tokenize(file, (question) => (isFromBase(question) ? question.id : `${question.id} ${wordsOf(question)}`));
  });
  const tokens = mergeTokens(mapSides(files, ({ tokens }) => tokens));
  if (!tokens) return mergeLines(sides);

  const unplaced = new Set([...files.ours.entries.keys(), ...files.theirs.entries.keys()]);
  let conflict = false;
  const entryLines = (key: string): string[] => {
    const texts = mapSides(files, ({ entries }) => entries.get(key)?.text ?? "");
    const standing = agreed(texts);
    conflict ||= !standing;
    return standing ? linesOf(standing.value) : marked(linesOf(texts.ours), linesOf(texts.theirs));
  };
  const lines = tokens.flatMap((token) => {
    if (!token.startsWith(ENTRY_MARK)) return token;
    const key = token.slice(2);
    const place = agreed(mapSides(files, ({ entries }) => entries.get(key)?.token))?.value ?? token;
    return place === token && unplaced.delete(key) ? entryLines(key) : [];
  });
  // What one side removed and the other changed has lost its place.
  const homeless = [...unplaced].flatMap(entryLines);
  return { text: textOf([...lines, ...homeless]), conflict };
}

/** A question that one side has renumbered gets its new number on every side, so that it merges with itself. */
function withSameNumbers(sides: Sides): Sides {
  const moved = new Map<string, number[]>();
  for (const question of [sides.ours, sides.theirs].flatMap(parseQuestions)) {
    const numbers = questionNumbersOf(question);
    numbers.slice(0, -1).forEach((number, at) => {
      moved.set(`Q${number} ${wordsOf(question)}`, numbers.slice(at + 1));
    });
  }
  const followed = (file: string, question: Question): string =>
    (moved.get(`${question.id} ${wordsOf(question)}`) ?? []).reduce(
      (text, to, at, later) =>
        withQuestionNumber(text, at === 0 ? question : { ...question, id: `Q${later[at - 1]}` }, to),
      file,
    );
  return moved.size === 0 ? sides : mapSides(sides, (file) => parseQuestions(file).reduce(followed, file));
}

/** The words of each question whose id no other has. */
function soleEntries(file: string): Map<string, string> {
  const entries = new Map<string, string>();
  const seen = new Set<string>();
  for (const question of parseQuestions(file)) {
    if (seen.has(question.id)) entries.delete(question.id);
    else entries.set(question.id, wordsOf(question));
    seen.add(question.id);
  }
  return entries;
}

function tokenize(text: string, keyOf: (question: Question) => string): Tokenized {
  const lines = linesOf(text);
  const divider = dividerOf(lines);
  const tokens: (string | undefined)[] = [...lines];
  const entries: Tokenized["entries"] = new Map();
  for (const question of parseQuestions(text)) {
    const [start, end] = question.lines;
    const key = entries.has(keyOf(question)) ? `${keyOf(question)} ${start}` : keyOf(question);
    const token = `${ENTRY_MARK}${divider >= 0 && start > divider ? "r" : "o"}${key}`;
    entries.set(key, { text: lines.slice(start, end).join("\n"), token });
    tokens.fill(undefined, start, end)[start] = token;
  }
  return { tokens: tokens.filter((token) => token !== undefined), entries };
}

/** Nothing if both sides rewrote the same prose. */
function mergeTokens({ base, ours, theirs }: Sides<string[]>): string[] | undefined {
  const merged: string[][] = [];
  for (const region of diff3Merge(ours, base, theirs)) {
    if (!region.conflict) {
      merged.push(region.ok);
      continue;
    }
    const { a, o, b } = region.conflict;
    const [inOurs, inBase, inTheirs] = [new Set(a), new Set(o), new Set(b)];
    const isProse = (token: string): boolean => token.trim() !== "" && !token.startsWith(ENTRY_MARK);
    if (o.some((token) => isProse(token) && !inOurs.has(token) && !inTheirs.has(token))) return undefined;
    // Split at the Resolved heading, so that an open question never slips below it.
    const sections = [a, b].map((tokens) => {
      const heading = dividerOf(tokens);
      const at = heading < 0 ? tokens.findIndex((token) => token.startsWith(`${ENTRY_MARK}r`)) : heading;
      const cut = at < 0 ? tokens.length : at - Number(tokens[at - 1] === "");
      return [tokens.slice(0, cut), tokens.slice(cut)];
    });
    for (const part of [0, 1]) {
      const [first = [], second = []] = sections.map((halves) => halves[part]);
      const seen = new Set(first);
      const added = second.filter((token) => !seen.has(token) && (token === "" || !inOurs.has(token)));
      const both = part === 1 && dividerOf(added) >= 0 ? [...added, ...first] : [...first, ...added];
      merged.push(both.filter((token) => !inBase.has(token) || (inOurs.has(token) && inTheirs.has(token))));
    }
  }
  return merged.flat();
}
