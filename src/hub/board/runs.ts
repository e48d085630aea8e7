import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { BoardTables } from "../data/tables/board.ts";
import { revokeToken } from "../data/tokens.ts";
import { announce, type Board } from "./board.ts";
import { addEntry, callForPerson, saveTask, type Task } from "./tasks.ts";
import { FINISHED } from "./workflow.ts";

export type Run = BoardTables["runs"];

/** What a supervisor tells of a run besides its usage. */
export interface Report {
  summary?: string;
  commits?: number;
  branch?: string;
  diff_url?: string;
  decisions?: string[];
  findings?: { message: string; decision?: string; path?: string; line?: number }[];
}

const MAX_UNPRODUCTIVE_RUNS = 3;
/** Agents that hand a task back and forth are productive each time, and would never stop. */
const MAX_UNATTENDED_RUNS = 12;

export function openRunOf(database: TeamDatabase, task: Task): Promise<Run | undefined> {
  const runs = database.selectFrom("runs").selectAll().where("task_id", "=", task.id);
  return runs.where("outcome", "=", "running").executeTakeFirst();
}

/** The run whose token a call came with. */
export async function runOfCaller({ database, member, actor }: HubContext): Promise<Run | undefined> {
  if (member.kind === "person") return undefined;
  const runs = database.selectFrom("runs").selectAll();
  return runs.where("token_id", "=", actor.credential.replace("token:", "")).executeTakeFirst();
}

/** Ends the run and its token, judges it by the board, and sets the task aside if its runs lead nowhere. */
export async function closeRun(
  board: Board,
  task: Task,
  run: Run,
  outcome: Run["outcome"],
  commits = 0,
): Promise<void> {
  const { database, time } = board;
  const productive = outcome === "cancelled" ? null : Number(commits > 0 || (await hasAdvanced(database, run)));
  await database.updateTable("runs").set({ outcome, productive, finished_at: time }).where("id", "=", run.id).execute();
  await revokeToken(database, run.token_id);
  // What a model said before it was cut short was not its last word, so the task has to come back.
  if (outcome !== "completed") {
    const said = database.updateTable("task_entries").where("task_id", "=", task.id).where("run_id", "=", run.id);
    await said.set({ answers: null }).execute();
  }
  await announce(board, "run.finished", { task: task.id, run: run.id });

  const waitsForAgents = !task.human && !FINISHED.includes(task.status);
  const reason = waitsForAgents && productive !== null && (await reasonToSetAside(database, task, run.member_id));
  if (!reason) return;
  await addEntry({ ...board, member: undefined }, task, "edit", "set it aside");
  await saveTask(board, task, "task.set_aside", { set_aside: reason });
  await callForPerson(board, task, "was set aside");
}

async function hasAdvanced(database: TeamDatabase, run: Run): Promise<boolean> {
  const entries = database.selectFrom("task_entries").select("id").where("task_id", "=", run.task_id);
  const advances = entries
    .where("run_id", "=", run.id)
    .where("kind", "in", run.board_only ? ["move", "assignment", "comment"] : ["move", "assignment"]);
  return (await advances.executeTakeFirst()) !== undefined;
}

/** Counts only the runs since a person last touched the task. */
async function reasonToSetAside(database: TeamDatabase, task: Task, agentId: string): Promise<string | undefined> {
  const runs = await database
    .selectFrom("runs")
    .select(["member_id", "productive", "outcome"])
    .where("task_id", "=", task.id)
    .where("revision", ">=", task.attended)
    .where("productive", "is not", null)
    .orderBy("id")
    .execute();
  const last = runs.filter(({ member_id: id }) => id === agentId).slice(-MAX_UNPRODUCTIVE_RUNS);
  if (last.length === MAX_UNPRODUCTIVE_RUNS && !last.some(({ productive }) => productive)) {
    const outcomes = last.map(({ outcome }) => outcome.replace("_", " ")).join(", ");
    return `${MAX_UNPRODUCTIVE_RUNS} runs in a row made no commit, move or hand-over (${outcomes}).`;
  }
  return runs.length >= MAX_UNATTENDED_RUNS ? `${runs.length} runs went by without a person.` : undefined;
}

export function runQuery(database: TeamDatabase) {
  return database
    .selectFrom("runs")
    .innerJoin("usage", "usage.id", "runs.id")
    .innerJoin("members", "members.id", "runs.member_id")
    .select(["runs.id", "runs.task_id", "members.name as agent", "host", "model", "outcome", "productive", "report"])
    .select(["started_at", "finished_at", "duration_ms", "tokens_in", "tokens_out", "cost_usd"])
    .orderBy("runs.id", "desc");
}

export async function runViews(query: ReturnType<typeof runQuery>) {
  return (await query.execute()).map(({ report, productive, ...run }) => ({
    ...run,
    productive: productive === null ? null : productive === 1,
    ...(JSON.parse(report ?? "{}") as Report),
  }));
}

export type RunView = Awaited<ReturnType<typeof runViews>>[number];
