import { diffLines } from "diff";

/** Steps from one text to the next: a positive number keeps that many characters, a negative one drops them. */
export type Delta = (number | string)[];

// Past this many changed lines the search for a delta costs more than storing the text.
const MAX_CHANGED_LINES = 200;

export function deltaBetween(before: string, after: string): Delta | undefined {
  if (after.startsWith(before)) return [before.length, after.slice(before.length)];
  return diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES })?.map(({ added, removed, value }) => {
    if (added) return value;
    return removed ? -value.length : value.length;
  });
}

export function applyDelta(before: string, delta: Delta): string {
  let position = 0;
  let after = "";
  for (const step of delta) {
    if (typeof step === "string") {
      after += step;
      continue;
    }
    if (step > 0) after += before.slice(position, position + step);
    position += Math.abs(step);
  }
  return after;
}
