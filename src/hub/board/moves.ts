import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { assign } from "./assignees.ts";
import type { Board } from "./board.ts";
import { endClaim } from "./claims.ts";
import { linksOf } from "./links.ts";
import { settleMerges } from "./pull-requests.ts";
import { openRunOf } from "./runs.ts";
import { addEntry, callForPerson, keyOf, reviseTask, saveTask, type Task } from "./tasks.ts";
import { type Column, FINISHED } from "./workflow.ts";

/** Where in its column a task goes. By default last, but first among finished ones. */
export interface Place {
  top?: boolean;
  /** The task that it follows. */
  after?: string;
}

/** The database refuses this too. Asking first gives a reason, and a transaction that can go on. */
export function checkMayLeave({ member }: Board, task: Task): void {
  if (!task.human || member?.kind === "person") return;
  throw new Refusal("human_column", `${task.id} is in ${quoteLine(task.column)}, and only a person may take it out.`, {
    guidance: "Comment on it if there is more to say.",
  });
}

export async function moveTask(board: Board, task: Task, column: Column, place: Place = {}): Promise<void> {
  if (column.id === task.column_id) {
    if (place.top || place.after)
      await saveTask(board, task, "task.moved", { position: await positionIn(board, column, place) });
    return;
  }
  checkMayLeave(board, task);
  await checkMayReopen(board, task);
  // Whoever calls a task done wants its work, which a run under way has yet to push and report.
  const acceptsWork = column.status === "done" && (await openRunOf(board.database, task)) !== undefined;
  await addEntry(board, task, "move", `moved it from ${task.column} to ${column.name}`);
  const position = await positionIn(board, column, place);
  await reviseTask(board, task, "task.moved", { column_id: column.id, position });
  Object.assign(task, { column: column.name, status: column.status, owner: column.owner, human: Number(column.human) });

  if (board.member?.kind === "person") await settleMerges(board.database, task.id);

  const isOutOfReach = column.human || FINISHED.includes(column.status);
  if (board.member?.kind === "agent") {
    if (column.human) await callForPerson(board, task, `is in ${column.name}`);
    if (!isOutOfReach) await keepRouted(board, task, column);
  }
  // A run keeps its claim through its own moves, so that its branch is pushed before the next agent starts.
  const isByHolder = task.claimed_by === board.member?.id;
  if (isOutOfReach && task.claim_id && !acceptsWork && !(isByHolder && board.member?.kind === "agent"))
    await endClaim(board, task, "cancelled");
}

/** A run outlasts a person's move to Done, and must not take that move back. */
async function checkMayReopen({ database, runId }: Board, task: Task): Promise<void> {
  if (!runId || task.status !== "done" || (await openRunOf(database, task))?.id !== runId) return;
  const moves = database.selectFrom("task_entries").where("task_id", "=", task.id).where("kind", "=", "move");
  const last = await moves.select("run_id").orderBy("id", "desc").executeTakeFirst();
  if (last?.run_id === runId) return;
  throw new Refusal("conflict", `A person has moved ${task.id} to ${quoteLine(task.column)}, so it stays there.`, {
    guidance: "Commit what you have, say what you did, and stop.",
  });
}

/** An agent lets go of a task that it moves to another function's column, and keeps one that it starts in nobody's. */
async function keepRouted(board: Board, task: Task, { owner, status }: Column): Promise<void> {
  const { id = "", function: job } = board.member ?? {};
  const assignees = await linksOf(board.database, task, "assignee");
  if (owner && owner !== job && assignees.includes(id)) await assign(board, task, []);
  const isWorkingOnIt = task.claim_id && task.claimed_by === id && status === "in_progress";
  if (!owner && assignees.length === 0 && isWorkingOnIt) await assign(board, task, [id]);
}

/** The board's version only grows, so it lies beyond every position in use, at either end. */
export async function positionIn(board: Board, column: Column, { top, after }: Place): Promise<number> {
  const { database, projectId, version } = board;
  if (!after) return (top ?? FINISHED.includes(column.status)) ? -version : version;
  const inColumn = database
    .selectFrom("tasks")
    .select("position")
    .where("project_id", "=", projectId)
    .where("column_id", "=", column.id)
    .where("deleted_at", "is", null);
  const above = await inColumn.where("id", "=", keyOf(after)).executeTakeFirst();
  if (!above) throw new Refusal("invalid_argument", `${quoteLine(after, 60)} is not in ${quoteLine(column.name)}.`);
  const below = await inColumn.where("position", ">", above.position).orderBy("position").limit(1).executeTakeFirst();
  if (!below) return version;
  if (below.position - above.position > 1e-6) return (above.position + below.position) / 2;
  await database
    .updateTable("tasks")
    .set((row) => ({ position: row("position", "-", 1) }))
    .where("project_id", "=", projectId)
    .where("column_id", "=", column.id)
    .where("position", "<=", above.position)
    .execute();
  return below.position - 0.5;
}
