import { quoteLine } from "../../core/tools/quote.ts";
import { labelOf } from "./decision.ts";
import type { Standing } from "./questions.ts";

export function questionLine({ id, text, status, resolved_by: answer, note }: Standing, isWeak = false): string {
  const outcome = answer === undefined ? note && quoteLine(note, 300) : `see ${labelOf(answer)}`;
  return `- ${status} question ${id}${isWeak ? " [weak]" : ""} ${quoteLine(text, 300)}${outcome ? ` (${outcome})` : ""}`;
}
