import * as v from "valibot";
import { TASK } from "../../board/arguments.ts";
import { linksOf } from "../../board/links.ts";
import { requireTask } from "../../board/tasks.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS_DRIVE } from "../arguments.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";

export default defineHubTool({
  ...READS_DRIVE,
  description: "List the files that are attached to a task.",
  input: v.object({ task_id: TASK }),
  positional: ["task_id"],
  examples: ["APP-12"],
  async run({ task_id: key }, context) {
    const task = await requireTask(context, key);
    const ids = await linksOf(context.database, task, "file");
    const attached = new Drive(context, task.project_id).everything().where("drive_entries.id", "in", ids);
    return { files: ids.length > 0 ? (await attached.orderBy("path_key").execute()).map(summaryOf) : [] };
  },
  text: ({ files }) => files.map((file) => `- ${fileLine(file)}`).join("\n") || "Nothing is attached.",
});
