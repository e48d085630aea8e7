import { Aliases } from "./aliases.ts";
import { completionOf } from "./completion.ts";
import { impactIn } from "./postings.ts";
import { conceptsOf, stepsOf } from "./query.ts";
import { Scoreboard, type Scored } from "./scoreboard.ts";
import { CROWD_SIZE, type Cues, judgeOf, type Step, type Verdict } from "./strength.ts";
import { type Corpus, type Term, Weigher } from "./weigher.ts";

export interface Match {
  id: number;
  /** On one scale for every store and query. */
  score: number;
  /** The verdict, if there is one. In a plain search it only marks a close match. */
  strong: boolean;
  verdict?: Verdict;
  /** The query's own words that matched, most telling first. Empty for a match by meaning alone. */
  words: string[];
}

export interface RankOptions {
  limit: number;
  /** Asked lazily in rank order, before the limit applies. */
  accept?: (id: number) => boolean;
  /** With this, each match is judged: does it bear on the query so clearly that it may be shown unasked? */
  cuesOf?: (id: number) => Cues;
  /** The query is from a search box, so its last word may be only the start of one. */
  completes?: boolean;
  /** Ids to rank as if they matched nothing. */
  without?: number[];
  /** Puts documents with the same score in an order that, unlike their ids, does not depend on when they were indexed. */
  settleTie?: (ids: number[]) => number[];
  /** A project's own groups of equivalent words. */
  aliases?: string[][];
  /** The cosine similarity of one step of the query to each embedded document, by id. */
  similarities?: (step: string) => Map<number, number> | undefined;
  /** Replaces `WORK_WORDS`, so that a fit can leave a repository out. */
  workWords?: ReadonlyMap<string, number>;
}

const CLOSE_MATCH = 0.31;
/** How much a document loses by trailing the best one for the same step. */
const TRAILING_EFFECT = 0.6;

/** With embeddings, the score is this part of the keyword score plus the similarity beyond that of unrelated texts. */
const KEYWORD_SHARE = 0.7;
const UNRELATED_SIMILARITY = 0.15;
/** A document that shares no word with the query is listed only from here up. */
const NOTABLE_SIMILARITY = 0.25;
const FUSED_TRAILING_EFFECT = 1;
/** If `accept` turns down so many that the best ones run out, this many times as many are scored. */
const WIDENING = 16;

/** The best documents for a query. A document's score is that of the step which it matches best. */
export function rank(corpus: Corpus, query: string, options: RankOptions): Match[] {
  if (corpus.size === 0 || options.limit <= 0) return [];
  const aliases = Aliases.with(options.aliases);
  const texts = stepsOf(query);
  const weigher = new Weigher(corpus, options.workWords);
  const steps = texts.map((text): Step => {
    const concepts = conceptsOf(text, aliases);
    const { terms, divisor } = weigher.weigh(concepts, texts.length);
    const completion = options.completes && texts.length === 1 && completionOf(corpus, text);
    if (completion) terms.push(weigher.weighCompletion(completion));
    const similarities = concepts.some(({ grammar }) => !grammar) ? options.similarities?.(text) : undefined;
    return { terms, divisor, runnersUp: [], similarities };
  });

  const judge = options.cuesOf && judgeOf(steps, weigher, options.cuesOf);
  const matches: Match[] = [];
  for (const { id, score, step: index } of bestFirst(corpus, steps, options)) {
    if (options.accept && !options.accept(id)) continue;
    const step = steps[index] as Step;
    const verdict = judge?.(id, step);
    const strong = verdict ? verdict.points >= 0 : score >= CLOSE_MATCH;
    matches.push({ id, score, strong, ...(verdict && { verdict }), words: matchedWords(step.terms, id) });
    if (matches.length >= options.limit) break;
  }
  return matches;
}

/** Every matching document, though only as many are put in order as are taken. */
function* bestFirst(corpus: Corpus, steps: Step[], options: RankOptions): Generator<Scored> {
  let given = 0;
  for (let wanted = Math.max(2 * options.limit, CROWD_SIZE + 1); ; wanted = given * WIDENING) {
    const leaders = leadersOf(new Scoreboard(corpus.idLimit, wanted), steps, options);
    yield* inLastingOrder(leaders.slice(given), options);
    given = leaders.length;
    if (given < wanted) return;
  }
}

/** Also notes each step's runners-up. */
function leadersOf(board: Scoreboard, steps: Step[], { without = [], cuesOf }: RankOptions): Scored[] {
  const leaveOut = () => {
    for (const id of without) board.adjust(id, 0, 0);
  };
  for (const step of steps) {
    const { terms, divisor, similarities } = step;
    for (const { postings, weight } of terms) board.add(postings, weight / divisor);
    leaveOut();
    if (cuesOf)
      step.runnersUp = board
        .highest()
        .slice(1, CROWD_SIZE + 1)
        .map(({ score }) => score);
    if (similarities) {
      fuse(board, similarities);
      leaveOut();
    }
    board.endStep(similarities ? FUSED_TRAILING_EFFECT : TRAILING_EFFECT);
  }
  return board.leaders();
}

function* inLastingOrder(leaders: Scored[], { settleTie }: RankOptions): Generator<Scored> {
  for (let start = 0, end = 1; start < leaders.length; start = end++) {
    const first = leaders[start] as Scored;
    while (leaders[end]?.score === first.score) end++;
    if (end - start === 1) yield first;
    else {
      const tied = new Map(leaders.slice(start, end).map((one) => [one.id, one]));
      for (const id of settleTie?.([...tied.keys()]) ?? tied.keys()) yield tied.get(id) as Scored;
    }
  }
}

/** A document that is not embedded yet keeps its keyword score. */
function fuse(board: Scoreboard, similarities: Map<number, number>): void {
  for (const [id, similarity] of similarities) {
    if (similarity < NOTABLE_SIMILARITY && !board.hasSum(id)) continue;
    board.adjust(id, KEYWORD_SHARE, Math.max(0, similarity - UNRELATED_SIMILARITY));
  }
}

function matchedWords(terms: Term[], id: number): string[] {
  const words: { written: string; worth: number }[] = [];
  let adjoins = false;
  for (const { written, postings, weight } of terms) {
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
