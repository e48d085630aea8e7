import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { DECISION_ARGUMENT, end, REASON_ARGUMENT, VERDICT_TOOL } from "../verdicts.ts";

export default defineTool({
  ...VERDICT_TOOL,
  description: "End a decision that has no successor. It stays in the record as already tried.",
  input: v.object({ decision: DECISION_ARGUMENT, reason: REASON_ARGUMENT }),
  examples: ['D7 --reason "The mobile app was shut down"'],
  run: (input, context) => end(context, input.decision, "retired", input.reason),
});
