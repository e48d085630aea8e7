import * as v from "valibot";
import { defineTool } from "../../core/tools/tool.ts";
import { end, REASON_ARGUMENT, VERDICT_TOOL } from "../decisions/verdicts.ts";
import { kindOfId } from "../memories/kinds.ts";
import { rejectEntry } from "./entry-verdicts.ts";
import { PROPOSAL_ARGUMENT } from "./proposal.ts";

export default defineTool({
  ...VERDICT_TOOL,
  description: "Turn down a proposed decision, convention or promotion. It stays in the record as already tried.",
  input: v.object({ decision: PROPOSAL_ARGUMENT, reason: REASON_ARGUMENT }),
  examples: ['D42 --reason "We cannot staff a second database"'],
  writes: ({ decision }) => ({ entries: [String(decision)] }),
  run({ decision: id, reason }, context): Promise<{ assessment: string }> {
    const kind = kindOfId(String(id));
    return kind ? rejectEntry(context, kind, String(id), reason) : end(context, id, "rejected", reason);
  },
});
