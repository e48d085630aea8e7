import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { stemOf } from "../../decisions/decision.ts";
import { propose } from "../../decisions/propose.ts";
import { TRIGGERS } from "../../triggers/schema.ts";
import { changesIn } from "../../triggers/triggers.ts";
import { decisionFrom } from "../as-decision.ts";
import { discoverHere, FINDING_ARGUMENT, requireFindings } from "../findings-here.ts";

export default defineTool({
  description: "Turn a finding from git's history into a decision, once the user agrees. Its commit is the source.",
  input: v.object({
    finding: FINDING_ARGUMENT,
    reason: v.optional(
      described(filledText(5000), "As the user or the pull request gave it. By default, the commit's words"),
    ),
    title: v.optional(filledText(300)),
    ...TRIGGERS.entries,
  }),
  positional: ["finding"],
  examples: ["moment", '4c1f09ab --reason "It was a third of the bundle"'],
  effect: "write",
  permission: "record:write",
  localOnly: true,
  async run(given, context) {
    const drafted = decisionFrom(requireFindings((await discoverHere(context)).findings, given.finding), given.reason);
    const decision = {
      ...drafted,
      title: given.title ?? drafted.title,
      triggers: { ...drafted.triggers, ...changesIn(given) },
    };
    const { inForce, path, assessment } = await propose(context, { operation: "add", decision });
    return { status: inForce ? "confirmed" : "proposed", decision_id: stemOf(path), title: decision.title, assessment };
  },
  text: ({ assessment }) => assessment,
});
