import { diffArrays } from "diff";

/** Lines `start` up to `end` of a text gave way to `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** Past this many differing lines a text counts as rewritten, since comparing takes quadratic time. */
const MAX_EDIT_LENGTH = 4000;

/**
 * Takes the step from `before` to `after` out of `current`. Gives nothing if the lines that it wrote were changed since.
 * Unlike a merge, it lets later lines stand right beside them, as one update of a decision follows another.
 */
export function reverseLines(before: string[], after: string[], current: string[]): string[] | undefined {
  const [back, later] = [hunksBetween(after, before), hunksBetween(after, current)];
  if (!back || !later) return undefined;
  const hasWords = (line: string): boolean => line.trim() !== "";
  const isSame = (a: Hunk, b: Hunk): boolean =>
    a.start === b.start && a.end === b.end && a.lines.join("\n") === b.lines.join("\n");
  const wanted = back.filter((hunk) => !later.some((other) => isSame(hunk, other)));
  for (const hunk of wanted) {
    // Blank lines are all alike, so a diff may have put those at the edges on either side.
    const written = after.slice(hunk.start, hunk.end);
    const start = hunk.start + Math.max(0, written.findIndex(hasWords));
    const end = hunk.start + written.findLastIndex(hasWords) + 1;
    if (later.some((other) => other.start < end && start < other.end)) return undefined;
  }

  const slots = after.map((line) => [line]);
  const hunks = [...wanted, ...later].sort((a, b) => a.end - b.end);
  for (const { start, end } of hunks) slots.fill([], start, end);
  for (const { start, lines } of hunks.toReversed()) slots[start] = [...lines, ...(slots[start] ?? [])];
  return slots.flat();
}

function hunksBetween(from: string[], to: string[]): Hunk[] | undefined {
  const parts = diffArrays(from, to, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const open = hunks.at(-1)?.end === at ? hunks.pop() : undefined;
      hunks.push({ start: open?.start ?? at, end, lines: added ? value : (open?.lines ?? []) });
    }
    at = end;
  }
  return hunks;
}
