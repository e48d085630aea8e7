import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { checkNotGarbled } from "../../../core/tools/garbled-call.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { oneLine } from "../../../lib/text.ts";
import { stemOf } from "../../decisions/decision.ts";
import { hitText } from "../../decisions/hit-text.ts";
import { hitFields, relatedDecisions } from "../../decisions/related.ts";
import { TAGS } from "../arguments.ts";
import { cleanTags } from "../entry.ts";

const PART = filledText(10_000);

export default defineTool({
  description:
    "Record a decision from its options; those not chosen become rejected alternatives. Get the user's approval first.",
  input: v.object({
    title: filledText(300),
    context: described(PART, "The problem"),
    options_considered: v.pipe(
      v.array(filledText(2000)),
      v.minLength(1),
      v.maxLength(50),
      v.description('Each as "Name" or "Name: why not"'),
    ),
    decision: described(PART, "What was chosen, naming the option"),
    rationale: PART,
    consequences: v.optional(text(10_000)),
    tags: v.optional(TAGS),
  }),
  positional: ["title"],
  examples: [
    '"Queue jobs in PostgreSQL" --context "Emails block requests" --options-considered PostgreSQL --options-considered "Kafka: a cluster to run" --decision "Use PostgreSQL" --rationale "One database is enough at our volume"',
  ],
  effect: "write",
  permission: "record:write",
  refersTo: () => ({ decisions: [] }),
  async run(input, context) {
    const { title, decision, options_considered: options } = input;
    checkNotGarbled({
      title,
      decision,
      context: input.context,
      rationale: input.rationale,
      consequences: input.consequences,
    });
    const rejected = (await import("../options.ts")).unchosenOptions(options, input);
    const parts = {
      Why: input.rationale,
      Context: input.context,
      "Options considered": options.map((option) => oneLine(option)).join("; "),
      Consequences: input.consequences,
      Tags: cleanTags(input.tags ?? []).join(", "),
    };
    const sections = Object.entries(parts).flatMap(([name, part]) =>
      part?.trim() ? `**${name}:** ${part.trim()}` : [],
    );
    const similar = await relatedDecisions(context, `${title}\n${decision}`);
    const { propose } = await import("../../decisions/propose.ts");
    const rationale = [decision.trim(), ...sections].join("\n\n");
    const { inForce, path, assessment } = await propose(context, {
      operation: "add",
      decision: { title, rationale, rejected, source: "mcp" },
    });
    return {
      status: inForce ? "confirmed" : "proposed",
      decision_id: stemOf(path),
      assessment,
      rejected: rejected.map(({ name }) => name),
      similar_decisions: similar
        .filter(({ strong }) => strong)
        .slice(0, 3)
        .map(hitFields),
    };
  },
  text: ({ assessment, rejected, similar_decisions: similar }) =>
    [
      assessment,
      ...(rejected.length > 0 ? [`Rejected: ${rejected.map((name) => quoteLine(name, 80)).join(", ")}`] : []),
      ...(similar.length > 0 ? ["Check that it does not contradict these:", ...similar.map(hitText)] : []),
    ].join("\n"),
});
