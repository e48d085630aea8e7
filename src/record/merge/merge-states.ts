import { formatState, parseState } from "../context/state.ts";
import { entriesOf } from "../context/state-history.ts";
import { withoutNumbers } from "../decisions/indexing.ts";
import { type MergedText, mapSides, mergeLines, type Sides } from "./lines.ts";

/** Each side says where its own work stands, and both are true of the merged work. What one has replaced is not. */
export function mergeStates(sides: Sides): MergedText {
  const states = mapSides(sides, parseState);
  const latest = [states.ours?.time ?? [], states.theirs?.time ?? []].flat().sort().at(-1);
  const { text, conflict } = mergeLines(sides);
  if (!conflict || latest === undefined) return { text, conflict };
  const { base, ours, theirs } = mapSides(states, (state) => state?.text.split("\n\n") ?? []);
  // In a rebase, our side is an earlier merge, which holds the base beside another branch's state.
  const [inOurs, inTheirs] = [placeOf(base, ours), placeOf(base, theirs)];
  const standing = [
    inOurs >= 0 && inTheirs < 0 ? ours.toSpliced(inOurs, base.length) : ours,
    inTheirs >= 0 ? theirs.toSpliced(inTheirs, base.length) : theirs,
  ] as const;
  const paragraphs = placeOf(standing[1], standing[0]) >= 0 ? standing[0] : standing.flat();
  return { text: formatState(paragraphs.join("\n\n"), latest), conflict: false };
}

/** Entry by entry: what either side added stays, and what either moved to an archive goes. */
export function mergeStateHistories(sides: Sides): MergedText {
  const entries = mapSides(sides, (text) => entriesOf(text.replace(/[^\n]$/, "$&\n")));
  const { base, ours, theirs } = mapSides(entries, (own) => new Set(own));
  const kept = entries.base.filter((entry) => ours.has(entry) && theirs.has(entry));
  const added = [...new Set([...ours, ...theirs])].filter((entry) => !base.has(entry));
  const timeOf = (entry: string): string => /^## (\d\S+Z)/.exec(entry)?.[1] ?? "";
  return { text: [...kept, ...added].sort((a, b) => timeOf(a).localeCompare(timeOf(b))).join(""), conflict: false };
}

/** Where these paragraphs stand together among others, or -1. */
function placeOf(part: string[], whole: string[]): number {
  const [wanted, paragraphs] = [part.map(withoutNumbers), whole.map(withoutNumbers)];
  return paragraphs.findIndex((_, start) => wanted.every((one, at) => one === paragraphs[start + at]));
}
