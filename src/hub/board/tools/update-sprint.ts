import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { renaming } from "../../data/audit.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { dayOf, MANAGES } from "../arguments.ts";
import { announce, type Board } from "../board.ts";
import { assessmentText } from "../changed.ts";
import { editSprint } from "../editing.ts";
import {
  checkSprint,
  checkTakesTasks,
  moveToSprint,
  progressOf,
  requireSprint,
  SPRINT_FIELDS,
  SPRINT_STATUSES,
  type Sprint,
} from "../sprints.ts";
import { liveTasks } from "../tasks.ts";
import { FINISHED } from "../workflow.ts";

export default defineHubTool({
  ...MANAGES,
  description: "Start, complete or change a sprint.",
  input: v.object({
    sprint_id: described(text(100), "Its id or name"),
    status: v.optional(v.picklist(SPRINT_STATUSES)),
    name: v.optional(filledText(100)),
    ...SPRINT_FIELDS,
    carry_over_to: v.optional(
      described(text(100), "The sprint that takes a completed one's unfinished tasks; empty for none"),
    ),
  }),
  positional: ["sprint_id"],
  examples: ['"Sprint 14" --status active', '"Sprint 14" --status completed --carry-over-to "Sprint 15"'],
  overwrites: true,
  async run(
    { sprint_id: reference, status, name, goal, starts_at: start, ends_at: end, carry_over_to: next },
    context,
  ) {
    const { board, sprint } = await editSprint(context, reference);
    const former = sprint.name;
    if (status && status !== sprint.status) {
      const progress = await progressOf(board.database, [sprint]);
      Object.assign(sprint, status === "completed" ? progress(sprint) : { task_count: null, finished_count: null });
    }
    const dates = { starts_at: dayOf("starts_at", start), ends_at: dayOf("ends_at", end) };
    const given = Object.entries({ status, name: name && oneLine(name), goal, ...dates });
    Object.assign(sprint, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
    await checkSprint(board.database, sprint);
    await board.database.updateTable("sprints").set(sprint).where("id", "=", sprint.id).execute();
    const carried = next === undefined ? "" : ` ${await carryOver(board, sprint, next.trim())}`;
    if (sprint.name !== former) context.target = renaming(former, sprint.name);
    await announce(board, "board.changed");
    return { status: "ok", sprint, assessment: `${quoteLine(sprint.name)} is ${sprint.status}.${carried}` };
  },
  text: assessmentText,
});

/** Says what became of the unfinished tasks. */
async function carryOver(board: Board, sprint: Sprint, reference: string): Promise<string> {
  const { database, projectId } = board;
  if (sprint.status !== "completed")
    throw new Refusal("invalid_argument", "Tasks are carried over only from a completed sprint.");
  const next = reference ? await requireSprint(database, [projectId], reference) : undefined;
  if (next) checkTakesTasks(next);
  const tasks = await liveTasks(database)
    .where("sprint_id", "=", sprint.id)
    .where("status", "not in", FINISHED)
    .execute();
  await moveToSprint(board, tasks, sprint, next);
  return `${plural(tasks.length, "unfinished task")} ${next ? `went to ${quoteLine(next.name)}` : "left it"}.`;
}
