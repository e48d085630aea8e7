import * as v from "valibot";
import { described, flag, text } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { CLAIM, names, TASK, WRITES } from "../arguments.ts";
import { assign } from "../assignees.ts";
import { assessmentText, changed } from "../changed.ts";
import { editTask } from "../editing.ts";
import { moveTask } from "../moves.ts";
import { requireColumn } from "../workflow.ts";

export default defineHubTool({
  ...WRITES,
  description: "Move a task to a column, and hand it on. No agent can take one out of a human column.",
  input: v.object({
    task_id: TASK,
    column: described(text(100), "Its name or status"),
    assignees: v.optional(described(names(254), "Who has it next")),
    after: v.optional(described(text(100), "The task to put it below")),
    top: flag("First in the column"),
    claim_id: CLAIM,
  }),
  positional: ["task_id", "column"],
  examples: ['APP-12 "In review"', "APP-12 Todo --assignees qa@agents.example"],
  async run(input, context) {
    const { board, task } = await editTask(context, input.task_id, input.claim_id);
    await moveTask(board, task, requireColumn(board.columns, input.column), input);
    if (input.assignees) await assign(board, task, input.assignees);
    return changed({ board, task }, "Moved", true);
  },
  text: assessmentText,
});
