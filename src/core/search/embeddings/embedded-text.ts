import { fencedLines } from "../../../lib/markdown.ts";
import type { SearchDocument } from "../impacts.ts";

/** More than the model reads. */
const MAX_BODY_CHARACTERS = 1000;
const MAX_KEY_CHARACTERS = 160;
const SCANNED_CHARACTERS = 20_000;
/** Shorter lines are mostly labels, names and dates. */
const MIN_PROSE_CHARACTERS = 36;
const MAX_PHRASES = 12;

/** The mean of a document's text and its phrases, at length 1. */
export function vectorOf(document: SearchDocument, embed: (text: string) => Float32Array): Float32Array {
  const sum = embed(embeddedTextOf(document)).slice();
  for (const phrase of document.phrases?.slice(0, MAX_PHRASES) ?? []) {
    embed(phrase).forEach((value, at) => {
      sum[at] = (sum[at] as number) + value;
    });
  }
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** What the model is shown of a document. It reads only about a hundred words, so none go to markup or metadata. */
export function embeddedTextOf({ title, keys, body }: SearchDocument): string {
  const scanned = body.slice(0, SCANNED_CHARACTERS).split("\n");
  // At any indentation, since code in a list item is no prose either.
  const isFenced = fencedLines(scanned.map((line) => line.trimStart()));
  const lines = scanned
    .filter((_, at) => !isFenced[at])
    .join("\n")
    .replace(/<!--[\s\S]*?(?:-->|$)|https?:\/\/\S+/g, " ")
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .map((line) => line.replace(/[*_`[\]()|\s]+/g, " ").trim());
  const prose = lines.filter((line) => line.length >= MIN_PROSE_CHARACTERS);
  const text = (prose.length > 0 ? prose : lines).join(" ").slice(0, MAX_BODY_CHARACTERS);
  return `${title}. ${keys.join(", ").slice(0, MAX_KEY_CHARACTERS)} ${text}`;
}
