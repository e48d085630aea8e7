import type { TeamDatabase } from "../data/database/team-database.ts";
import { awaitedBy } from "./blockers.ts";
import type { Board } from "./board.ts";
import { openRunOf } from "./runs.ts";
import { addEntry, reviseTask, saveTask, type Task } from "./tasks.ts";

/**
 * A person's comment wakes the agents. An agent's ends its own part, unless the task has to come back: it is blocked,
 * or a person said or changed something after the agent's run had been given its brief.
 */
export async function addComment(board: Board, task: Task, body: string): Promise<string> {
  if (board.member?.kind === "person") {
    await reviseTask(board, task, "task.commented");
    return addEntry(board, task, "comment", body);
  }
  const isBlocked = Boolean((await awaitedBy(board.team, [task])).get(task.id)?.length);
  const run = await openRunOf(board.database, task);
  const hasNews = run !== undefined && run.member_id === board.member?.id && task.attended > run.revision;
  await saveTask(board, task, "task.commented", { updated_at: board.time });
  return addEntry(board, task, "comment", body, isBlocked || hasNews ? null : task.revision);
}

/** The newest first. */
export function entryQuery(database: TeamDatabase, task: Task) {
  return database
    .selectFrom("task_entries")
    .leftJoin("members", "members.id", "member_id")
    .select(["task_entries.id", "name as author", "members.kind as author_kind", "body", "task_entries.created_at"])
    .where("task_id", "=", task.id)
    .orderBy("task_entries.id", "desc");
}

export type EntryView = Awaited<ReturnType<ReturnType<typeof entryQuery>["execute"]>>[number];
