import type { Postings } from "./postings.ts";

export interface Scored {
  id: number;
  score: number;
  /** The step that gave the score. */
  step: number;
}

/**
 * Sums one step of a query at a time, and keeps the best step of each document that may be among the `wanted` best. The
 * loops are plain because a command runs them once, before the engine has optimised anything.
 */
export class Scoreboard {
  readonly #wanted: number;
  readonly #sums: Float64Array;
  /** The ids that have a sum in this step, so that only those are looked at. */
  #summed: number[] = [];
  #highest: Scored[] | undefined;
  #step = 0;
  readonly #best = new Map<number, Scored>();

  constructor(idLimit: number, wanted: number) {
    this.#sums = new Float64Array(idLimit);
    this.#wanted = wanted;
  }

  add({ ids, impacts }: Postings, weight: number): void {
    const sums = this.#sums;
    const summed = this.#summed;
    for (let at = 0, end = ids.length; at < end; at++) {
      const id = ids[at] as number;
      const before = sums[id] as number;
      if (before === 0) summed.push(id);
      sums[id] = before + weight * (impacts[at] as number);
    }
    this.#highest = undefined;
  }

  hasSum(id: number): boolean {
    return this.#sums[id] !== 0;
  }

  adjust(id: number, factor: number, addition: number): void {
    const before = this.#sums[id] as number;
    if (before === 0 && addition > 0) this.#summed.push(id);
    this.#sums[id] = before * factor + addition;
    this.#highest = undefined;
  }

  /** The documents with the highest sums of this step so far, highest first. */
  highest(): Scored[] {
    if (this.#highest) return this.#highest;
    const sums = this.#sums;
    const summed = this.#summed;
    let leaders: Scored[] = [];
    let bar = Number.MIN_VALUE;
    let room = 2 * this.#wanted;
    for (let at = 0, end = summed.length; at < end; at++) {
      const id = summed[at] as number;
      const score = sums[id] as number;
      if (score < bar || leaders.push({ id, score, step: this.#step }) < room) continue;
      leaders = bestOf(leaders, this.#wanted);
      bar = (leaders.at(-1) as Scored).score;
      room = 2 * leaders.length;
    }
    this.#highest = bestOf(leaders, this.#wanted);
    return this.#highest;
  }

  /** A document's score is its sum, times its share of the step's best sum to the power of `trailingEffect`. */
  endStep(trailingEffect: number): void {
    const highest = this.highest();
    const top = highest[0]?.score ?? 0;
    for (const { id, score: sum, step } of highest) {
      const score = sum * (sum / top) ** trailingEffect;
      if (score > (this.#best.get(id)?.score ?? 0)) this.#best.set(id, { id, score, step });
    }
    this.#sums.fill(0);
    this.#summed = [];
    this.#highest = undefined;
    this.#step++;
  }

  /** Best first. They are fewer than were wanted only if no other document matches. */
  leaders(): Scored[] {
    return bestOf([...this.#best.values()], this.#wanted);
  }
}

/** The `count` best in order, and any that tie with the last of them. */
function bestOf(scored: Scored[], count: number): Scored[] {
  scored.sort((a, b) => b.score - a.score || a.id - b.id);
  const bar = scored[count - 1]?.score ?? 0;
  return scored.filter(({ score }) => score >= bar);
}
