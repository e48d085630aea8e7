import { stem } from "porter2";
import { type Postings, union } from "./postings.ts";
import type { Corpus } from "./weigher.ts";
import { analyse, lettersOf, wordsOf } from "./words.ts";

/** In a longer query, the words that are whole already find what is sought. */
const MAX_WORDS = 4;
/** What stemming takes off. Typed into one of these, as "migrati" is, a word is longer than its term. */
const ENDINGS =
  `ing ings ed ies ied er ers al ally ly ful ness ous ism ent ant ence ency ance ment ive able ible ity ability
  ibility ion ional ate ated ating ator ation ational icate ication ical ize ized izing izer ization`.split(/\s+/);

interface Completion {
  /** The query's last word. */
  written: string;
  /** The term of that word as it stands. */
  term: string;
  /** The documents with a longer word that starts so. */
  postings: Postings;
}

/** What the last word of a query would match if the person had finished typing it. */
export function completionOf(corpus: Corpus, query: string): Completion | undefined {
  const words = wordsOf(query);
  const written = words.at(-1);
  if (!written || words.length > MAX_WORDS || /^\d+$/.test(written)) return undefined;
  const { whole, parts, grammar, unspaced } = analyse(written);
  if (unspaced || (grammar && words.length > 1)) return undefined;
  const [start, term] = [lettersOf(written), whole ?? parts[0] ?? ""];
  const terms = new Set([...(corpus.termsFrom?.(start) ?? []), ...stemsOfLonger(start)]);
  terms.delete(term);
  return terms.size === 0
    ? undefined
    : { written, term, postings: unionOf([...terms].map((one) => corpus.postings(one))) };
}

function stemsOfLonger(start: string): string[] {
  const words = ENDINGS.flatMap((ending) =>
    [...ending].flatMap((_, typed) => (start.endsWith(ending.slice(0, typed)) ? start + ending.slice(typed) : [])),
  );
  return words.map((word) => stem(word));
}

/** By halves, since one letter can start thousands of terms. */
function unionOf(all: Postings[]): Postings {
  const half = all.length >> 1;
  return half === 0 ? (all[0] as Postings) : union(unionOf(all.slice(0, half)), unionOf(all.slice(half)));
}
