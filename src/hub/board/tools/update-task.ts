import * as v from "valibot";
import { described, filledText, flag, integer } from "../../../core/tools/arguments.ts";
import { forbidden } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { CLAIM, TASK, TASK_FIELDS, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { checkRevision, editTask } from "../editing.ts";
import { fieldsFrom } from "../fields.ts";
import { labelOf, setLinks } from "../links.ts";
import { checkMayLeave, moveTask } from "../moves.ts";
import { addEntry, reviseTask, type Task } from "../tasks.ts";
import { checkTransition, columnWith, STATUSES } from "../workflow.ts";

export default defineHubTool({
  ...WRITES,
  description: "Change a task's fields or status. An empty text clears a field.",
  input: v.object({
    task_id: TASK,
    title: v.optional(filledText(300)),
    status: v.optional(v.picklist(STATUSES)),
    ...TASK_FIELDS,
    resume: flag("Let agents take it again"),
    expected_revision: v.optional(described(integer(1), "Refuse if it has changed since")),
    claim_id: CLAIM,
  }),
  positional: ["task_id"],
  examples: ["APP-12 --priority high", "APP-12 --status in_progress", "APP-12 --resume"],
  overwrites: true,
  async run(input, context) {
    const { board, task } = await editTask(context, input.task_id, input.claim_id);
    checkRevision(task, input.expected_revision);
    if (input.resume && context.member.kind === "agent") throw forbidden("Only a person may resume a task.");
    const fields = await fieldsFrom(board, task.id, input);
    const edited = Object.entries(fields)
      .filter(([name, value]) => value !== undefined && value !== task[name as keyof Task])
      .map(([name]) => name.replace("_id", "").replace("_", " "));
    if (input.labels && (await setLinks(board, task, "label", input.labels.map(labelOf)))) edited.push("labels");
    if (edited.length > 0 || input.resume) {
      await addEntry(board, task, "edit", edited.length > 0 ? `changed its ${edited.join(", ")}` : "resumed it");
      await reviseTask(board, task, "task.updated", fields);
    }
    const status = input.status === task.status ? undefined : input.status;
    if (status) {
      checkMayLeave(board, task);
      checkTransition(task.status, status);
      await moveTask(board, task, columnWith(board.columns, status));
    }
    return changed({ board, task }, "Updated", status !== undefined);
  },
  text: assessmentText,
});
