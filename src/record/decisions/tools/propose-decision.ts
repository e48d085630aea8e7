import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { checkNotGarbled } from "../../../core/tools/garbled-call.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { type ErrorDetails, Refusal } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { TRIGGERS } from "../../triggers/schema.ts";
import { changesIn, TRIGGER_NAMES } from "../../triggers/triggers.ts";
import { CONFIDENCES, DECISION_TYPES, REVERSIBILITIES, stemOf } from "../decision.ts";
import { hitText } from "../hit-text.ts";
import type { Proposal } from "../propose.ts";
import { hitFields, relatedDecisions } from "../related.ts";

const MIN_RATIONALE = 20;

const input = v.object({
  rationale: described(text(10_000), "What and why, as the user gave it; update appends"),
  title: v.optional(text(300)),
  operation: v.optional(v.picklist(["add", "update", "supersede"]), "add"),
  affected_decision_id: v.optional(described(v.union([v.string(), v.number()]), "To update or supersede")),
  rejected: v.optional(
    v.pipe(
      v.array(
        v.object({ alternative: v.optional(text(300)), name: v.optional(text(300)), reason: v.optional(text(5000)) }),
      ),
      v.maxLength(50),
      v.description("Options ruled out"),
    ),
  ),
  confidence: v.optional(v.picklist(CONFIDENCES)),
  decision_type: v.optional(v.picklist(DECISION_TYPES)),
  reversibility: v.optional(v.picklist(REVERSIBILITIES)),
  ...TRIGGERS.entries,
  resolves_questions: v.optional(v.pipe(v.array(v.string()), v.maxLength(100), v.description("Ids such as Q7"))),
});

type Input = v.InferOutput<typeof input>;

export default defineTool({
  description: "Record, extend or supersede a decision, once the user has approved its whole draft.",
  input,
  positional: ["rationale"],
  examples: [
    `"One database is enough at our volume." --title "Queue jobs in PostgreSQL" --rejected '[{"alternative":"Kafka","reason":"A cluster to run"}]'`,
    '"It held up under the spring peak." --operation update --affected-decision-id D4',
  ],
  effect: "write",
  permission: "record:write",
  repliesWithJson: true,
  refersTo: (given) => ({ decisions: [given.affected_decision_id], questions: given.resolves_questions }),
  async run(given, context) {
    const proposal = proposalOf(given);
    const similar =
      proposal.operation === "update" ? [] : await relatedDecisions(context, `${given.title}\n${given.rationale}`);
    const { propose } = await import("../propose.ts");
    const recorded = await propose(context, proposal).catch((error: unknown) => {
      if (!(error instanceof Refusal) || !["duplicate", "unknown_question"].includes(error.code)) throw error;
      throw refusal(error.code === "duplicate" ? 1 : 0, error.code, error.message, error);
    });
    const alike = similar.filter(({ strong, decision }) => strong && decision.number !== recorded.target).slice(0, 3);
    return {
      status: recorded.inForce ? "confirmed" : "proposed",
      tier: 2,
      operation: given.operation,
      assessment: recorded.assessment,
      decision_id: stemOf(recorded.path),
      similar_decisions: unlessEmpty(alike.map(hitFields)),
      resolved_questions: unlessEmpty(recorded.resolution?.resolved),
      relocated_ids: unlessEmpty(recorded.resolution?.relocated),
      skipped_prose_ids: unlessEmpty(recorded.resolution?.keptInPlace),
    };
  },
  text: ({ assessment, similar_decisions: similar }) =>
    [assessment, ...(similar ? ["Check that it does not contradict these:", ...similar.map(hitText)] : [])].join("\n"),
});

export function proposalOf(given: Input): Proposal {
  const { operation, rationale, title, confidence, reversibility, resolves_questions: resolves } = given;
  const rejected = (given.rejected ?? []).map(({ alternative, name, reason }) => ({
    name: oneLine(alternative || name || ""),
    reason: reason?.trim() ?? "",
  }));
  checkNotGarbled({ title, rationale, rejected: rejected.map(({ name, reason }) => name + reason).join("\n") });
  const target = String(given.affected_decision_id ?? "");
  if (operation === "add" && target) {
    throw new Refusal("invalid_argument", "affected_decision_id was given with operation `add`.", {
      guidance: "Set operation to `update` or `supersede`, or leave the id out.",
    });
  }
  if (operation !== "add" && !target)
    throw new Refusal("invalid_argument", `Operation \`${operation}\` needs affected_decision_id.`);
  if (rationale.trim().length < MIN_RATIONALE)
    throw refusal(1, "short_rationale", `The rationale needs at least ${MIN_RATIONALE} characters.`);

  if (operation === "update") {
    const fixed = (
      ["title", "rejected", ...TRIGGER_NAMES, "decision_type", "reversibility", "confidence"] as const
    ).filter((key) => given[key]?.length);
    if (fixed.length === 0) return { operation, target, text: rationale, resolves };
    throw refusal(
      0,
      "update_changes_fields",
      `An update only adds to the rationale, so it cannot set ${fixed.join(", ")}.`,
      { guidance: "Use operation `supersede` to change those, or `precedent annotate-decision` for triggers alone." },
    );
  }
  if (!title || !oneLine(title)) throw refusal(1, "missing_title", "A new decision needs a title.");
  const incomplete = rejected.findIndex(({ name, reason }) => !name || !reason);
  if (incomplete >= 0)
    throw refusal(
      1,
      "incomplete_alternative",
      `Rejected alternative ${incomplete + 1} needs both \`alternative\` and \`reason\`.`,
    );
  const decision = {
    title,
    rationale,
    rejected,
    confidence,
    reversibility,
    triggers: changesIn(given),
    decisionType: given.decision_type,
    source: "mcp" as const,
  };
  return { operation, target, decision, resolves };
}

function refusal(tier: 0 | 1, code: string, message: string, { guidance, fields }: ErrorDetails = {}): Refusal {
  return new Refusal(code, message, {
    guidance,
    fields: { ...fields, tier, operation: "reject", assessment: message },
  });
}

function unlessEmpty<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}
