import { Aliases } from "./aliases.ts";
import { impactIn, intersection, type Postings, union } from "./postings.ts";
import { type Concept, conceptsOf, stepsOf } from "./query.ts";
import { Scoreboard } from "./scoreboard.ts";

/** All that ranking needs to know of the documents, wherever they are kept. */
export interface Corpus {
  readonly size: number;
  /** Every id is below this. */
  readonly idLimit: number;
  postings(term: string): Postings;
}

export interface Match {
  id: number;
  /** On one scale for every store and query: strong from `STRONG` up. */
  score: number;
  strong: boolean;
  /** The query's own words that matched, most telling first. Empty for a match by meaning alone. */
  words: string[];
}

export interface RankOptions {
  limit: number;
  /** Asked lazily in rank order, before the limit applies. */
  accept?: (id: number) => boolean;
  /** Asked of each match in turn. True ends the list there, short of the limit. */
  isLast?: (match: Match) => boolean;
  /** Ids to rank as if they matched nothing. */
  without?: number[];
  /** Puts documents with the same score in an order that, unlike their ids, does not depend on when they were indexed. */
  settleTie?: (ids: number[]) => number[];
  /** A project's own groups of equivalent words. */
  aliases?: string[][];
  /** The cosine similarity of one step of the query to each embedded document, by id. */
  similarities?: (step: string) => Map<number, number> | undefined;
}

export const STRONG = 0.31;

/** Rarity is judged as if the store had this many more documents, since a handful says little about a word. */
const UNSEEN_DOCUMENTS = 100;
/** As if every step had this many more words, so that one passing mention of a lone word is not strong. */
const ASKED_AT_LEAST = 1.5;
/**
 * Plain words count as if their step asked for this much, as a full sentence does. Two words can name a thing, as in
 * "use Kafka", but "check the logs" shares its words with a decision by chance.
 */
const PLAIN_ASKED_AT_LEAST = 6;
/** How much a document loses by trailing the best one for the same step. */
const TRAILING_EFFECT = 0.6;
/** A query of nothing but words such as "not" finds them, and is never strong. */
const GRAMMAR_WEIGHT = 0.05;

/** With embeddings, the score is this part of the keyword score plus the similarity beyond that of unrelated texts. */
const KEYWORD_SHARE = 0.7;
const UNRELATED_SIMILARITY = 0.15;
/** A document that shares no word with the query is listed only from here up. */
const NOTABLE_SIMILARITY = 0.25;
const FUSED_TRAILING_EFFECT = 1;

interface Evidence {
  written: string;
  postings: Postings;
  weight: number;
}

/** The best documents for a query. A document's score is that of the step which it matches best. */
export function rank(corpus: Corpus, query: string, options: RankOptions): Match[] {
  if (corpus.size === 0) return [];
  const aliases = Aliases.with(options.aliases);
  const steps = stepsOf(query);
  const board = new Scoreboard(corpus.idLimit);
  const known = new Map<string, Postings>();
  const evidence = steps.map((step, index) => {
    const concepts = conceptsOf(step, aliases);
    const { found, plainShare } = weigh(corpus, concepts, steps.length, known);
    const similarities = concepts.some(({ grammar }) => !grammar) ? options.similarities?.(step) : undefined;
    for (const { postings, weight } of found) board.add(postings, weight);
    if (similarities) fuse(board, similarities, concepts.every(({ isPlain }) => isPlain) ? plainShare : 1);
    for (const id of options.without ?? []) board.adjust(id, 0, 0);
    board.endStep(index, similarities ? FUSED_TRAILING_EFFECT : TRAILING_EFFECT);
    return found;
  });

  const matches: Match[] = [];
  for (const id of inLastingOrder(board, options)) {
    if (matches.length >= options.limit) break;
    if (options.accept && !options.accept(id)) continue;
    const score = board.best[id] as number;
    const words = matchedWords(evidence[board.step[id] as number] ?? [], id);
    const match = { id, score, strong: score >= STRONG, words };
    matches.push(match);
    if (options.isLast?.(match)) break;
  }
  return matches;
}

function* inLastingOrder(board: Scoreboard, { limit, settleTie }: RankOptions): Generator<number> {
  let tied: number[] = [];
  const settled = () => (tied.length > 1 && settleTie ? settleTie(tied) : tied);
  for (const id of board.inOrder(limit)) {
    if (tied.length > 0 && board.best[id] !== board.best[tied[0] as number]) {
      yield* settled();
      tied = [];
    }
    tied.push(id);
  }
  yield* settled();
}

/**
 * Weighs each concept by its rarity, and divides by the root of all that the step asks for, found or not: a long
 * step needs more evidence than a short one. So does each step of a long plan, which has more chances to be lucky.
 * `plainShare` is the part of their weight that plain words keep in a step this short.
 */
function weigh(
  corpus: Corpus,
  concepts: Concept[],
  stepCount: number,
  known: Map<string, Postings>,
): { found: Evidence[]; plainShare: number } {
  const documents = corpus.size + UNSEEN_DOCUMENTS + 1;
  let asked = ASKED_AT_LEAST + Math.log(stepCount);
  const found = concepts.map((concept) => {
    const postings = postingsOf(corpus, concept, known);
    const rarity = Math.log(documents / (Math.max(postings.ids.length, 1) + 0.5)) / Math.log(documents / 1.5);
    const weight = concept.weight * rarity;
    asked += weight;
    return { ...concept, postings, weight: concept.grammar ? weight * GRAMMAR_WEIGHT : weight };
  });
  const plainShare = Math.min(1, Math.sqrt(asked / PLAIN_ASKED_AT_LEAST));
  for (const each of found) each.weight *= (each.isPlain ? plainShare : 1) / Math.sqrt(asked);
  return { found, plainShare };
}

/** A document that is not embedded yet keeps its keyword score. */
function fuse(board: Scoreboard, similarities: Map<number, number>, share: number): void {
  for (const [id, similarity] of similarities) {
    if (similarity < NOTABLE_SIMILARITY && !board.hasSum(id)) continue;
    board.adjust(id, KEYWORD_SHARE, share * Math.max(0, similarity - UNRELATED_SIMILARITY));
  }
}

/** A word and its aliases count as one term. */
function postingsOf(corpus: Corpus, { term, aliases }: Concept, known: Map<string, Postings>): Postings {
  if (aliases.length === 0) return corpus.postings(term);
  const key = [term, ...aliases].join(" ");
  const postings =
    known.get(key) ??
    [[term], ...aliases]
      .map((wording) => wording.map((each) => corpus.postings(each)).reduce(intersection))
      .reduce(union);
  known.set(key, postings);
  return postings;
}

function matchedWords(evidence: Evidence[], id: number): string[] {
  const words: { written: string; worth: number }[] = [];
  let adjoins = false;
  for (const { written, postings, weight } of evidence) {
    const worth = weight * impactIn(postings, id);
    const last = words.at(-1);
    if (worth > 0 && last && last.written === written) last.worth += worth;
    else if (worth > 0 && last && adjoins && continuesRun(last.written, written)) {
      last.written += written.slice(1);
      last.worth += worth;
    } else if (worth > 0) words.push({ written, worth });
    adjoins = worth > 0;
  }
  return [...new Set(words.sort((a, b) => b.worth - a.worth).map(({ written }) => written))];
}

/** Overlapping pairs from text without spaces are shown as the run that they came from. */
function continuesRun(run: string, pair: string): boolean {
  return pair.length === 2 && pair >= "\u0e00" && run.endsWith(pair.charAt(0));
}
