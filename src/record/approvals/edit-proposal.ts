import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { formOf } from "../decisions/form-of.ts";
import { requireActive, titleOfUpdate } from "../decisions/propose.ts";
import proposeDecision, { proposalOf } from "../decisions/tools/propose-decision.ts";
import { checkUnchanged, DECISION_ARGUMENT, judge, VERDICT_TOOL } from "../decisions/verdicts.ts";
import { TRIGGERS } from "../triggers/schema.ts";
import { applied, changesIn, hasTriggers } from "../triggers/triggers.ts";

const { title, rejected, confidence, decision_type, reversibility } = proposeDecision.input.entries;

export default defineTool({
  ...VERDICT_TOOL,
  description: "Change a proposed decision before approving it. What is left out stays as it is.",
  input: v.object({
    decision: DECISION_ARGUMENT,
    // A proposal that was imported may be longer than one that an agent can make.
    rationale: v.optional(text(200_000)),
    ...{ title, rejected, confidence, decision_type, reversibility, ...TRIGGERS.entries },
    unset: v.optional(described(v.array(v.picklist(["decision_type", "reversibility"])), "Fields to clear")),
    affected_decision_id: v.optional(
      described(v.union([v.string(), v.number()]), "Another decision to supersede or update, or `none`"),
    ),
    revision: v.optional(described(text(100), "From show-decision: refuses the edit if the text has changed since")),
  }),
  examples: ['D42 --title "Queue jobs in PostgreSQL" --confidence high', "D42 --affected-decision-id D41"],
  refersTo: ({ decision, affected_decision_id: target }) => ({
    decisions: [decision, isNone(target) ? undefined : target],
  }),
  run: ({ decision: reference, revision, affected_decision_id: affected, unset, ...given }, context) =>
    judge(context, reference, "proposed", async (draft, proposal, decisions) => {
      const form = await formOf(context, proposal);
      const { revision: current, parts } = await form.read(proposal);
      checkUnchanged(revision, current);
      if (affected !== undefined) {
        const target = isNone(affected) ? undefined : requireActive(decisions, affected);
        if (proposal.amends !== undefined) {
          if (!target) throw new Refusal("invalid_argument", "An update needs a decision to be added to.");
          given.title ??= oneLine(titleOfUpdate(target), 300);
        }
        await form.retarget(draft, proposal, target);
      }
      const wanted = proposalOf({
        ...given,
        operation: "add",
        title: given.title ?? parts.title,
        rationale: given.rationale ?? parts.rationale,
      });
      const edited = "decision" in wanted ? wanted.decision : parts;
      await form.revise(draft, proposal, { ...edited, rejected: given.rejected && edited.rejected, unset });
      const changes = changesIn(given);
      if (hasTriggers(changes)) {
        await form.annotate(draft, proposal, (old, writtenFor) => ({
          ...old,
          triggers: applied(old.triggers, changes),
          writtenFor,
        }));
      }
      return "is edited";
    }),
});

function isNone(target: string | number | undefined): boolean {
  return String(target).trim().toLowerCase() === "none";
}
