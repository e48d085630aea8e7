import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { approve, VERDICT_TOOL } from "../decisions/verdicts.ts";
import { kindOfId } from "../memories/kinds.ts";
import { approveEntry } from "./entry-verdicts.ts";
import { PROPOSAL_ARGUMENT } from "./proposal.ts";

export default defineTool({
  ...VERDICT_TOOL,
  description: "Put a proposed decision, convention or promotion in force. `inbox` shows what waits.",
  input: v.object({
    decision: PROPOSAL_ARGUMENT,
    revision: v.optional(
      described(text(100), "From show-decision, or an entry's revision_count: refuses if the text has changed since"),
    ),
  }),
  examples: ["D42", "con-7k3x9q2ab1"],
  writes: ({ decision }) => ({ entries: [String(decision)] }),
  run({ decision: id, revision }, context): Promise<{ assessment: string }> {
    const kind = kindOfId(String(id));
    return kind ? approveEntry(context, kind, String(id), revision) : approve(context, id, revision);
  },
});
