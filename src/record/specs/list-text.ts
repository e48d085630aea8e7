import { MAX_REPLY_LENGTH } from "../../core/tools/quote.ts";
import { linesWithin, plural } from "../../lib/text.ts";

/** As many rows as fit in a reply, and how to get the rest. */
export function listText(rows: string[], total: number, offset: number, noun: string): string {
  const shown = linesWithin(rows, MAX_REPLY_LENGTH);
  const next = offset + shown.length;
  const rest = next < total ? [`${total - next} more: call again with offset ${next}.`] : [];
  return [`${plural(total, noun)}.`, ...shown, ...rest].join("\n");
}
