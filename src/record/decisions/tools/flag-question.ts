import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { ask, type Flagged, flaggedText, resolve } from "../ask.ts";

export default defineTool({
  description: "Record an open question, or resolve some.",
  input: v.object({
    question: v.optional(text(2000)),
    context: v.optional(text(5000)),
    resolved_by: v.optional(described(v.union([v.string(), v.number()]), "The decision that answers targets")),
    targets: v.optional(v.pipe(v.array(v.string()), v.maxLength(100), v.description("Ids such as Q7"))),
  }),
  positional: ["question"],
  examples: [
    '"Do we need a second region?" --context "A customer asked about failover"',
    "--resolved-by D12 --targets Q3",
  ],
  effect: "write",
  permission: "record:write",
  refersTo: (given) => ({ decisions: [given.resolved_by], questions: given.targets }),
  run({ question = "", context: why = "", resolved_by: resolver = "", targets = [] }, context): Promise<Flagged> {
    if ((question.trim() === "") === (resolver === ""))
      throw new Refusal("invalid_argument", "Give either `question` or `resolved_by`.");
    return resolver === "" ? ask(context, question, why, targets) : resolve(context, resolver, targets);
  },
  text: flaggedText,
});
