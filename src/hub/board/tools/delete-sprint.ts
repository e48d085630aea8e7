import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MANAGES } from "../arguments.ts";
import { announce } from "../board.ts";
import { assessmentText } from "../changed.ts";
import { editSprint } from "../editing.ts";
import { moveToSprint } from "../sprints.ts";
import { taskQuery } from "../tasks.ts";

export default defineHubTool({
  ...MANAGES,
  effect: "delete",
  description: "Delete a sprint and its retrospectives for good. Its tasks stay.",
  input: v.object({
    sprint_id: described(text(100), "Its id or name"),
    confirm: described(v.boolean(), "Must be true"),
  }),
  positional: ["sprint_id"],
  examples: ['"Sprint 14" --confirm'],
  async run({ sprint_id: reference, confirm }, context) {
    if (!confirm) throw new Refusal("declined", "confirm must be true. Nothing was deleted.");
    const { board, sprint } = await editSprint(context, reference);
    const { database } = board;
    // Deleted tasks too: the sprint's row takes with it every row that still refers to it.
    await moveToSprint(board, await taskQuery(database).where("sprint_id", "=", sprint.id).execute(), sprint);
    await database.deleteFrom("sprints").where("id", "=", sprint.id).execute();
    await announce(board, "board.changed");
    return { status: "ok", assessment: `Deleted ${quoteLine(sprint.name)}.` };
  },
  text: assessmentText,
});
