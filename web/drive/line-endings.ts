import { diffArrays } from "diff";

const MAX_DIFF_MS = 500;

/** A text field turns every line end into LF. This gives each line that is kept or rewritten its own back, and new ones the commonest. */
export function withLineEndingsOf(original: string, typed: string): string {
  const endings = original.match(/\r\n?|\n/g) ?? [];
  const countOf = (wanted: string): number => endings.filter((ending) => ending === wanted).length;
  const [usual = "\n"] = [...new Set(endings)].sort((one, other) => countOf(other) - countOf(one));
  const lines = typed.split("\n");
  const changes = diffArrays(original.split(/\r\n?|\n/), lines, { timeout: MAX_DIFF_MS });
  if (!changes) return lines.join(usual);
  const chosen: string[] = [];
  let old = 0;
  let replaced: string[] = [];
  for (const { added, removed, count } of changes) {
    const own = added ? replaced : endings.slice(old, old + count);
    for (let line = 0; line < count && !removed; line++) chosen.push(own[line] ?? usual);
    replaced = removed ? own : [];
    if (!added) old += count;
  }
  return lines.map((line, place) => (place === lines.length - 1 ? line : line + chosen[place])).join("");
}
