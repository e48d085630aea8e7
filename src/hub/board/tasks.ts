import { monotonicFactory } from "ulid";
import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import { visibleProjectIds } from "../data/projects.ts";
import type { BoardTables, TaskStatus } from "../data/tables/board.ts";
import { announceWaiting } from "../data/webhook.ts";
import { actingAs, announce, type Board } from "./board.ts";

type TaskRow = BoardTables["tasks"];
type TimelineRow = BoardTables["task_entries"];

/** A task's row, with what its column and project add. */
export interface Task extends TaskRow {
  project: string;
  column: string;
  status: TaskStatus;
  owner: string | null;
  human: number;
}

export const nextId = monotonicFactory();

/** The joins are left ones so that the database starts from an index on tasks, and can stop at a limit. */
export function taskQuery(database: TeamDatabase) {
  return database
    .selectFrom("tasks")
    .leftJoin("board_columns", (join) =>
      join.onRef("board_columns.project_id", "=", "tasks.project_id").onRef("board_columns.id", "=", "column_id"),
    )
    .leftJoin("projects", "projects.id", "tasks.project_id")
    .selectAll("tasks")
    .select(["projects.name as project", "board_columns.name as column", "status", "owner", "human"])
    .$castTo<Task>();
}

export type TaskQuery = ReturnType<typeof taskQuery>;

export function liveTasks(database: TeamDatabase): TaskQuery {
  return taskQuery(database).where("deleted_at", "is", null);
}

/** For a query that goes on to name a few tasks by key. SQLite would rather walk the project's index, so it is hidden. */
export function fewTasksIn(database: TeamDatabase, projectIds: string[]): TaskQuery {
  return liveTasks(database).where(database.sql`tasks.project_id || ''`, "in", projectIds);
}

/** `app-012` and `#APP 12` are APP-12. */
export function keyOf(reference: string): string {
  const typed = reference.trim().toUpperCase();
  const [, prefix, number] = /^#?([A-Z][A-Z\d]*)[-\u2010-\u2013 ](\d{1,12})$/.exec(typed) ?? [];
  return prefix ? `${prefix}-${Number(number)}` : typed;
}

/** A task that the caller can see, deleted or not. */
export async function findTask(context: HubContext, reference: string): Promise<Task> {
  const { database, actor } = context;
  const task = await taskQuery(database)
    .where("tasks.id", "=", keyOf(reference))
    .where("tasks.project_id", "in", visibleProjectIds(database, actor))
    .executeTakeFirst();
  if (!task) {
    const guidance = "Name a task by its key, such as APP-12. list_tasks gives them.";
    throw new PrecedentError("not_found", `There is no task ${quoteLine(reference, 60)}.`, { guidance });
  }
  context.usedProject ??= { id: task.project_id, name: task.project };
  context.target ??= task.id;
  return task;
}

export async function requireTask(context: HubContext, reference: string): Promise<Task> {
  return undeleted(await findTask(context, reference));
}

export function undeleted(task: Task): Task {
  if (!task.deleted_at) return task;
  throw new PrecedentError("not_found", `${task.id} was deleted.`, { guidance: "restore_task brings it back." });
}

export function reread(database: TeamDatabase, id: string): Promise<Task> {
  return taskQuery(database).where("tasks.id", "=", id).executeTakeFirstOrThrow();
}

/** Stores fields that ask nothing new of an agent, such as a claim, and tells those who listen. */
export async function saveTask(board: Board, task: Task, event: string, fields: Partial<TaskRow> = {}): Promise<void> {
  const { database, member, version } = board;
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const update = database
    .updateTable("tasks")
    .set({ ...given, version })
    .where("id", "=", task.id);
  await actingAs(database, "column_id" in given || "deleted_at" in given ? member : undefined, () => update.execute());
  Object.assign(task, given);
  await announce(board, event, { task: task.id });
}

/** A change that wakes the agents who had finished with the task. A person's also brings it back from aside. */
export function reviseTask(board: Board, task: Task, event: string, fields: Partial<TaskRow> = {}): Promise<void> {
  const revision = task.revision + 1;
  const attended = board.member?.kind === "person" && { attended: revision, set_aside: null };
  return saveTask(board, task, event, { ...fields, ...attended, revision, updated_at: board.time });
}

export async function addEntry(
  { database, member, runId, time }: Board,
  task: Task,
  kind: TimelineRow["kind"],
  body: string,
  answers: number | null = null,
): Promise<string> {
  const entry = { id: nextId(), task_id: task.id, kind, body, answers, created_at: time };
  await database
    .insertInto("task_entries")
    .values({ ...entry, member_id: member?.id, run_id: runId })
    .execute();
  return entry.id;
}

export function callForPerson({ database, projectId, member }: Board, task: Task, why: string): Promise<void> {
  return announceWaiting(database, { projectId, author: member?.name, items: [`${task.id} ${why}: ${task.title}`] });
}
