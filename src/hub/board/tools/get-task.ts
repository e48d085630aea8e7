import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS, TASK } from "../arguments.ts";
import { detailOf, detailText } from "../detail.ts";
import { requireTask } from "../tasks.ts";

export default defineHubTool({
  ...READS,
  description: "Read a task with its comments, subtasks, blockers and runs.",
  input: v.object({
    task_id: TASK,
    skip_comments: v.optional(described(integer(0), "Leave out this many of the newest"), 0),
    offset: v.optional(described(integer(0), "Where in a long description to start"), 0),
  }),
  positional: ["task_id"],
  examples: ["APP-12"],
  run: async ({ task_id: key, skip_comments: skip }, context) =>
    detailOf(context.team, await requireTask(context, key), skip),
  text: detailText,
});
