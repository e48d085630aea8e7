import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { oneLine } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { dayOf, MANAGES } from "../arguments.ts";
import { announce } from "../board.ts";
import { assessmentText } from "../changed.ts";
import { editSprint } from "../editing.ts";
import { checkSprint, SPRINT_FIELDS, SPRINT_STATUSES } from "../sprints.ts";

export default defineHubTool({
  ...MANAGES,
  description: "Start, complete or change a sprint.",
  input: v.object({
    sprint_id: described(text(100), "Its id or name"),
    status: v.optional(v.picklist(SPRINT_STATUSES)),
    name: v.optional(filledText(100)),
    ...SPRINT_FIELDS,
  }),
  positional: ["sprint_id"],
  examples: ['"Sprint 14" --status active'],
  overwrites: true,
  async run({ sprint_id: reference, status, name, goal, starts_at: start, ends_at: end }, context) {
    const { board, sprint } = await editSprint(context, reference);
    const dates = { starts_at: dayOf("starts_at", start), ends_at: dayOf("ends_at", end) };
    const given = Object.entries({ status, name: name && oneLine(name), goal, ...dates });
    Object.assign(sprint, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
    await checkSprint(board.database, sprint);
    await board.database.updateTable("sprints").set(sprint).where("id", "=", sprint.id).execute();
    await announce(board, "board.changed");
    return { status: "ok", sprint, assessment: `${quoteLine(sprint.name)} is ${sprint.status}.` };
  },
  text: assessmentText,
});
