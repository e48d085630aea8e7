import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { editFrontMatter } from "../../lib/front-matter.ts";
import { shortHash } from "../../lib/hash.ts";
import { textDigestOf } from "../decisions/indexing.ts";
import { parseDecision } from "../decisions/parse.ts";
import { editDecision } from "../decisions/propose.ts";
import proposeDecision, { proposalOf } from "../decisions/tools/propose-decision.ts";
import { checkUnchanged, DECISION_ARGUMENT, judge, VERDICT_TOOL } from "../decisions/verdicts.ts";
import { withContent } from "../decisions/write.ts";
import { withAnnotation } from "../triggers/annotation.ts";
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
      await editDecision(context, draft, proposal, (file) => {
        checkUnchanged(revision, shortHash(file));
        const current = parseDecision(proposal.path, file);
        const wanted = proposalOf({
          ...given,
          operation: "add",
          title: given.title ?? current.title,
          rationale: given.rationale ?? current.rationale,
        });
        const edited = "decision" in wanted ? wanted.decision : current;
        const fields = Object.entries({
          confidence: edited.confidence,
          decision_type: edited.decisionType,
          reversibility: edited.reversibility,
        }).filter(([, value]) => value !== undefined);
        const rewritten = withContent(editFrontMatter(file, Object.fromEntries(fields)), {
          ...edited,
          number: current.number,
          rejected: (given.rejected && edited.rejected) ?? current.rejected,
        });
        const changes = changesIn(given);
        if (!hasTriggers(changes)) return rewritten;
        const writtenFor = textDigestOf(parseDecision(proposal.path, rewritten));
        return withAnnotation(rewritten, (old) => ({ ...old, triggers: applied(old.triggers, changes), writtenFor }));
      });
      return "is edited";
    }),
});
