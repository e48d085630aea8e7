import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { LISTING, listTasks } from "../filters.ts";
import { taskListText } from "../text.ts";

export default defineHubTool({
  ...READS,
  description: "List or search tasks, the newest first.",
  input: LISTING,
  examples: ["--status todo", '--query "seat map" --label bug', "--decision D12"],
  run: (listing, context) => listTasks(context, listing),
  text: taskListText,
});
