import { MAX_REPLY_LENGTH, quoteLine } from "../../core/tools/quote.ts";
import { linesWithin, plural } from "../../lib/text.ts";
import { type Decision, labelOf } from "./decision.ts";
import type { DecisionSummary } from "./decisions.ts";

/** A decision as lists give it. */
export interface Row extends Pick<Decision, "number" | "title" | "date" | "status" | "confidence"> {
  type?: Decision["decisionType"];
  superseded_by?: string;
}

export function rowFields({
  number,
  title,
  date,
  status,
  decisionType,
  confidence,
  supersededBy,
}: DecisionSummary): Row {
  return { number, title, date, status, type: decisionType, confidence, superseded_by: supersededBy?.toString() };
}

export function rowText({ number, status, title, date, superseded_by: successor }: Row): string {
  const notes = [date, successor && `see ${labelOf(Number(successor))}`].filter(Boolean).join(", ");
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
