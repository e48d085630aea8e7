import { MAX_REPLY_LENGTH, quoteLine } from "../../core/tools/quote.ts";
import { linesWithin, plural } from "../../lib/text.ts";
import { addedTo, type Decision, labelOf } from "./decision.ts";
import type { DecisionSummary } from "./decisions.ts";

/** A decision as lists give it. */
export interface Row extends Pick<Decision, "number" | "title" | "date" | "status" | "confidence"> {
  type?: Decision["decisionType"];
  superseded_by?: string;
  /** It was an update, which has been approved and is now part of that decision. */
  added_to?: number;
}

export function rowFields(decision: DecisionSummary): Row {
  const { number, title, date, status, decisionType: type, confidence, supersededBy } = decision;
  const links = { superseded_by: supersededBy?.toString(), added_to: addedTo(decision) };
  return { number, title, date, status, type, confidence, ...links };
}

export function rowText({ number, status, title, date, superseded_by: successor, added_to: amended }: Row): string {
  const link = successor && `${amended === undefined ? "see" : "added to"} ${labelOf(Number(successor))}`;
  const notes = [date, link].filter(Boolean).join(", ");
  return `- ${labelOf(number)}  [${status}] ${quoteLine(title)}${notes && ` (${notes})`}`;
}

/** The rows that fit in a reply, under a line that gives the true total. */
export function rowsText(rows: string[], total: number, howToGetMore: (shown: number) => string): string {
  const shown = linesWithin(rows, MAX_REPLY_LENGTH);
  const all = plural(total, "decision");
  return [
    shown.length < total ? `${shown.length} of ${all}. ${howToGetMore(shown.length)}`.trim() : `${all}.`,
    ...shown,
  ].join("\n");
}
