import { LANGUAGES, type Language, type Words } from "./languages.ts";

const UMLAUTS: Record<string, string> = { ä: "|ae", ö: "|oe", ü: "|ue" };
const LATIN = "[a-zà-öø-ÿ]";
/** No place inside a word. Unlike `\b`, it knows accents, and scripts that put no spaces between words. */
const EDGE = `(?:(?<!${LATIN})|(?!${LATIN}))`;

/** A pattern for an entry of the table in any of these languages, with or without its accents. */
export function inAny(entry: (language: Language) => string, languages = Object.values(LANGUAGES)): string {
  const pattern = languages.map(entry).join("|");
  return `(?:${pattern.replace(/[à-öø-ÿ]/g, (letter) => `(?:${letter}|${letter.normalize("NFD")[0]}${UMLAUTS[letter] ?? ""})`)})`;
}

/** A pattern for whole words of these kinds, in any language. */
export function word(...kinds: (keyof Words)[]): string {
  return whole(inAny(({ words }) => kinds.map((kind) => words[kind]).join("|")));
}

/** The same for "superseded by" or "supersedes". Where the other decision's name stands inside it, a group has that. */
export function verb(kind: "supersededBy" | "supersedes"): string {
  return word(kind).replaceAll("$1", String.raw` ?((?:adr\W?)?\d[\d_]*(?: ?[(（「《][^)）」》]{0,80}[)）」》])?) ?`);
}

function whole(pattern: string): string {
  return `${EDGE}${pattern}${EDGE}`;
}

/** Anything but a letter. Spelled out, since a class by Unicode property is slow to compile when case is ignored. */
export const NO_LETTER = "[^a-zà-öø-ɏͰ-ӿぁ-ヺー㐀-鿿가-힣]";

/** A regular expression that ignores case, from a template in which backslashes stand as typed. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts), "i");
}
