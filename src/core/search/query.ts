import type { Aliases, Wording } from "./aliases.ts";
import { EVERYDAY_STEMS, FOREIGN_FUNCTION_WORDS } from "./common-words.ts";
import { analyse, wordsOf } from "./words.ts";

/** One thing that a query asks for. */
export interface Concept {
  /** The word of the query that it comes from. */
  written: string;
  term: string;
  aliases: Wording[];
  /** Less than 1 for an everyday word, and for a piece of a word, so that a long path does not outweigh the rest. */
  weight: number;
  grammar: boolean;
  /** It could be in any text at all, as "add" could, and is not written as a name. */
  everyday: boolean;
}

/** Longer than this, a line is taken to hold several thoughts. */
const MAX_STEP_CHARACTERS = 240;
/** A character pair is about half a word: every other one straddles two. */
const PAIR_WEIGHT = 0.5;
const EVERYDAY_WEIGHT = 0.8;
/** A line this long that runs on in lower case was wrapped by an editor. */
const WRAPPED_LINE = 60;

const LIST_MARKER = /^\s*(?:[-*+•]\s+(?:\[[ xX]\]\s)?|(?:step\s)?\(?\d{1,3}[.):]\s|#{1,6}\s)/i;
const INLINE_MARKER = /\s\(?\d{1,2}[.)]\s/;
const SENTENCE_END = /(?<=[.!?;])\s|(?<=[。！？；])/;

/**
 * The steps of a plan, or the sentences of a long text, each to be searched on its own. Taken together, the one
 * step that breaks a decision would drown among the others.
 */
export function stepsOf(query: string): string[] {
  const steps = itemsOf(query).flatMap((item) => (item.length > MAX_STEP_CHARACTERS ? sentencesOf(item) : item));
  return [...new Set(steps.map((step) => step.trim()))].filter(Boolean);
}

function itemsOf(text: string): string[] {
  const items: string[] = [];
  let wrapped = false;
  for (const line of text.split(/[\r\n]+/)) {
    const rest = line.replace(LIST_MARKER, "");
    if (rest !== line) items.push(...rest.split(INLINE_MARKER));
    else if (wrapped && /^\s*[a-z]/.test(line)) items.push(`${items.pop()} ${line.trim()}`);
    else items.push(line);
    wrapped = line.length >= WRAPPED_LINE;
  }
  return items;
}

function sentencesOf(text: string): string[] {
  const windows = new RegExp(`.{1,${MAX_STEP_CHARACTERS}}(?:\\s|$)|.{1,${MAX_STEP_CHARACTERS}}`, "gsu");
  return text.split(SENTENCE_END).flatMap((sentence) => sentence.match(windows) ?? []);
}

/** What a text asks for, each thing once. */
export function conceptsOf(text: string, aliases: Aliases): Concept[] {
  const words = wordsOf(text);
  const isGrammar = grammarAmong(words);
  const all = words.flatMap((written, place) => conceptsOfWord(written, place, isGrammar(written), aliases));
  const meaningful = all.filter(({ grammar }) => !grammar);
  const otherWordings = aliases.along(meaningful.map(({ term }) => term));
  meaningful.forEach((concept, index) => {
    concept.aliases = otherWordings[index] ?? [];
  });
  const distinct = new Map<string, Concept>();
  for (const concept of meaningful.length > 0 ? meaningful : all) {
    if (concept.weight > (distinct.get(concept.term)?.weight ?? 0)) distinct.set(concept.term, concept);
  }
  return [...distinct.values()];
}

/** Whether a word, such as "add" or "new", could be in any text at all. */
export function isEveryday(written: string): boolean {
  const { whole, parts } = analyse(written);
  return whole === undefined && parts.every((term) => EVERYDAY_STEMS.has(term));
}

/**
 * Tells which of a text's words carry no subject. Those of other languages are English words and names too, as "die" and
 * "MIT" are, so they count only outside capitals and where they are no fewer than the English ones.
 */
export function grammarAmong(words: string[]): (written: string) => boolean {
  const isEnglish = (written: string) => analyse(written).grammar === true;
  const isForeign = (written: string) =>
    FOREIGN_FUNCTION_WORDS.has(written.toLowerCase()) && written !== written.toUpperCase();
  const foreign = words.filter(isForeign).length;
  if (foreign === 0 || foreign < words.filter(isEnglish).length) return isEnglish;
  return (written) => isEnglish(written) || isForeign(written);
}

function conceptsOfWord(written: string, place: number, grammar: boolean, aliases: Aliases): Concept[] {
  const { whole, parts, unspaced } = analyse(written);
  // "Rewrite it in Go" is about something, though "go ahead" is not.
  const isName = place > 0 && /^[A-Z][a-z]+$/.test(written);
  const concept = (term: string, weight: number, shown = written): Concept => {
    const everyday = EVERYDAY_STEMS.has(term) && !isName;
    return {
      written: shown,
      term,
      aliases: [],
      weight: everyday ? weight * EVERYDAY_WEIGHT : weight,
      grammar,
      everyday,
    };
  };
  if (unspaced) return parts.map((pair) => concept(pair, parts.length > 1 ? PAIR_WEIGHT : 1, pair));
  if (whole === undefined) return parts.map((term) => concept(term, 1));
  // A known name is not its pieces: JavaScript says nothing about Java.
  if (aliases.has(whole)) return [concept(whole, 1)];
  return [concept(whole, 1), ...parts.map((term) => concept(term, 1 / Math.sqrt(parts.length)))];
}
