import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { names, REMOVE, TASK, WRITES } from "../arguments.ts";
import { changeBlockers } from "../blockers.ts";
import { assessmentText, changed } from "../changed.ts";
import { editTask } from "../editing.ts";

export default defineHubTool({
  ...WRITES,
  description: "Make a task wait for other tasks or open questions. Agents take it once those have ended.",
  input: v.object({ task_id: TASK, on: described(names(100), "Such as APP-3 or Q7"), remove: REMOVE }),
  positional: ["task_id", "on"],
  examples: ["APP-12 APP-3 Q7", "APP-12 Q7 --remove"],
  async run({ task_id: key, on, remove }, context) {
    const { board, task } = await editTask(context, key);
    await changeBlockers(board, task, on, remove);
    return changed({ board, task }, "Updated");
  },
  text: assessmentText,
});
