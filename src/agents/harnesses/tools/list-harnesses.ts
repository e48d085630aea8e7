import * as v from "valibot";
import { text } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { READS_HARNESSES, TARGET } from "../arguments.ts";
import { needsApproval } from "../hub/harnesses.ts";
import { harnessLine, listHarnesses } from "../hub/listing.ts";
import { approverOf } from "../published-text.ts";

export default defineHubTool({
  ...READS_HARNESSES,
  description: "List the team's harnesses: shared agents, skills, commands, hooks, styles, plugins and themes.",
  input: v.object({ target: v.optional(TARGET), owner_user_id: v.optional(text(100)) }),
  examples: ["", "--target codex"],
  async run({ target, owner_user_id: owner }, context) {
    const harnesses = await listHarnesses(context, target);
    return {
      harnesses: harnesses.filter(({ owner_user_id }) => !owner || owner_user_id === owner),
      needs_approval: await needsApproval(context),
    };
  },
  text: ({ harnesses }) =>
    harnesses
      .flatMap((harness) => [
        harnessLine(harness, harness.latest_version),
        ...harness.proposed.map(({ version }) => `  ${version} waits for ${approverOf(harness)} to approve it.`),
      ])
      .join("\n") || "No harnesses yet. `precedent harness publish` shares one.",
});
