import { impactIn, intersection, type Postings, union } from "./postings.ts";
import type { Concept } from "./query.ts";
import { WORK_WORDS } from "./work-words.ts";

/** All that ranking needs to know of the documents, wherever they are kept. */
export interface Corpus {
  readonly size: number;
  /** Every id is below this. */
  readonly idLimit: number;
  postings(term: string): Postings;
  /** The terms that start so. A corpus without it completes no word. */
  termsFrom?(start: string): string[];
}

/** A concept with its documents, and its weight scaled by its rarity. */
export interface Term extends Concept {
  postings: Postings;
}

export interface Weighed {
  terms: Term[];
  /** What a document's sum is divided by. It grows with all that is asked for, found or not. */
  divisor: number;
}

/** Rarity is judged as if the store had this many more documents, since a handful says little about a word. */
const UNSEEN_DOCUMENTS = 100;
const MOST_UNSEEN_HOLDERS = 90;
/** A document has about as many words as this many commit messages, so a word of theirs is that much likelier in it. */
const MESSAGES_PER_DOCUMENT = 15;
/** A store of this size says as much about how common a word is as software work at large does. */
const TELLING_SIZE = 20;
/** As if every step had this many more words, so that one passing mention of a lone word counts for little. */
const ASKED_AT_LEAST = 1.5;
/** A query of nothing but words such as "not" finds them, and is never strong. */
const GRAMMAR_WEIGHT = 0.05;
/** A longer word that starts like the one asked for counts this much of it. */
const COMPLETION_WEIGHT = 0.4;

/** Weighs the words of one query. */
export class Weigher {
  readonly #corpus: Corpus;
  readonly #workWords: ReadonlyMap<string, number>;
  readonly #withAliases = new Map<string, Postings>();

  constructor(corpus: Corpus, workWords: ReadonlyMap<string, number> = WORK_WORDS) {
    this.#corpus = corpus;
    this.#workWords = workWords;
  }

  /** A long step needs more evidence than a short one. So does each step of a long plan, which has more chances. */
  weigh(concepts: Concept[], stepCount: number): Weighed {
    let asked = ASKED_AT_LEAST + Math.log(stepCount);
    const terms = concepts.map((concept) => {
      const postings = this.#postingsOf(concept);
      const weight = concept.weight * this.rarityOf(concept.term, postings);
      asked += weight;
      return { ...concept, postings, weight: concept.grammar ? weight * GRAMMAR_WEIGHT : weight };
    });
    return { terms, divisor: Math.sqrt(asked) };
  }

  /** It asks for nothing more, so it leaves the divisor, and the score of a whole word, as they are. */
  weighCompletion({ written, term, postings }: Pick<Term, "written" | "term" | "postings">): Term {
    const weight = COMPLETION_WEIGHT * this.rarityOf(term, union(postings, this.#corpus.postings(term)));
    return { written, term, postings, weight, aliases: [], grammar: false, everyday: false };
  }

  /** The steps of a query taken as one, with each term once. */
  joined(steps: Weighed[]): Weighed {
    const terms = [...new Map(steps.flatMap((step) => step.terms.map((term) => [term.term, term] as const))).values()];
    return { terms, divisor: Math.sqrt(terms.reduce((asked, { weight }) => asked + weight, ASKED_AT_LEAST)) };
  }

  /** From 0 to 1. A small store cannot show that "test" is common, so there it goes by software work at large. */
  rarityOf(term: string, postings: Postings = this.#corpus.postings(term)): number {
    const { size } = this.#corpus;
    const expected = UNSEEN_DOCUMENTS * MESSAGES_PER_DOCUMENT * (this.#workWords.get(term) ?? 0);
    const unseen = Math.min(MOST_UNSEEN_HOLDERS, (expected * TELLING_SIZE) / (TELLING_SIZE + size));
    const documents = size + UNSEEN_DOCUMENTS + 1;
    return Math.log(documents / (Math.max(postings.ids.length + unseen, 1) + 0.5)) / Math.log(documents / 1.5);
  }

  /** A word and its aliases count as one term. */
  #postingsOf({ term, aliases }: Concept): Postings {
    if (aliases.length === 0) return this.#corpus.postings(term);
    const key = [term, ...aliases].join(" ");
    const postings =
      this.#withAliases.get(key) ??
      [[term], ...aliases]
        .map((wording) => wording.map((each) => this.#corpus.postings(each)).reduce(intersection))
        .reduce(union);
    this.#withAliases.set(key, postings);
    return postings;
  }
}

/** Weight times impact, over the terms that a document holds. */
export function sumFor(id: number, terms: Term[]): number {
  return terms.reduce((sum, { postings, weight }) => sum + weight * impactIn(postings, id), 0);
}
