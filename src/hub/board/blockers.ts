import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { openQuestions, QUESTIONS_PATH, requireQuestions } from "../../record/decisions/questions.ts";
import type { Team } from "../data/team.ts";
import type { Board } from "./board.ts";
import { changeLinks } from "./links.ts";
import { keyOf, liveTasks, type Task } from "./tasks.ts";
import { FINISHED } from "./workflow.ts";

export interface Blocker {
  kind: "task" | "question";
  id: string;
  title: string;
  /** The task still waits for it. */
  open: boolean;
}

/** By task. Whether a blocker has ended is read each time, so nothing has to release the tasks that wait. */
export async function blockersOf(team: Team, tasks: Pick<Task, "id">[]): Promise<Map<string, Blocker[]>> {
  const found = new Map(tasks.map(({ id }): [string, Blocker[]] => [id, []]));
  if (tasks.length === 0) return found;
  const links = await team.database
    .selectFrom("task_links")
    .innerJoin("tasks as waiting", "waiting.id", "task_id")
    .leftJoin("tasks as other", "other.id", "target")
    .leftJoin("board_columns as place", (join) =>
      join.onRef("place.project_id", "=", "other.project_id").onRef("place.id", "=", "other.column_id"),
    )
    .select(["task_id", "kind", "target", "waiting.project_id", "other.title", "other.deleted_at", "status"])
    .where("task_id", "in", [...found.keys()])
    .where("kind", "in", ["blocker", "question"])
    .orderBy("target")
    .execute();
  const questions = new Map<string, Map<string, string>>();
  for (const { task_id: id, kind, target, project_id: projectId, title, deleted_at: deleted, status } of links) {
    if (kind === "question") {
      if (!questions.has(projectId)) {
        const open = openQuestions(await questionsFile(team, projectId));
        questions.set(projectId, new Map(open.map((question) => [question.id, question.text])));
      }
      const text = questions.get(projectId)?.get(target);
      found.get(id)?.push({ kind, id: target, title: text ?? "Answered", open: text !== undefined });
    } else if (status && !deleted)
      found.get(id)?.push({ kind: "task", id: target, title: title ?? "", open: !FINISHED.includes(status) });
  }
  return found;
}

/** By task, the ids of the open tasks and questions that it waits for. A subtask also waits for its parent's. */
export async function awaitedBy(team: Team, tasks: Task[]): Promise<Map<string, string[]>> {
  const ids = new Set(tasks.flatMap(({ id, parent_id: parent }) => (parent ? [id, parent] : id)));
  const blockers = await blockersOf(
    team,
    [...ids].map((id) => ({ id })),
  );
  const openOf = (id: string | null): string[] =>
    blockers.get(id ?? "")?.flatMap((one) => (one.open ? one.id : [])) ?? [];
  const inheritedBy = ({ parent_id: parent }: Task): string[] => openOf(parent);
  const exempt = await exemptions(team, [...new Set(tasks.flatMap(inheritedBy))]);
  return new Map(
    tasks.map((task) => {
      const isBinding = (id: string): boolean =>
        !exempt.has(`${id} ${task.id}`) && !exempt.has(`${id} in ${task.parent_id}`);
      return [task.id, [...new Set([...openOf(task.id), ...inheritedBy(task).filter(isBinding)])]];
    }),
  );
}

/**
 * A parent's blocker does not hold a subtask that it waits for itself, or neither could ever start: `"<blocker> <task>"`.
 * Nor does a parent that waits for one of its subtasks hold the others: `"<blocker> in <parent>"`.
 */
async function exemptions({ database }: Team, blockers: string[]): Promise<Set<string>> {
  if (blockers.length === 0) return new Set();
  const { rows } = await database.sql<{ blocker: string; id: string; parent_id: string | null }>`
    with recursive awaited(blocker, id) as (
      select id, id from tasks where id in (${database.sql.join(blockers)})
      union select blocker, target from awaited
        join tasks on tasks.id = awaited.id
        join task_links on task_id in (tasks.id, tasks.parent_id) and kind = 'blocker'
        where task_id = tasks.id
          or not exists (select 1 from tasks as sibling where sibling.id = target and sibling.parent_id = task_id))
    select blocker, awaited.id, parent_id from awaited join tasks on tasks.id = blocker`.execute(database);
  return new Set(rows.flatMap(({ blocker, id, parent_id: parent }) => [`${blocker} ${id}`, `${blocker} in ${parent}`]));
}

/** Each reference is a task's key or a question's id. */
export async function changeBlockers(board: Board, task: Task, references: string[], remove = false): Promise<void> {
  const asked = references.filter((one) => /^\s*q\d+\s*$/i.test(one));
  const keys = references.filter((one) => !asked.includes(one)).map(keyOf);
  const questions = asked.map((id) => `Q${Number(id.trim().slice(1))}`);
  if (!remove) {
    if (asked.length > 0) requireQuestions(await questionsFile(board.team, board.projectId), questions);
    for (const key of keys) await checkMayWait(board, task, key);
  }
  if (keys.length > 0) await changeLinks(board, task, "blocker", keys, remove);
  if (asked.length > 0) await changeLinks(board, task, "question", questions, remove);
}

async function checkMayWait({ database, projectId }: Board, task: Task, key: string): Promise<void> {
  const other = liveTasks(database).where("tasks.project_id", "=", projectId).where("tasks.id", "=", key);
  if (!(await other.executeTakeFirst())) {
    throw new Refusal("unknown_blocker", `This project has no task ${quoteLine(key, 60)}.`, {
      guidance: "Name a task, such as APP-12, or an open question, such as Q3.",
    });
  }
  const { rows } = await database.sql`
    with recursive awaited(id) as (
      select cast(${key} as text)
      union select target from task_links join awaited on task_id = awaited.id and kind = 'blocker')
    select 1 from awaited where id = ${task.id}`.execute(database);
  if (rows.length === 0) return;
  const loop = key === task.id ? "itself" : `${key}, which itself waits for ${task.id}`;
  throw new Refusal("blocker_cycle", `${task.id} cannot wait for ${loop}.`);
}

async function questionsFile(team: Team, projectId: string): Promise<string> {
  return (await team.records.of({ kind: "project", id: projectId }).store.read(QUESTIONS_PATH)) ?? "";
}
