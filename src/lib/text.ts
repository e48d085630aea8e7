// Terminal escapes, and the marks that reorder text, could make stored text look like something that it is not.
// biome-ignore lint/suspicious/noControlCharactersInRegex: matching them is the purpose
const INVISIBLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: likewise
const COLOUR_CODE = /\x1b\[(?:\d{1,3}(?:;\d{1,3}){0,15})?m/g;

export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text
    .slice(0, Math.max(0, maxLength - 1))
    .replace(/[\ud800-\udbff]$/, "")
    .trimEnd()}…`;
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
