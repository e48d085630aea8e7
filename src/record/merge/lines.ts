import { diff3Merge, diffComm } from "node-diff3";
import { outlineOf } from "../../lib/markdown.ts";

/** One thing as it was when two sides parted, and as each has it now. Where an order matters, ours comes first. */
export interface Sides<Value = string> {
  base: Value;
  ours: Value;
  theirs: Value;
}

export interface MergedText {
  /** In a conflict it holds both sides between git's markers. */
  text: string;
  conflict: boolean;
}

export function mapSides<From, To>({ base, ours, theirs }: Sides<From>, change: (value: From) => To): Sides<To> {
  return { base: change(base), ours: change(ours), theirs: change(theirs) };
}

/** The value that stands, unless each side changed it in its own way. */
export function agreed<Value>({ base, ours, theirs }: Sides<Value>): { value: Value } | undefined {
  if (ours === base) return { value: theirs };
  return theirs === base || theirs === ours ? { value: ours } : undefined;
}

/** Merges as git does. With `keepInsertions`, lines that both sides added at one place all stay. */
export function mergeLines(sides: Sides, keepInsertions = false): MergedText {
  const { base, ours, theirs } = mapSides(sides, linesOf);
  let conflict = false;
  const lines = diff3Merge(ours, base, theirs).flatMap((region) => {
    if (!region.conflict) return region.ok;
    const { a, o, b } = region.conflict;
    if (keepInsertions && o.length === 0) return [...a, ...b.filter((line) => !line.trim() || !a.includes(line))];
    conflict = true;
    return marked(a, b);
  });
  return conflict ? conflicted(lines, sides) : { text: textOf(lines), conflict };
}

/** Marks every difference between the sides, for changes that do not overlap and still must not be blended. */
export function asConflict(sides: Sides): MergedText {
  const parts = diffComm(linesOf(sides.ours), linesOf(sides.theirs));
  return conflicted(
    parts.flatMap((part) => part.common ?? marked(part.buffer1, part.buffer2)),
    sides,
  );
}

export function marked(ours: string[], theirs: string[]): string[] {
  return ["<<<<<<< ours", ...ours, "=======", ...theirs, ">>>>>>> theirs"];
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** Readers take markers inside a code fence for an example, so then the whole text is marked. */
function conflicted(lines: string[], { ours, theirs }: Sides): MergedText {
  const text = textOf(lines);
  return {
    text: outlineOf(text).hasConflict ? text : textOf(marked(linesOf(ours), linesOf(theirs))),
    conflict: true,
  };
}
