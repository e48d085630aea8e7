import type { Postings } from "./postings.ts";

/**
 * Sums one step of a query at a time, and keeps each document's best step. The loops are plain because a command
 * runs them once, before the engine has optimised anything.
 */
export class Scoreboard {
  /** By id: the best score so far, and the step that gave it. */
  readonly best: Float32Array;
  readonly step: Uint32Array;
  readonly #sums: Float64Array;
  /** The ids that have a sum in this step, so that a step costs what it matches and not the size of the store. */
  #summed: number[] = [];
  readonly #scored: number[] = [];

  constructor(idLimit: number) {
    this.best = new Float32Array(idLimit);
    this.step = new Uint32Array(idLimit);
    this.#sums = new Float64Array(idLimit);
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
  }

  hasSum(id: number): boolean {
    return this.#sums[id] !== 0;
  }

  adjust(id: number, factor: number, addition: number): void {
    const before = this.#sums[id] as number;
    if (before === 0 && addition > 0) this.#summed.push(id);
    this.#sums[id] = before * factor + addition;
  }

  /** The highest sums of this step so far, highest first. */
  highest(count: number): number[] {
    const sums = this.#sums;
    const summed = this.#summed;
    const highest = new Array<number>(count).fill(0);
    for (let at = 0; at < summed.length; at++) {
      const sum = sums[summed[at] as number] as number;
      let place = count - 1;
      if (sum <= (highest[place] as number)) continue;
      for (; place > 0 && (highest[place - 1] as number) < sum; place--) highest[place] = highest[place - 1] as number;
      highest[place] = sum;
    }
    return highest;
  }

  /** A document's score is its sum, times its share of the step's best sum to the power of `trailingEffect`. */
  endStep(step: number, trailingEffect: number): void {
    const { best } = this;
    const sums = this.#sums;
    const summed = this.#summed;
    let top = 0;
    for (let at = 0; at < summed.length; at++) {
      const sum = sums[summed[at] as number] as number;
      if (sum > top) top = sum;
    }
    for (let at = 0; at < summed.length; at++) {
      const id = summed[at] as number;
      const sum = sums[id] as number;
      const before = best[id] as number;
      sums[id] = 0;
      if (sum <= before) continue;
      const score = sum * (sum / top) ** trailingEffect;
      if (score <= before) continue;
      if (before === 0) this.#scored.push(id);
      best[id] = score;
      this.step[id] = step;
    }
    this.#summed = [];
  }

  /** Best first, ties by id. Only a few more than are wanted get sorted, and the rest on demand. */
  *inOrder(wanted: number): Generator<number> {
    const { best } = this;
    const byRank = (a: number, b: number) => (best[b] as number) - (best[a] as number) || a - b;
    const scored = this.#scored;
    const count = 2 * wanted;
    let leaders: number[] = [];
    let bar = 0;
    for (let at = 0; at < scored.length; at++) {
      const id = scored[at] as number;
      if ((best[id] as number) < bar || leaders.push(id) < 2 * count) continue;
      leaders = leaders.sort(byRank).slice(0, count);
      bar = best[leaders.at(-1) ?? id] as number;
    }
    yield* leaders.sort(byRank).slice(0, count);
    yield* scored.sort(byRank).slice(count);
  }
}
