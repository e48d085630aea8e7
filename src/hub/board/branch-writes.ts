import type { ToolOutput } from "../../core/tools/run-tool.ts";
import { hasCode, messageOf, Refusal } from "../../lib/errors.ts";
import { KEPT_IN_GIT } from "../data/git-copy.ts";
import type { HubContext } from "../data/hub-context.ts";
import { runOfCaller } from "./runs.ts";
import { nextId } from "./tasks.ts";

export const BRANCH_TOOLS = ["propose_decision", "store_memory", "flag_question"] as const;
const MAX_PER_RUN = 50;

/**
 * Keeps a write that a run's model made, and that failed only because its file is in git, for the supervisor to make on
 * the run's branch. Any other failure is thrown again.
 */
export async function keepForBranch(context: HubContext, given: object, failure: unknown): Promise<ToolOutput> {
  const { database, cause, usedProject } = context;
  const tool = BRANCH_TOOLS.find((name) => name === cause.operation);
  const run = tool && hasCode(failure, KEPT_IN_GIT) ? await runOfCaller(context) : undefined;
  if (!tool || !run || !usedProject) throw failure;
  const input = JSON.stringify({ ...given, project: undefined, project_id: undefined, cwd: undefined });
  const kept = await database.selectFrom("branch_writes").select("input").where("run_id", "=", run.id).execute();
  if (run.board_only || kept.length >= MAX_PER_RUN) {
    const why = run.board_only ? "This run has no branch to write to" : `A run can add at most ${MAX_PER_RUN} files so`;
    throw new Refusal(KEPT_IN_GIT, messageOf(failure), { guidance: `${why}. Put it in a comment on the task.` });
  }
  if (!kept.some((one) => one.input === input)) {
    const row = { id: nextId(), run_id: run.id, project_id: usedProject.id, tool, input };
    await database.insertInto("branch_writes").values(row).execute();
  }
  const assessment =
    "This is kept in git, so it is written to your branch when the run ends, and reviewed with your code. " +
    "Until that is merged it has no id and is not in force. Do not write the file yourself.";
  return { result: { status: "proposed", assessment }, text: () => assessment };
}
