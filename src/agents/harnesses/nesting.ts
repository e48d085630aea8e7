import { Refusal } from "../../lib/errors.ts";

const MAX_DEPTH = 32;

/** Comes before any walk by recursion over JSON from elsewhere. */
export function checkNesting(value: unknown, name: string, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth === MAX_DEPTH) throw new Refusal("too_deep", `${name} is nested more than ${MAX_DEPTH} levels deep.`);
  for (const inner of Object.values(value)) checkNesting(inner, name, depth + 1);
}
