import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatDecision, pathOf } from "../src/record/decisions/write.ts";

const SYLLABLES = "ba co de fi gu ha ji ko lu me no pa qui ro su ta vi wo xa ze".split(" ");
const VOCABULARY = 20_000;

/** Seeded, made-up text whose words are as unevenly frequent as those of real prose. */
export class Prose {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to but not including 1. */
  random(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  words(count: number): string {
    const word = (): string => {
      // Zipf's law, less the commonest ranks, which in English are stop words.
      const rank = Math.floor(20 * (VOCABULARY / 20) ** this.random());
      return [...rank.toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
    };
    return Array.from({ length: count }, word).join(" ");
  }

  sentences(count: number): string {
    return Array.from({ length: count }, () => `We ${this.words(5)} because the ${this.words(6)}.`).join(" ");
  }
}

/** Decisions of about 1 KB, numbered from 2, as file text by path. */
export function madeUpDecisions(count: number): Map<string, string> {
  const prose = new Prose(count);
  const decisions = Array.from({ length: count }, (_, index) => ({
    number: index + 2,
    title: `Use ${prose.words(4)} ${index}`,
    date: "2026-03-15",
    version: 1,
    status: "active" as const,
    confidence: "medium" as const,
    files: [`src/${prose.words(1)}/**`],
    rationale: prose.sentences(8),
    rejected: [{ name: prose.words(2), reason: prose.sentences(1) }],
  }));
  return new Map(decisions.map((decision) => [pathOf(decision), formatDecision(decision)]));
}

export function writeDecisions(recordFolder: string, count: number): void {
  for (const [path, text] of madeUpDecisions(count)) writeFileSync(join(recordFolder, path), text);
}
