import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH } from "../../../core/tools/quote.ts";
import { linesWithin } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS_MAPS } from "../arguments.ts";
import { mapLine } from "../mindmap.ts";

export default defineHubTool({
  ...READS_MAPS,
  description: "List the project's mind maps, the one changed last first.",
  input: v.object({ deleted: flag("Those that were deleted instead") }),
  examples: ["", "--deleted"],
  async run({ deleted }, context) {
    const maps = await context.database
      .selectFrom("mindmaps")
      .leftJoin("members", "members.id", "author_id")
      .select(["mindmaps.id", "mindmaps.name", "revision", "size", "mindmaps.updated_at", "members.name as author"])
      .where("project_id", "=", (await context.project()).id)
      .where("deleted_at", deleted ? "is not" : "is", null)
      .orderBy("mindmaps.updated_at", "desc")
      .execute();
    return { maps };
  },
  text({ maps }) {
    const lines = linesWithin(
      maps.map((map) => `- ${mapLine(map)}`),
      MAX_REPLY_LENGTH - 100,
    );
    if (lines.length < maps.length) lines.push(`(${maps.length - lines.length} more: search_mindmaps finds them)`);
    return lines.join("\n") || "There are none.";
  },
});
