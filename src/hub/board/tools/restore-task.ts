import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { TASK, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { lockTask } from "../editing.ts";
import { addEntry, reviseTask } from "../tasks.ts";

export default defineHubTool({
  ...WRITES,
  description: "Bring back a deleted task.",
  input: v.object({ task_id: TASK }),
  positional: ["task_id"],
  examples: ["APP-12"],
  async run({ task_id: key }, context) {
    const { board, task } = await lockTask(context, key);
    if (!task.deleted_at) return changed({ board, task }, "There was no need to restore");
    await addEntry(board, task, "edit", "restored it");
    await reviseTask(board, task, "task.created", { deleted_at: null });
    return changed({ board, task }, "Restored");
  },
  text: assessmentText,
});
