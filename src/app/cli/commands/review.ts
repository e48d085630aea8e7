import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { coverageOf, coverageText } from "../../../record/decisions/coverage.ts";
import { labelOf, padded } from "../../../record/decisions/decision.ts";
import { type DecisionSummary, LABELS } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { LABELS as ENTRY_LABELS } from "../../../record/memories/entry.ts";
import { CONVENTIONS } from "../../../record/memories/kinds.ts";
import { labelled, sourcesOf } from "../../../record/memories/sources.ts";
import { findDuplicates } from "../../../record/review/duplicates.ts";
import { findStale, type Stale } from "../../../record/review/stale.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "List the decisions that may have gone stale, and pairs that look alike. It changes nothing.",
  input: v.object({}),
  examples: ["", "--json"],
  operation: "review",
  async run(_input, context, { checkout }) {
    const decisions = await context.collection(DECISIONS);
    const active = decisions
      .find(LABELS.status("active"))
      .filter(({ isSeed }) => !isSeed)
      .reverse();
    const hasGit = checkout?.git && checkout.root.startsWith(checkout.git.root);
    if (!hasGit) context.warn("Files were not looked at: that takes a git checkout of the project.");
    const { stale = [], withUnknownBase = 0 } = hasGit ? await findStale(active, checkout, context.call.progress) : {};
    if (withUnknownBase > 0)
      context.warn(
        `This clone lacks the base_commit of ${plural(withUnknownBase, "decision")}, so changes to their files were not measured.`,
      );
    const duplicates = findDuplicates(decisions, active);
    const coverage = coverageOf(decisions);
    const conventions = labelled(await sourcesOf(context, CONVENTIONS, true), ENTRY_LABELS.inForce).map(
      ({ item }) => item,
    );
    const outdated = [...active.map((one) => ({ ...one, id: labelOf(one.number) })), ...conventions].flatMap(
      ({ id, title, path, triggers_outdated }) => (triggers_outdated ? { id, title, path } : []),
    );
    const lines = [
      `${plural(active.length, "active decision")}: ${stale.length} may be stale, and ${plural(duplicates.length, "pair looks", "pairs look")} alike.`,
      ...stale.map(staleText),
      ...duplicates.map((pair) => `- ${pair.map(named).join(" is much like ")}`),
      ...(stale.length + duplicates.length > 0
        ? [
            "Change a decision's paths with `precedent annotate-decision`, supersede it, or end it with `precedent retire`.",
          ]
        : []),
      ...(outdated.length > 0
        ? [
            "These have changed since their triggers were written. `precedent annotate-decision <id>` changes those or, alone, confirms them:",
          ]
        : []),
      ...outdated.map(({ id, title }) => `- ${id} ${quoteLine(title, 100)}`),
      coverageText({ ...coverage, outdated: 0 }),
    ];
    const json = {
      active: active.length,
      stale: stale.map(({ decision, gone, rewritten, departed }) => ({
        ...cited(decision),
        files_gone: gone,
        rewritten,
        tool_gone: departed,
      })),
      duplicates: duplicates.map((pair) => pair.map(cited)),
      triggers_outdated: outdated,
      coverage,
    };
    return { text: lines.join("\n"), json };
  },
});

function staleText({ decision, gone, rewritten, departed }: Stale): string {
  const since = decision.baseCommit?.slice(0, 7);
  return [
    `- ${named(decision)}`,
    ...(gone.length > 0 ? [`No file matches ${oneLine(gone.join(", "), 300)}.`] : []),
    ...(departed
      ? [
          `Nothing uses ${oneLine(departed.name, 100)} any more. ${oneLine(departed.path, 200)} still had it at ${departed.commit.slice(0, 7)}.`,
        ]
      : []),
    ...(rewritten
      ? [
          `${rewritten.replaced} of the ${rewritten.lines} lines in its files have been changed or removed since ${since}.`,
        ]
      : []),
  ].join("\n  ");
}

function named({ number, title }: DecisionSummary): string {
  return `${labelOf(number)} ${quoteLine(title, 100)}`;
}

function cited({ number, title, path }: DecisionSummary): object {
  return { id: `decision-${padded(number)}`, title, path };
}
