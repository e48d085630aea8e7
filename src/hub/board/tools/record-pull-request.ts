import * as v from "valibot";
import { described, flag, integer, text } from "../../../core/tools/arguments.ts";
import { oneLine } from "../../../lib/text.ts";
import { forbidden } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { ADDRESS, TASK, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { isClaimed } from "../claims.ts";
import { annotateTask, type Editing } from "../editing.ts";
import { moveTask } from "../moves.ts";
import { PULL_REQUEST_STATES } from "../pull-requests.ts";
import { addEntry, callForPerson, nextId, saveTask } from "../tasks.ts";
import { columnWith, FINISHED } from "../workflow.ts";

export default defineHubTool({
  ...WRITES,
  supervisorOnly: true,
  description:
    "Note a task's pull request. A merge finishes the task, though only a person's word takes it out of a human column.",
  input: v.object({
    task_id: TASK,
    url: ADDRESS,
    number: integer(1, 2 ** 31 - 1),
    state: v.optional(v.picklist(PULL_REQUEST_STATES), "open"),
    ended_by: v.optional(described(text(255), "Who merged or closed it, as the forge calls them")),
    by_bot: flag("No person merged it, so it is nobody's verdict"),
  }),
  examples: ["--task-id APP-12 --url https://github.com/acme/app/pull/7 --number 7"],
  async run({ task_id: key, url, number, state, ended_by: by, by_bot: isByBot }, context) {
    const editing = await annotateTask(context, key);
    const { board, task } = editing;
    const { database } = board;
    if (board.runId) throw forbidden("This is the supervisor's to do, and a run's token cannot.");
    const rows = database.selectFrom("pull_requests").selectAll().where("task_id", "=", task.id);
    const known = await rows.where("url", "=", url).executeTakeFirst();
    // A merge counts once, or it could be replayed to finish a task that a person has reopened.
    if (known?.state === "merged" && known.settled) return changed(editing, "Nothing is new on");

    const isNews = known?.state !== state;
    const endedBy = state === "open" || !by ? null : oneLine(by);
    const what = `pull request ${number} ${state === "open" ? "is open" : `was ${state}`}${endedBy ? ` by ${endedBy}` : ""}`;
    if (isNews) await addEntry(board, task, "edit", `reported that ${what}`);
    const isVerdict = state === "merged" && !isByBot;
    const settled = isVerdict && (await finish(editing));
    if (isNews && state !== "open" && !settled) await sendToPerson(editing, what);

    const row = { url, number, state, ended_by: endedBy, settled: Number(settled) };
    // One that is opened again becomes the task's newest.
    const id = known && !(isNews && state === "open") ? known.id : nextId();
    if (known) await database.deleteFrom("pull_requests").where("id", "=", known.id).execute();
    await database
      .insertInto("pull_requests")
      .values({ ...row, id, task_id: task.id })
      .execute();
    if (isNews || settled) await saveTask(board, task, "task.updated", { updated_at: board.time });
    return changed(editing, "Noted the pull request of");
  },
  text: assessmentText,
});

/** The hub cannot ask the forge, so an agent's word moves a task only where the agent itself could. */
async function finish({ board, task }: Editing): Promise<boolean> {
  if (FINISHED.includes(task.status)) return true;
  if (board.member?.kind !== "person" && (task.human || isClaimed(task, board.time))) return false;
  await moveTask(board, task, columnWith(board.columns, "done"));
  return true;
}

async function sendToPerson({ board, task }: Editing, what: string): Promise<void> {
  if (FINISHED.includes(task.status)) return;
  const column = board.columns.find(({ human, status }) => human && status === "in_review");
  if (!task.human && column && !isClaimed(task, board.time)) {
    await moveTask(board, task, column);
    // An agent's move has called for one already.
    if (board.member?.kind === "agent") return;
  } else if (!task.human) await saveTask(board, task, "task.set_aside", { set_aside: `Its ${what}.` });
  await callForPerson(board, task, `waits, since ${what}`);
}
