import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { TASK, WRITES } from "../arguments.ts";
import { assessmentText } from "../changed.ts";
import { endClaim } from "../claims.ts";
import { editTask } from "../editing.ts";
import { checkMayLeave } from "../moves.ts";
import { addEntry, reviseTask } from "../tasks.ts";

export default defineHubTool({
  ...WRITES,
  effect: "delete",
  permission: "task:delete",
  description: "Delete a task. Its subtasks stay, and restore_task brings it back.",
  input: v.object({ task_id: TASK, confirm: described(v.boolean(), "Must be true") }),
  positional: ["task_id"],
  examples: ["APP-12 --confirm"],
  async run({ task_id: key, confirm }, context) {
    if (!confirm) throw new Refusal("declined", "confirm must be true. Nothing was deleted.");
    const { board, task } = await editTask(context, key);
    checkMayLeave(board, task);
    if (task.claim_id) await endClaim(board, task, "cancelled");
    await addEntry(board, task, "edit", "deleted it");
    await reviseTask(board, task, "task.deleted", { deleted_at: board.time });
    return { status: "ok", task_id: task.id, assessment: `Deleted ${task.id}.` };
  },
  text: assessmentText,
});
