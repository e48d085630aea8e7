import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { plural } from "../../lib/text.ts";
import { labelOf } from "../decisions/decision.ts";
import { type DecisionSummary, LABELS } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { type Convention, LABELS as ENTRY_LABELS } from "../memories/entry.ts";
import { CONVENTIONS } from "../memories/kinds.ts";
import { countOf, labelled, sourcesOf, type View, viewOf } from "../memories/sources.ts";
import { conventionText } from "../memories/text.ts";
import { listSection, type Section } from "./budget.ts";

/** Hardly a line is shorter, so a budget tells how many rules are worth fetching. */
const SHORTEST_LINE = 24;
const MAX_RULE = 400;

/**
 * Every rule in force, a line each: the conventions, weightiest first, then the decisions, newest first. One that stands
 * word for word in `known`, the block of AGENTS.md that the model has read, is only counted.
 */
export async function rulesSection(context: ToolContext, budget: number, known: string): Promise<Section> {
  const most = Math.ceil((budget + known.length) / SHORTEST_LINE);
  const sources = await sourcesOf(context, CONVENTIONS);
  const allDecisions = await context.collection(DECISIONS);
  const whole = (convention: View<Convention>): string => conventionText(convention, budget >> 2);
  const fetched = {
    conventions: labelled(sources, ENTRY_LABELS.briefed(), most).map(viewOf),
    decisions: allDecisions.find(LABELS.status("active"), most),
  };
  const conventions = fetched.conventions.filter((one) => one.triggers.rule || !known.includes(whole(one)));
  const decisions = fetched.decisions.filter((one) => one.triggers.rule || !known.includes(summaryLine(one)));
  const knownConventions = fetched.conventions.length - conventions.length;
  const knownDecisions = fetched.decisions.length - decisions.length;
  const conventionCount = countOf(sources, ENTRY_LABELS.briefed()) - knownConventions;
  const total = conventionCount + allDecisions.count(LABELS.status("active")) - knownDecisions;
  const knownCount = knownConventions + knownDecisions;

  const entries = [
    ...conventions.map(({ id, title, triggers }) => ruleLine(id, triggers.rule ?? title)),
    ...decisions.map(({ number, title, triggers }) => ruleLine(labelOf(number), triggers.rule ?? title)),
  ];
  return listSection({
    heading: `## Rules in Force${knownCount > 0 ? `, besides ${knownCount} in AGENTS.md` : ""}`,
    priority: 0,
    entries,
    // Until a convention has a rule, only its whole text says what to do.
    fuller: conventions.map((one, index) => (one.triggers.rule ? (entries[index] ?? "") : whole(one))),
    total,
    more(shown) {
      const conventionsLeft = Math.max(0, conventionCount - shown);
      const decisionsLeft = total - shown - conventionsLeft;
      return [
        ...(conventionsLeft > 0 ? [`${plural(conventionsLeft, "convention")} in \`precedent list-conventions\``] : []),
        ...(decisionsLeft > 0 ? [`the oldest ${plural(decisionsLeft, "decision")} in list_decisions`] : []),
      ].join(", ");
    },
  });
}

/** A decision as a briefing, and so AGENTS.md, lists it. */
export function summaryLine({ number, title, date }: DecisionSummary): string {
  return `- D${number} — ${title}${date ? ` (${date})` : ""}`;
}

function ruleLine(id: string, rule: string): string {
  return `- ${id} ${quoteLine(rule, MAX_RULE)}`;
}
