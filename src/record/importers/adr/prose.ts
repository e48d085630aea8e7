import type { Part } from "./outline.ts";

/** Cuts text at the end of a sentence where it can, else between words. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit - 1).toWellFormed();
  const sentenceEnd = head.lastIndexOf(". ");
  if (sentenceEnd > limit / 2) return head.slice(0, sentenceEnd + 1);
  const wordEnd = head.lastIndexOf(" ");
  return `${wordEnd > limit / 2 ? head.slice(0, wordEnd) : head}…`;
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.) (?=\P{Ll})/u);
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
