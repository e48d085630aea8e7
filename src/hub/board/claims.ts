import { Refusal } from "../../lib/errors.ts";
import type { Team } from "../data/team.ts";
import { type Board, lockBoard } from "./board.ts";
import { closeRun, openRunOf } from "./runs.ts";
import { nextId, reread, saveTask, type Task } from "./tasks.ts";

export interface Claim {
  id: string;
  expires_at: string;
}

export function isClaimed(task: Task, now: string): boolean {
  return task.claim_expires_at !== null && task.claim_expires_at > now;
}

export function checkHolds({ member, time }: Board, task: Task, claimId: string): void {
  if (task.claim_id !== claimId || task.claimed_by !== member?.id || !isClaimed(task, time)) throw claimLost(task);
}

export function claimLost({ id }: Task): Refusal {
  return new Refusal("claim_lost", `Your claim on ${id} has ended, and another may have taken the task.`, {
    guidance: "Stop working on it, or read it and claim it again.",
  });
}

export function claimedByAnother({ id, claim_expires_at: until }: Task): Refusal {
  return new Refusal("task_claimed", `${id} is claimed until ${until}.`, { guidance: "Take another task." });
}

/** Refuses a live claim, even the caller's own: two processes of one agent must not both win. */
export async function makeClaimable(board: Board, task: Task): Promise<void> {
  if (isClaimed(task, board.time)) throw claimedByAnother(task);
  if (task.claim_expires_at) await endClaim(board, task, "lost");
}

export async function takeClaim(board: Board, task: Task, seconds: number): Promise<Claim> {
  const claim = { id: nextId(), expires_at: secondsAfter(board.time, seconds) };
  const fields = { claim_id: claim.id, claimed_by: board.member?.id, claim_expires_at: claim.expires_at };
  await saveTask(board, task, "task.claimed", fields);
  return claim;
}

/** Its run ends with it. A lost claim keeps its holder's name, so that their next change is refused. */
export async function endClaim(board: Board, task: Task, how: "cancelled" | "lost"): Promise<void> {
  const run = await openRunOf(board.database, task);
  if (run) await closeRun(board, task, run, how);
  const holder = how === "lost" ? task.claimed_by : null;
  await saveTask(board, task, "task.released", { claim_id: null, claimed_by: holder, claim_expires_at: null });
}

/** Nothing depends on this being prompt: a claim is void from the moment it expires. It closes runs and tells listeners. */
export async function endLapsedClaims(team: Team): Promise<void> {
  const { database } = team;
  const lapsed = database.selectFrom("tasks").where("claim_expires_at", "<=", new Date().toISOString());
  for (const { id, project_id: projectId } of await lapsed.select(["id", "project_id"]).limit(100).execute()) {
    await database.atomically(async () => {
      const board = await lockBoard(team, projectId);
      const task = await reread(database, id);
      if (task.claim_expires_at && !isClaimed(task, board.time)) await endClaim(board, task, "lost");
    });
  }
}

export function secondsAfter(time: string, seconds: number): string {
  return new Date(Date.parse(time) + seconds * 1000).toISOString();
}
