import { impactIn } from "./postings.ts";
import { grammarAmong } from "./query.ts";
import { WEIGHTS } from "./strength-weights.ts";
import { sumFor, type Term, type Weighed, type Weigher } from "./weigher.ts";
import { analyse, wordsOf } from "./words.ts";

/** What a document says of itself, beyond the words that it holds. */
export interface Cues {
  title: string;
  /** Requests for which it matters. */
  requests: string[];
  /** The names of what it rules out. */
  ruledOut: string[];
  /** It is not in force yet, so it needs more evidence. */
  isProposed: boolean;
}

/** One step of a query, as ranking left it. */
export interface Step extends Weighed {
  /** The keyword scores of up to `CROWD_SIZE` documents behind the best one. */
  runnersUp: number[];
  similarities?: Map<number, number>;
}

/** "The step" is the step of the query that the document matches best. */
export interface Features {
  /** Always 1. Its weight is the bar that the others must clear. */
  bar: number;
  /** The step's keyword score. */
  step: number;
  /** The log of its sum before that is divided by its length, which tells several words in common from a lone one. */
  amount: number;
  /** The keyword score of the whole query. */
  whole: number;
  /** The mean score of the runners-up. A step that matches many documents is about none of them. */
  crowd: number;
  /** 1 if it is the first or last step, where people say what they want. */
  edge: number;
  /** 1 if it is the only step, so that the whole query is about it. */
  single: number;
  /** How much of the title and of the requests the step says, on average. */
  cues: number;
  /** Likewise for the first step. */
  openingCues: number;
  /** 1 if the step says all of a name that the document rules out. */
  named: number;
  /** The most that it says of such a name. The index takes a part for more than it is, which this corrects. */
  partlyNamed: number;
  /** How much of the step is one rare word of such a name, as "use Redis" is of "Redis for sessions". */
  focus: number;
  /** The cosine of the step and the document, or 0 without embeddings. */
  meaning: number;
  /** Likewise for the first step. */
  openingMeaning: number;
}

/** Each kind of evidence has weights of its own, for a document without requests and for one with them. */
export type Weights = Record<"keywords" | "embeddings", Record<"plain" | "triggered", Features>>;

export interface Verdict {
  features: Features;
  evidence: keyof Weights;
  /** From 0 to 1: how far the document has a full set of requests. */
  triggered: number;
  /** The weighted sum of the features. Strong from 0 up. */
  points: number;
}

export const CROWD_SIZE = 5;
/** The weights were fitted on documents with five to seven requests. With fewer, both sets of weights have a say. */
const FULL_SET_OF_REQUESTS = 5;
/** Only the best of the title and requests count, so that writing more of them does no harm. */
const MOST_CUES = 8;
/** Asks for odds about three times as good. Set by hand, since the labels say nothing of proposals. */
const PROPOSED_POINTS = 1;

