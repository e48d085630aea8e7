import { clipBetweenWords } from "../../lib/text.ts";
import { Aliases } from "./aliases.ts";
import { type Concept, conceptsOf } from "./query.ts";
import { analyse, termsOf, wordsOf } from "./words.ts";

/** Looking further into a very long text would cost more than the search that found it. */
const MAX_SEARCHED_CHARACTERS = 200_000;

/**
 * The index of the text, such as a rejected alternative's name, that the matched words really name, or -1.
 * They name it if they say half of it, or if the most telling of them is in it.
 */
export function bestOf(texts: string[], words: string[], aliases?: string[][]): number {
  const asked = conceptsByWord(words, aliases);
  let best = { index: -1, score: 0 };
  texts.forEach((text, index) => {
    const terms = termsIn(text);
    const said = asked.map((concepts) => termsSaid(concepts, terms));
    const share = shareSaid(text, new Set(said.flat()));
    const score = share + worthOf(said);
    if ((share >= 0.5 || said[0]?.length) && score > best.score) best = { index, score };
  });
  return best.index;
}

/** The passage that best shows the match, on one line. Without a match it is the start of the text. */
export function excerpt(text: string, words: string[], maxLength: number, aliases?: string[][]): string {
  const line = text
    .slice(0, MAX_SEARCHED_CHARACTERS)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
  if (line.length <= maxLength) return line;
  const asked = conceptsByWord(words, aliases);
  // Pieces of half the length: the best one is shown whole, and what follows it fills the rest.
  const half = Math.max(1, maxLength >> 1);
  const pieces = new RegExp(`.{1,${half}}?(?:[.!?] |[。！？]|$)|.{1,${half}} |.{1,${half}}`, "gu");
  let best = { start: 0, worth: 0 };
  for (const { 0: piece, index: start } of line.matchAll(pieces)) {
    const terms = termsIn(piece);
    const said = asked.map((concepts) => termsSaid(concepts, terms));
    if (worthOf(said) > best.worth) best = { start, worth: worthOf(said) };
    if (said.every((found) => found.length > 0)) break;
  }
  return maxLength < 1 ? "" : clipBetweenWords(best.start > 0 ? `…${line.slice(best.start)}` : line, maxLength, 0.7);
}

function termsIn(text: string): Set<string> {
  const terms = new Set<string>();
  for (const written of wordsOf(text)) for (const term of termsOf(written)) terms.add(term);
  return terms;
}

function conceptsByWord(words: string[], groups: string[][] | undefined): Concept[][] {
  const aliases = Aliases.with(groups);
  return words.map((word) => conceptsOf(word, aliases));
}

/** Those of a text's terms that the concepts ask for, in their own words or by an alias. */
function termsSaid(concepts: Concept[], terms: Set<string>): string[] {
  const said: string[] = [];
  for (const { term, aliases } of concepts) {
    for (const wording of [[term], ...aliases]) if (wording.every((each) => terms.has(each))) said.push(...wording);
  }
  return said;
}

/** Earlier words are the more telling ones. */
function worthOf(saidByWord: string[][]): number {
  return saidByWord.reduce((sum, said, place) => (said.length > 0 ? sum + 1 / (place + 2) : sum), 0);
}

function shareSaid(text: string, said: Set<string>): number {
  const isSaid = wordsOf(text)
    .map(analyse)
    .flatMap(({ whole, parts, grammar }) =>
      grammar ? [] : parts.map((part) => said.has(part) || said.has(whole ?? part)),
    );
  return isSaid.filter(Boolean).length / (isSaid.length || 1);
}
