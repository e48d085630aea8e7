import * as v from "valibot";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { searcherOf } from "../../../core/tools/search.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { oneLine } from "../../../lib/text.ts";
import { outdatedText, triggerLines } from "../../triggers/text.ts";
import type { TriggerChanges } from "../../triggers/triggers.ts";
import { type Decision, labelOf } from "../decision.ts";
import {
  type DecisionSummary,
  type Decisions,
  decisionNumbered,
  holdersIn,
  LABELS,
  latestOf,
  requireDecision,
} from "../decisions.ts";
import { fileLinksIn } from "../file-links.ts";
import { formOf } from "../form-of.ts";
import { DECISIONS } from "../kind.ts";
import { numbersOf, successorOf } from "../links.ts";
import { hitFields, hitsFor } from "../related.ts";
import { rowFields, rowText } from "../rows.ts";
import { DECISION_ARGUMENT } from "../verdicts.ts";

const QUERY_LENGTH = 2000;
const MAX_WEAK_RANK = 3;

export default defineTool({
  description: "Show a decision in its parts, with its lineage, its citations and the decisions related to it.",
  input: v.object({ decision: DECISION_ARGUMENT }),
  positional: ["decision"],
  examples: ["D42"],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  async run({ decision: reference }, context) {
    const decisions = await context.collection(DECISIONS);
    const summary = requireDecision(decisions, reference);
    const { path, number, cites = [] } = summary;
    const { text, revision, parts: decision } = await (await formOf(context, summary)).read(summary);
    const searcher = await searcherOf(context, decisions, EMBEDDING_BUDGETS.asked);
    const query = `${decision.title}\n${decision.rationale.slice(0, QUERY_LENGTH)}`;
    const hits = hitsFor(decisions, searcher, query, { withoutLabel: LABELS.number(number) });
    return {
      decision: { ...decision, path },
      triggers: summary.triggers,
      triggers_outdated: summary.triggers_outdated,
      proposed_triggers: summary.proposedTriggers,
      revision,
      links: fileLinksIn(decisions, summary, text),
      lineage: lineageOf(decisions, summary).map(rowFields),
      cites: cites.flatMap((cited) => decisionNumbered(decisions, cited) ?? []).map(rowFields),
      cited_by: decisions.find(LABELS.cites(number)).map(rowFields),
      related: hits
        .filter((hit, rank) => hit.decision.number !== number && (hit.strong || rank < MAX_WEAK_RANK))
        .map(hitFields),
    };
  },
  text({ decision, revision, lineage, cites, cited_by: citedBy, related, ...shown }) {
    const section = (name: string, lines: string[]): string[] => (lines.length > 0 ? [`${name}:`, ...lines] : []);
    const { number, status, author, preface, rationale, rejected, appendix, files, path } = decision;
    const options = rejected.map(({ name, reason }) => `Rejected: ${name}\n${reason ?? ""}`.trim());
    const words = [preface, rationale, ...options, appendix].filter(Boolean).join("\n\n");
    const verdict = `precedent approve ${labelOf(number)} --revision ${revision}`;
    return [
      `${rowText(decision)}${author ? ` by ${quoteLine(author, 60)}` : ""}`,
      quoteBlock(words, { maxLength: MAX_REPLY_LENGTH, rest: () => `the whole text is in ${oneLine(path)}` }),
      ...section(
        "Governs",
        files.map((glob) => `- ${oneLine(glob)}`),
      ),
      ...section("Triggers", listed({ ...shown.triggers, files_affected: undefined })),
      ...(shown.triggers_outdated ? [outdatedText(labelOf(number))] : []),
      ...section("Proposed triggers", listed(shown.proposed_triggers?.changes ?? {})),
      ...section("Lineage", lineage.map(rowText)),
      ...section("Cites", cites.map(rowText)),
      ...section("Cited by", citedBy.map(rowText)),
      ...section(
        "Related",
        related.map(({ id, status, title }) => `- ${id.replace("decision-", "D")}  [${status}] ${quoteLine(title)}`),
      ),
      ...(status === "proposed"
        ? [`\`${verdict}\` ${effectOf(decision)}. There are also \`edit-proposal\` and \`reject\`.`]
        : []),
    ].join("\n");
  },
});

function listed(triggers: TriggerChanges): string[] {
  return triggerLines(triggers).map((line) => `- ${line}`);
}

function effectOf({ amends, supersedes }: Pick<Decision, "amends" | "supersedes">): string {
  if (amends !== undefined) return `adds this to ${labelOf(amends)}`;
  return `puts it in force${supersedes === undefined ? "" : ` in place of ${labelOf(supersedes)}`}`;
}

/** Its whole thread of supersessions, newest first, or nothing if it has none. */
function lineageOf(decisions: Decisions, decision: DecisionSummary): DecisionSummary[] {
  const newest = latestOf(decisions, decision) ?? decision;
  const thread = new Map([[newest.path, newest]]);
  for (const later of thread.values()) {
    for (const earlier of numbersOf(later).flatMap((number) => decisions.find(LABELS.supersededBy(number))))
      if (successorOf(holdersIn(decisions), earlier)?.path === later.path) thread.set(earlier.path, earlier);
  }
  return thread.size > 1 ? [...thread.values()] : [];
}
