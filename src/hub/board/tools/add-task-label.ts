import * as v from "valibot";
import { filledText } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { REMOVE, TASK, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { annotateTask } from "../editing.ts";
import { changeLinks, labelOf } from "../links.ts";

export default defineHubTool({
  ...WRITES,
  description: "Label a task.",
  input: v.object({ task_id: TASK, label: filledText(60), remove: REMOVE }),
  positional: ["task_id", "label"],
  examples: ["APP-12 bug", "APP-12 bug --remove"],
  async run({ task_id: key, label, remove }, context) {
    const { board, task } = await annotateTask(context, key);
    const labels = await changeLinks(board, task, "label", [labelOf(label)], remove);
    return { ...(await changed({ board, task }, "Updated")), labels };
  },
  text: assessmentText,
});
