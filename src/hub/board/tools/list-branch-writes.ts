import * as v from "valibot";
import { text } from "../../../core/tools/arguments.ts";
import { plural } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { visibleProjectIds } from "../../data/projects.ts";
import { READS } from "../arguments.ts";
import type { BRANCH_TOOLS } from "../branch-writes.ts";

export default defineHubTool({
  ...READS,
  supervisorOnly: true,
  description: "For a supervisor: list what a run's model proposed for a record in git, to write to the run's branch.",
  input: v.object({ run_id: text(40) }),
  examples: ["--run-id 01JH8Z3V5T9QW2K4M6N7P8R0SX"],
  async run({ run_id: id }, { database, actor, member }) {
    const own = database.selectFrom("runs").select("id").where("id", "=", id).where("member_id", "=", member.id);
    const rows = await database
      .selectFrom("branch_writes")
      .select(["tool", "input"])
      .where("run_id", "in", own)
      .where("project_id", "in", visibleProjectIds(database, actor))
      .orderBy("id")
      .execute();
    return {
      writes: rows.map(({ tool, input }) => ({
        tool: tool as (typeof BRANCH_TOOLS)[number],
        input: JSON.parse(input) as Record<string, unknown>,
      })),
    };
  },
  text: ({ writes }) => `${plural(writes.length, "write")} for its branch.`,
});
