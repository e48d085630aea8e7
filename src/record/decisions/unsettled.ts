import { someOf } from "../../lib/text.ts";
import { labelOf } from "./decision.ts";
import { cautionFor, type Decisions, LABELS } from "./decisions.ts";

const MAX_NAMED = 3;

/** What a merge has left unsettled anywhere among the decisions, in a few sentences. Empty if nothing. */
export function unsettledText(decisions: Decisions): string {
  const shared = repeated(decisions, LABELS.number);
  const rivalries = repeated(decisions, LABELS.supersedes)
    .filter((number) => !shared.includes(number))
    .flatMap((number) => decisions.find(LABELS.number(number)).flatMap((old) => cautionFor(decisions, old) ?? []));
  const numbers = someOf(shared.map(labelOf), MAX_NAMED);
  return [
    ...(shared.length > 0 ? [`Several decisions have the number ${numbers} until \`precedent repair\` is run.`] : []),
    ...rivalries.slice(0, MAX_NAMED),
  ].join(" ");
}

/** The numbers that more than one decision has in this kind of label. */
function repeated(decisions: Decisions, labelFor: (number: number) => string): number[] {
  const prefix = labelFor(0).slice(0, -1);
  return decisions.sharedLabels(prefix).map((label) => Number(label.slice(prefix.length)));
}
