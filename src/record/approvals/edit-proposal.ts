import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { formOf } from "../decisions/form-of.ts";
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
    revision: v.optional(described(text(100), "From show-decision: refuses the edit if the text has changed since")),
  }),
  examples: ['D42 --title "Queue jobs in PostgreSQL" --confidence high'],
  run: ({ decision: reference, revision, ...given }, context) =>
    judge(context, reference, "proposed", async (draft, proposal) => {
      const form = await formOf(context, proposal);
      const { revision: current, parts } = await form.read(proposal);
      checkUnchanged(revision, current);
      const wanted = proposalOf({
        ...given,
        operation: "add",
        title: given.title ?? parts.title,
        rationale: given.rationale ?? parts.rationale,
      });
      const edited = "decision" in wanted ? wanted.decision : parts;
      await form.revise(draft, proposal, { ...edited, rejected: given.rejected && edited.rejected });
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
