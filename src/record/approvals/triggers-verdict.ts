import * as v from "valibot";
import { described, flag, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { MAX_REQUESTS } from "../annotations/request.ts";
import { judgeTriggers } from "../annotations/verdicts.ts";
import { VERDICT_TOOL } from "../decisions/verdicts.ts";

export function triggersVerdictTool(verdict: "approved" | "rejected", description: string) {
  return defineTool({
    ...VERDICT_TOOL,
    description,
    input: v.object({
      decisions: v.optional(v.pipe(v.array(v.union([v.string(), v.number()])), v.maxLength(MAX_REQUESTS))),
      all: flag("Every one that waits"),
      revisions: v.optional(
        described(
          v.pipe(v.array(text(100)), v.maxLength(MAX_REQUESTS)),
          "From inbox: refuses any that is not among these",
        ),
      ),
    }),
    positional: ["decisions"],
    examples: ["D4 D7", "--all"],
    refersTo: ({ decisions }) => ({ decisions }),
    run: (selection, context) => judgeTriggers(context, verdict, selection),
  });
}
