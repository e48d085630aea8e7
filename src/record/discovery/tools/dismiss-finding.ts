import * as v from "valibot";
import { filledText } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { plural } from "../../../lib/text.ts";
import { dismissalPathOf } from "../dismissals.ts";
import { discoverHere, FINDING_ARGUMENT, requireFindings } from "../findings-here.ts";

export default defineTool({
  description: "Dismiss a finding from git's history for the whole team, so that no agent is told of it again.",
  input: v.object({
    finding: FINDING_ARGUMENT,
    reason: v.optional(filledText(2000)),
  }),
  positional: ["finding"],
  examples: ['moment --reason "We would take it back"'],
  effect: "write",
  permission: "record:write",
  localOnly: true,
  peopleOnly: true,
  async run({ finding, reason }, context) {
    const findings = requireFindings((await discoverHere(context)).findings, finding);
    const dismissed = findings.map(({ id }) => id);
    return context.transact(async (draft) => {
      for (const one of findings) {
        const text = `A finding from commit ${one.commit}, dismissed on ${context.today}.\n${reason ? `\n${reason}\n` : ""}`;
        if ((await context.store.read(dismissalPathOf(one))) === undefined) draft.write(dismissalPathOf(one), text);
      }
      draft.summary = dismissed.join(", ");
      return { dismissed, files: findings.map(dismissalPathOf) };
    });
  },
  text: ({ dismissed, files }) =>
    `Dismissed ${plural(dismissed.length, "finding")}. To take that back, delete ${files.join(" and ")} from the record.`,
});
