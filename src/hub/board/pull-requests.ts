import { quoteLine } from "../../core/tools/quote.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { BoardTables } from "../data/tables/board.ts";

export const PULL_REQUEST_STATES = ["open", "merged", "closed"] as const;

type Row = BoardTables["pull_requests"];

export interface PullRequestView extends Pick<Row, "url" | "number" | "state" | "ended_by"> {
  /** It was merged, and the task stays where it is until a person confirms that. */
  unconfirmed: boolean;
}

/** By task, the newest that it has. */
export async function pullRequestsOf(database: TeamDatabase, taskIds: string[]): Promise<Map<string, PullRequestView>> {
  const rows = database.selectFrom("pull_requests").selectAll().where("task_id", "in", taskIds).orderBy("id");
  return new Map((await rows.execute()).map((row) => [row.task_id, pullRequestView(row)]));
}

/** A person who moves a task after its merge has given the verdict, whichever way. */
export async function settleMerges(database: TeamDatabase, taskId: string): Promise<void> {
  const merged = database.updateTable("pull_requests").where("task_id", "=", taskId).where("state", "=", "merged");
  await merged.set({ settled: 1 }).execute();
}

export function pullRequestView({ url, number, state, ended_by, settled }: Row): PullRequestView {
  return { url, number, state, ended_by, unconfirmed: state === "merged" && !settled };
}

export function pullRequestText({ url, state, ended_by: by, unconfirmed }: PullRequestView): string {
  return `${quoteLine(url)} [${state}${by ? ` by ${quoteLine(by)}` : ""}${unconfirmed ? ", for a person to confirm" : ""}]`;
}
