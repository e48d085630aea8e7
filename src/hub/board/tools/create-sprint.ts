import * as v from "valibot";
import { filledText } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { oneLine } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { dayOf, MANAGES } from "../arguments.ts";
import { announce } from "../board.ts";
import { assessmentText } from "../changed.ts";
import { editBoard } from "../editing.ts";
import { checkSprint, SPRINT_FIELDS, type Sprint, sprintTarget } from "../sprints.ts";
import { nextId } from "../tasks.ts";

export default defineHubTool({
  ...MANAGES,
  description: "Plan a sprint.",
  input: v.object({ name: filledText(100), ...SPRINT_FIELDS }),
  positional: ["name"],
  examples: ['"Sprint 14" --starts-at 2027-03-01 --ends-at 2027-03-12'],
  async run({ name, goal, starts_at: start, ends_at: end }, context) {
    const board = await editBoard(context, (await context.project()).id);
    const sprint: Sprint = {
      id: nextId(),
      project_id: board.projectId,
      name: oneLine(name),
      goal: goal || null,
      status: "planned",
      starts_at: dayOf("starts_at", start) ?? null,
      ends_at: dayOf("ends_at", end) ?? null,
      task_count: null,
      finished_count: null,
      created_at: board.time,
    };
    await checkSprint(board.database, sprint);
    await board.database.insertInto("sprints").values(sprint).execute();
    context.target = sprintTarget(sprint);
    await announce(board, "board.changed");
    return { status: "ok", sprint, assessment: `Planned ${quoteLine(sprint.name)} (${sprint.id}).` };
  },
  text: assessmentText,
});
