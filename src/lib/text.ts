// Terminal escapes, and the marks that reorder text, could make stored text look like something that it is not.
// biome-ignore lint/suspicious/noControlCharactersInRegex: matching them is the purpose
const INVISIBLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: likewise
const COLOUR_CODE = /\x1b\[(?:\d{1,3}(?:;\d{1,3}){0,15})?m/g;

/** At most `maxLength` characters, with an ellipsis where it was cut. It never splits a character. */
export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text
    .slice(0, Math.max(0, maxLength - 1))
    .replace(/[\ud800-\udbff]$/, "")
    .trimEnd()}…`;
}

/** As `clip`, but between words if that keeps more than `leastShare` of the length. */
export function clipBetweenWords(text: string, maxLength: number, leastShare: number): string {
  if (text.length <= maxLength) return text;
  const gap = text.lastIndexOf(" ", maxLength - 1);
  return clip(text, gap > maxLength * leastShare ? gap + 1 : maxLength);
}

/** Stored text that cannot start a line of its own. */
export function oneLine(text: string, maxLength = Number.POSITIVE_INFINITY): string {
  return clip(text.replace(COLOUR_CODE, "").replace(/\s+/g, " ").replace(INVISIBLE, "").trim(), maxLength);
}

/** As many whole lines as fit, from the first. */
export function linesWithin(lines: Iterable<string>, maxLength: number): string[] {
  const kept: string[] = [];
  let length = 0;
  for (const line of lines) {
    length += line.length + 1;
    if (length > maxLength) break;
    kept.push(line);
  }
  return kept;
}

/** The lines that are shown of `total`, then one that counts the rest and may say how to get them. */
export function withRest(shown: string[], total: number, line = (rest: string): string => rest): string[] {
  return total > shown.length ? [...shown, line(`and ${total - shown.length} more`)] : shown;
}

/** "a, b and 3 more". `total` is for items that were cut before they came here. */
export function someOf(items: string[], most: number, total = items.length): string {
  const shown = items.slice(0, most);
  return [shown.join(", "), ...withRest(shown, total).slice(shown.length)].join(" ");
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Text from another machine, with its lines kept, that cannot steer a terminal. */
export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, "");
}

/** For a person who must see every character: those that could hide or reorder text become escapes. */
export function withInvisiblesSpelt(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}