/** Judges whether a document bears on a query clearly enough to be shown unasked. */
export function judgeOf(steps: Step[], weigher: Weigher, cuesOf: (id: number) => Cues) {
  const whole = weigher.joined(steps);
  const rarityOf = (term: string) => weigher.rarityOf(term);
  const sayings = new Map<Step, Saying>();
  const sayingIn = (step: Step): Saying => {
    if (!sayings.has(step)) sayings.set(step, sayingOf(step.terms));
    return sayings.get(step) as Saying;
  };
  return (id: number, step: Step): Verdict => {
    const { title, requests, ruledOut, isProposed } = cuesOf(id);
    const opening = steps[0] ?? step;
    const cues = [title, ...requests].map(piecesOf);
    const cuesSaidBy = ({ said }: Saying) => {
      const shares = cues.map((pieces) => shareSaid(pieces, said, rarityOf));
      return mean(shares.sort((a, b) => b - a).slice(0, MOST_CUES));
    };
    // Everyday words add to other evidence, but are none by themselves.
    const isTold = sayingIn(step).tellingTerms.some(({ postings, weight }) => weight * impactIn(postings, id) > 0);
    const saying = isTold ? sayingIn(step) : sayingOf([]);
    const inStep = cuesSaidBy(saying);
    const names = ruledOut.map(piecesOf);
    const partlyNamed = mostOfANameSaid(names, saying);
    const sum = isTold ? sumFor(id, step.terms) : 0;
    const meaning = step.similarities?.get(id);
    const features: Features = {
      bar: 1,
      step: sum / step.divisor,
      amount: Math.log(sum + 0.2),
      whole: sumFor(id, whole.terms) / whole.divisor,
      crowd: total(step.runnersUp) / CROWD_SIZE,
      edge: Number(step === opening || step === steps.at(-1)),
      single: Number(steps.length === 1),
      cues: inStep,
      openingCues: step === opening ? inStep : cuesSaidBy(sayingIn(opening)),
      named: Number(partlyNamed === 1),
      partlyNamed,
      focus: rarestIn(names, cues[0] ?? [], saying.tellingTerms) ** 2 / step.divisor ** 2,
      meaning: meaning ?? 0,
      openingMeaning: opening.similarities?.get(id) ?? 0,
    };
    const evidence = meaning === undefined ? "keywords" : "embeddings";
    const triggered = Math.min(1, requests.length / FULL_SET_OF_REQUESTS);
    const points = pointsOf({ features, evidence, triggered }, WEIGHTS) - (isProposed ? PROPOSED_POINTS : 0);
    return { features, evidence, triggered, points };
  };
}

export function pointsOf({ features, evidence, triggered }: Omit<Verdict, "points">, weights: Weights): number {
  const sumWith = (set: Features) =>
    (Object.keys(features) as (keyof Features)[]).reduce((sum, name) => sum + set[name] * features[name], 0);
  return (1 - triggered) * sumWith(weights[evidence].plain) + triggered * sumWith(weights[evidence].triggered);
}

/** A word of a phrase, or one piece of an identifier, which is also said by saying the whole. */
interface Piece {
  term: string;
  whole?: string;
}

function piecesOf(phrase: string): Piece[] {
  const words = wordsOf(phrase);
  const isGrammar = grammarAmong(words);
  const pieces: Piece[] = [];
  for (const written of words) {
    const { whole, parts } = analyse(written);
    if (!isGrammar(written)) for (const term of parts) pieces.push({ term, whole });
  }
  return pieces;
}

/** What a step says, in its own words or by an alias. `telling` is that without its everyday words. */
interface Saying {
  said: Set<string>;
  telling: Set<string>;
  tellingTerms: Term[];
}

function sayingOf(terms: Term[]): Saying {
  const saidBy = (some: Term[]) =>
    new Set(some.flatMap(({ term, aliases, grammar }) => (grammar ? [] : [term, ...aliases.flat()])));
  const tellingTerms = terms.filter(({ everyday }) => !everyday);
  return { said: saidBy(terms), telling: saidBy(tellingTerms), tellingTerms };
}

/** Everyday words alone name nothing: "go ahead" is not about Go. */
function mostOfANameSaid(names: Piece[][], { said, telling }: Saying): number {
  return names.reduce(
    (most, pieces) => (shareSaid(pieces, telling) > 0 ? Math.max(most, shareSaid(pieces, said)) : most),
    0,
  );
}

/** The highest weight among the terms that are in a name. A word of the title is what was chosen, so it is not one. */
function rarestIn(names: Piece[][], title: Piece[], terms: Term[]): number {
  if (names.length === 0) return 0;
  const naming = new Set<string | undefined>();
  for (const name of names) for (const { term, whole } of name) naming.add(term).add(whole);
  for (const { term, whole } of title) for (const chosen of [term, whole]) naming.delete(chosen);
  return terms.reduce((highest, { term, weight }) => (naming.has(term) ? Math.max(highest, weight) : highest), 0);
}

function shareSaid(pieces: Piece[], said: Set<string>, weightOf = (_term: string) => 1): number {
  const found = pieces.filter(({ term, whole }) => said.has(term) || said.has(whole ?? term));
  const weigh = (some: Piece[]) => total(some.map(({ term }) => weightOf(term)));
  return found.length === 0 ? 0 : weigh(found) / weigh(pieces);
}

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function mean(values: number[]): number {
  return total(values) / (values.length || 1);
}
