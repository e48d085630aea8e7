import { clipBetweenWords } from "../../../lib/text.ts";
import type { Part } from "./outline.ts";

/** Cuts text at the end of a sentence where it can, else between words. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const sentenceEnd = text.slice(0, limit - 1).lastIndexOf(". ");
  return sentenceEnd > limit / 2 ? text.slice(0, sentenceEnd + 1) : clipBetweenWords(text, limit, 0.5);
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.) (?=\P{Ll})|(?<=。) ?(?=.)/u);
}

/** Paragraphs and bullets as one paragraph. */
export function runTogether(texts: string[]): string {
  return texts
    .filter(Boolean)
    .map((text) => (/(?:[.!?:;,…。]["”)]?|because)$/.test(text) ? text : `${text}.`))
    .join(" ");
}

export function isProse({ kind, text }: Part): boolean {
  return kind !== "heading" && kind !== "row" && text !== "";
}
