import { oneLine, withoutInvisibles } from "../../lib/text.ts";
/** Hosts cut longer replies from the end, where the note on what was left out would be. */
export const MAX_REPLY_LENGTH = 38_000;

/** Stored text on one line, in quotation marks that it cannot close. */
export function quoteLine(text: string, maxLength?: number): string {
  return `“${oneLine(text, maxLength).replace(/[“”]/g, '"')}”`;
}

/**
 * Stored text, verbatim, in a fence longer than any that it holds, so that nothing inside can close it. Past
 * `maxLength` it is cut, and `rest` says how to get what follows that offset.
 */
export function quoteBlock(text: string, cut?: { maxLength: number; rest(offset: number): string }): string {
  const length = cut && text.length > cut.maxLength ? lineBreakBefore(text, cut.maxLength) : text.length;
  // Runs are shortened so that the fence cannot be made to outgrow the text.
  const shown = withoutInvisibles(text.slice(0, length))
    .replace(/`{20,}/g, "`".repeat(19))
    .toWellFormed()
    .trimEnd();
  const fence = "`".repeat(
    (shown.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1,
  );
  const block = `${fence}\n${shown}\n${fence}`;
  return length < text.length ? `${block}\n(${text.length - length} more characters: ${cut?.rest(length)})` : block;
}

function lineBreakBefore(text: string, limit: number): number {
  const lineBreak = text.lastIndexOf("\n", limit - 1) + 1;
  return lineBreak > limit * 0.8 ? lineBreak : Math.max(0, limit);
}
