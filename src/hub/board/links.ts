import { Refusal } from "../../lib/errors.ts";
import { hyphenated } from "../../record/specs/specs.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { LinkKind } from "../data/tables/board.ts";
import type { Board } from "./board.ts";
import { reviseTask, type Task } from "./tasks.ts";

export const MAX_LINKS = 100;

export async function linksOf(database: TeamDatabase, task: Task, kind: LinkKind): Promise<string[]> {
  const links = database.selectFrom("task_links").select("target").where("task_id", "=", task.id);
  return (await links.where("kind", "=", kind).orderBy("target").execute()).map(({ target }) => target);
}

/** Makes these the task's links of that kind, and says whether that changed anything. */
export async function setLinks({ database }: Board, task: Task, kind: LinkKind, wanted: string[]): Promise<boolean> {
  const targets = [...new Set(wanted)];
  if (targets.length > MAX_LINKS)
    throw new Refusal("invalid_argument", `A task may have at most ${MAX_LINKS} of a kind, such as labels.`);
  const before = await linksOf(database, task, kind);
  if (before.length === targets.length && before.every((target) => targets.includes(target))) return false;
  await database.deleteFrom("task_links").where("task_id", "=", task.id).where("kind", "=", kind).execute();
  const rows = targets.map((target) => ({ task_id: task.id, kind, target }));
  if (rows.length > 0) await database.insertInto("task_links").values(rows).execute();
  return true;
}

/** Adds links, or takes them away. Returns all that the task then has of that kind. */
export async function changeLinks(
  board: Board,
  task: Task,
  kind: LinkKind,
  targets: string[],
  remove = false,
): Promise<string[]> {
  const before = await linksOf(board.database, task, kind);
  const after = remove ? before.filter((one) => !targets.includes(one)) : [...new Set([...before, ...targets])];
  if (await setLinks(board, task, kind, after)) await reviseTask(board, task, "task.updated");
  return after;
}

/** Adds links that only record what happened, and so change nothing for an agent. */
export async function noteLinks(
  database: TeamDatabase,
  taskId: string,
  kind: LinkKind,
  targets: string[],
): Promise<void> {
  if (targets.length === 0) return;
  await database
    .insertInto("task_links")
    .values(targets.map((target) => ({ task_id: taskId, kind, target })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The keys of the tasks with such a link, for `where("tasks.id", "in", ...)`. */
export function linkedTo(database: TeamDatabase, kind: LinkKind, target: string) {
  const links = database.selectFrom("task_links").select("task_id").where("kind", "=", kind);
  if (kind !== "spec") return links.where("target", "=", target);
  return links.where(database.sql<string>`replace(target, '_', '-')`, "=", hyphenated(target));
}

/** `Bug` and `bug` are one label. */
export function labelOf(typed: string): string {
  return typed.normalize().replace(/\s+/g, " ").trim().toLowerCase();
}

/** The labels in use. It steps through the index from one label to the next, where `distinct` would read every task. */
export async function labelsIn(database: TeamDatabase, projectId: string): Promise<string[]> {
  const { rows } = await database.sql<{ label: string }>`
    with recursive labels(label) as (
      select min(target) from task_links where kind = 'label'
      union all
      select (select min(target) from task_links where kind = 'label' and target > label) from labels where label is not null)
    select label from labels where exists (
      select 1 from task_links cross join tasks
      where kind = 'label' and target = label and tasks.id = task_id and project_id = ${projectId} and deleted_at is null)
    order by label limit 500`.execute(database);
  return rows.map(({ label }) => label);
}
