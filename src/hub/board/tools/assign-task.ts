import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { CLAIM, names, REMOVE, TASK, WRITES } from "../arguments.ts";
import { assign } from "../assignees.ts";
import { assessmentText, changed } from "../changed.ts";
import { editTask } from "../editing.ts";

export default defineHubTool({
  ...WRITES,
  permission: "task:assign",
  description: "Replace a task's assignees. With none, its column's owner takes it.",
  input: v.object({
    task_id: TASK,
    user_ids: described(names(254), "Ids, emails, me or none"),
    add: flag("Keep those that it has"),
    remove: REMOVE,
    claim_id: CLAIM,
  }),
  positional: ["task_id", "user_ids"],
  examples: ["APP-12 dev@agents.example", "APP-12 me --add", "APP-12 none"],
  overwrites: true,
  async run({ task_id: key, user_ids: named, add, remove, claim_id: claimId }, context) {
    const { board, task } = await editTask(context, key, claimId);
    await assign(board, task, named, remove ? "remove" : add ? "add" : "replace");
    const reply = await changed({ board, task }, "Updated", true);
    return { ...reply, assignees: reply.task.assignees };
  },
  text: assessmentText,
});
