import { analyse, termsOf, wordsOf } from "./words.ts";

export interface SearchDocument<Body = string> {
  title: string;
  /** Names of rejected alternatives; tags for a memory, symbols for code. */
  keys: string[];
  body: Body;
  /** Sentences written to find it by: its rule, and the requests that it applies to. */
  phrases?: string[];
}

/** A document whose body may be given as how often each of its words occurs. */
export type Countable = SearchDocument<string | Map<string, number>>;

/** A word in the title or in a key counts as this many mentions in a body of ordinary length. */
const NAME_MENTIONS = 3;
/** Likewise for each phrase that holds the word. */
const PHRASE_MENTIONS = 4;
/** This many mentions give half of the impact that mentions can give. */
const HALF_SATURATION = 2;
/**
 * In words that carry meaning. BM25 would use the store's average, but a long document matches by chance just as
 * often among other long ones. A fixed length also lets an impact be worked out once, when the document is indexed.
 */
const ORDINARY_LENGTH = 200;
const LENGTH_EFFECT = 0.85;
/** However short a body is, one mention in it stays below one in the title. */
const MIN_LENGTH_SCALE = 0.7;
/** Shared among the words of a name, so a query that says all of a key or title gains it whole. */
const WHOLE_KEY_BONUS = 0.5;
const WHOLE_TITLE_BONUS = 0.25;

/** How much a document is about each of its terms, from 0 to 1.5. It does not depend on any other document. */
export function impactsOf({ title, keys, body, phrases = [] }: Countable): Map<string, number> {
  const impacts = bodyMentions(typeof body === "string" ? occurrencesIn(body) : body);
  const inTitle = nameShares([title]);
  const inKeys = nameShares(keys);
  for (const term of [...inTitle.keys(), ...inKeys.keys()]) impacts.set(term, (impacts.get(term) ?? 0) + NAME_MENTIONS);
  for (const phrase of phrases) {
    for (const term of new Set(wordsOf(phrase).flatMap(termsOf)))
      impacts.set(term, (impacts.get(term) ?? 0) + PHRASE_MENTIONS);
  }
  for (const [term, mentions] of impacts) {
    const bonus = Math.max(WHOLE_TITLE_BONUS * (inTitle.get(term) ?? 0), WHOLE_KEY_BONUS * (inKeys.get(term) ?? 0));
    impacts.set(term, mentions / (mentions + HALF_SATURATION) + bonus);
  }
  return impacts;
}

function occurrencesIn(body: string): Map<string, number> {
  const occurrences = new Map<string, number>();
  for (const written of wordsOf(body)) occurrences.set(written, (occurrences.get(written) ?? 0) + 1);
  return occurrences;
}

/** How often each term occurs, scaled to a body of ordinary length. */
function bodyMentions(occurrences: Map<string, number>): Map<string, number> {
  const mentions = new Map<string, number>();
  let length = 0;
  for (const [written, count] of occurrences) {
    length += count * lengthOf(written);
    for (const term of termsOf(written)) mentions.set(term, (mentions.get(term) ?? 0) + count);
  }
  const scale = Math.max(MIN_LENGTH_SCALE, 1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / ORDINARY_LENGTH);
  for (const [term, count] of mentions) mentions.set(term, count / scale);
  return mentions;
}

/** For each term, the largest part of one name that it makes up. */
function nameShares(names: string[]): Map<string, number> {
  const shares = new Map<string, number>();
  for (const name of names) {
    const words = wordsOf(name);
    const length = words.reduce((sum, written) => sum + lengthOf(written), 0) || 1;
    for (const written of words) {
      const { whole, parts } = analyse(written);
      for (const term of termsOf(written)) {
        const share = (term === whole ? parts.length : 1) / length;
        shares.set(term, Math.max(share, shares.get(term) ?? 0));
      }
    }
  }
  return shares;
}

function lengthOf(written: string): number {
  const { grammar, parts } = analyse(written);
  return grammar ? 0 : parts.length;
}
