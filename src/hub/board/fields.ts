import type * as v from "valibot";
import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { dayOf, type TASK_FIELDS } from "./arguments.ts";
import type { Board } from "./board.ts";
import { checkTakesTasks, requireSprint } from "./sprints.ts";
import { keyOf, liveTasks } from "./tasks.ts";
import { PRIORITIES } from "./workflow.ts";

type Given = v.InferOutput<v.ObjectSchema<typeof TASK_FIELDS, undefined>> & { title?: string };

/** A task's fields as they are stored: undefined where none was given, and null where an empty text clears one. */
export async function fieldsFrom(board: Board, id: string, given: Given) {
  const { title, description, priority, due_date: due, parent_id: parent, repository } = given;
  const unlessEmpty = async (typed: string | undefined, resolve: (typed: string) => Promise<string> | string) =>
    typed === undefined ? undefined : typed.trim() ? resolve(typed.trim()) : null;
  return {
    title: title && oneLine(title),
    description: description?.replaceAll("\r\n", "\n"),
    priority: priority && PRIORITIES.indexOf(priority),
    due_date: dayOf("due_date", due),
    parent_id: await unlessEmpty(parent, (typed) => parentFor(board, id, keyOf(typed))),
    sprint_id: await unlessEmpty(given.sprint ?? given.sprint_id, (typed) => sprintFor(board, id, typed)),
    repository: await unlessEmpty(repository, (typed) => oneLine(typed).replace(/\.git$/, "")),
  };
}

async function sprintFor({ database, projectId }: Board, id: string, reference: string): Promise<string> {
  const sprint = await requireSprint(database, [projectId], reference);
  const task = await database.selectFrom("tasks").select("sprint_id").where("id", "=", id).executeTakeFirst();
  if (task?.sprint_id !== sprint.id) checkTakesTasks(sprint);
  return sprint.id;
}

async function parentFor({ database, projectId }: Board, id: string, key: string): Promise<string> {
  const tasks = liveTasks(database).where("tasks.project_id", "=", projectId);
  const parent = await tasks.where("tasks.id", "=", key).executeTakeFirst();
  if (!parent) throw new Refusal("invalid_parent", `This project has no task ${quoteLine(key, 60)}.`);
  if (key === id) throw new Refusal("invalid_parent", "A task cannot be its own subtask.");
  const child = await database.selectFrom("tasks").select("id").where("parent_id", "=", id).executeTakeFirst();
  if (!parent.parent_id && !child) return key;
  const problem = child ? `${id} has subtasks of its own` : `${key} is a subtask itself`;
  throw new Refusal("invalid_parent", `Subtasks go one level deep, and ${problem}.`);
}
