import * as v from "valibot";
import { described, filledText, flag, operationId, text } from "../../../core/tools/arguments.ts";
import { forbidden } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { ADDRESS, names, TASK_FIELDS, WRITES } from "../arguments.ts";
import { assign } from "../assignees.ts";
import { changeBlockers } from "../blockers.ts";
import { announce } from "../board.ts";
import { assessmentText, changed } from "../changed.ts";
import { editBoard } from "../editing.ts";
import { fieldsFrom } from "../fields.ts";
import { labelOf, setLinks } from "../links.ts";
import { positionIn } from "../moves.ts";
import { callForPerson, liveTasks, reread } from "../tasks.ts";
import { type Column, columnWith, PRIORITIES, requireColumn, STATUSES } from "../workflow.ts";

export default defineHubTool({
  ...WRITES,
  description: "Add a task, by default to the first column.",
  input: v.object({
    title: filledText(300),
    ...TASK_FIELDS,
    status: v.optional(v.picklist(STATUSES)),
    column: v.optional(text(100)),
    top: flag("First in its column"),
    assignees: v.optional(described(names(254), "Ids, emails or me")),
    blocked_by: v.optional(described(names(100), "Tasks or questions")),
    issue: v.optional(described(ADDRESS, "The issue that it stands for, once")),
    operation_id: operationId,
  }),
  positional: ["title"],
  examples: ['"Expire seat holds" --column Todo --assignees dev@agents.example'],
  async run(input, context) {
    const { database, member } = context;
    const board = await editBoard(context, (await context.project()).id);
    const { columns, projectId, time } = board;
    const { issue } = input;
    if (issue) {
      if (board.runId) throw forbidden("A run cannot name an issue, since the task's pull request would close it.");
      const fromIssue = liveTasks(database).where("issue", "=", issue).where("tasks.project_id", "=", projectId);
      const earlier = await fromIssue.executeTakeFirst();
      if (earlier) return changed({ board, task: earlier }, "That issue is already");
    }
    const named = input.column
      ? requireColumn(columns, input.column)
      : input.status && columnWith(columns, input.status);
    const column = named ?? (columns[0] as Column);
    const { tasks: number } = await database
      .updateTable("boards")
      .set((row) => ({ tasks: row("tasks", "+", 1) }))
      .where("project_id", "=", projectId)
      .returning("tasks")
      .executeTakeFirstOrThrow();
    const id = `${board.prefix}-${number}`;
    const { title = "", description = "", priority, ...fields } = await fieldsFrom(board, id, input);
    await database
      .insertInto("tasks")
      .values({
        ...fields,
        id,
        project_id: projectId,
        number,
        title,
        description,
        issue,
        priority: priority ?? PRIORITIES.indexOf("medium"),
        column_id: column.id,
        position: await positionIn(board, column, input),
        revision: 1,
        attended: 1,
        version: board.version,
        created_by: member.id,
        created_at: time,
        updated_at: time,
      })
      .execute();
    context.target = id;
    await announce(board, "task.created", { task: id });
    const task = await reread(database, id);
    if (input.labels) await setLinks(board, task, "label", input.labels.map(labelOf));
    if (input.assignees) await assign(board, task, input.assignees);
    if (input.blocked_by) await changeBlockers(board, task, input.blocked_by);
    if (column.human && member.kind === "agent") await callForPerson(board, task, `is in ${column.name}`);
    return changed({ board, task }, "Created");
  },
  text: assessmentText,
});
