import { Refusal } from "../../lib/errors.ts";
import { forbidden } from "../data/access.ts";
import type { HubContext } from "../data/hub-context.ts";
import { type Board, lockBoard } from "./board.ts";
import { checkHolds, claimedByAnother, claimLost, isClaimed } from "./claims.ts";
import { projectsInView } from "./filters.ts";
import { runOfCaller } from "./runs.ts";
import { requireSprint, type Sprint, sprintTarget } from "./sprints.ts";
import { findTask, reread, type Task, undeleted } from "./tasks.ts";

export interface Editing {
  board: Board;
  task: Task;
}

/** Locks a board for the caller. A run's token was checked before the wait for the lock, so it is checked again. */
export async function editBoard(context: HubContext, projectId: string): Promise<Board> {
  const { team, database, member } = context;
  const board = await lockBoard(team, projectId, member);
  const run = await runOfCaller(context);
  if (run) checkHolds(board, await reread(database, run.task_id), run.claim_id);
  return { ...board, runId: run?.id };
}

/** The task as it is once its board is locked, deleted or not. */
export async function lockTask(context: HubContext, reference: string): Promise<Editing> {
  const found = await findTask(context, reference);
  const board = await editBoard(context, found.project_id);
  return { board, task: await reread(context.database, found.id) };
}

/** For what may be added to a task while another works on it, such as a comment. */
export async function annotateTask(context: HubContext, reference: string): Promise<Editing> {
  const { board, task } = await lockTask(context, reference);
  return { board, task: undeleted(task) };
}

/** A person may change a task that another has claimed. An agent may not, nor go on under a claim that has ended. */
export async function editTask(context: HubContext, reference: string, claimId?: string): Promise<Editing> {
  const { board, task } = await annotateTask(context, reference);
  if (claimId) checkHolds(board, task, claimId);
  if (context.member.kind === "person" || !task.claimed_by) return { board, task };
  const isOwn = task.claimed_by === context.member.id;
  if (isOwn && !isClaimed(task, board.time)) throw claimLost(task);
  if (!isOwn && isClaimed(task, board.time)) throw claimedByAnother(task);
  return { board, task };
}

/** A model must not renew its own token, start further runs or report on itself. */
export function checkIsSupervisor({ member, runId }: Board): void {
  if (runId) throw forbidden("This is the supervisor's to do, and a run's token cannot.");
  if (member?.kind !== "agent") throw new Refusal("not_an_agent", "Only an agent has runs and a supervisor.");
}

export function checkRevision(task: Task, expected: number | undefined): void {
  if (expected === undefined || expected === task.revision) return;
  throw new Refusal("conflict", `${task.id} has changed since revision ${expected}. Nothing was stored.`, {
    guidance: "Read it again, then repeat the change.",
    fields: { revision: task.revision },
  });
}

export async function editSprint(context: HubContext, reference: string): Promise<{ board: Board; sprint: Sprint }> {
  const { database } = context;
  const projectIds = (await projectsInView(context)).map(({ id }) => id);
  const { id, project_id: projectId } = await requireSprint(database, projectIds, reference);
  const board = await editBoard(context, (await context.project(projectId)).id);
  const sprint = await requireSprint(database, [projectId], id);
  context.target = sprintTarget(sprint);
  return { board, sprint };
}
