import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { listTasks, PAGE } from "../filters.ts";
import { taskListText } from "../text.ts";

export default defineHubTool({
  ...READS,
  description: "List the tasks that are assigned to you.",
  input: v.object(PAGE),
  examples: ["", "--status in_progress"],
  run: (page, context) => listTasks(context, { ...page, assignee: "me" }),
  text: taskListText,
});
