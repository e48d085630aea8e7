import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MANAGES } from "../arguments.ts";
import { announce } from "../board.ts";
import { assessmentText } from "../changed.ts";
import { editSprint } from "../editing.ts";
import { nextId } from "../tasks.ts";

const NOTE = v.optional(text(20_000));

export default defineHubTool({
  ...MANAGES,
  description: "Record how a sprint went.",
  input: v.object({
    sprint_id: described(text(100), "Its id or name"),
    went_well: NOTE,
    went_wrong: NOTE,
    action_items: NOTE,
  }),
  positional: ["sprint_id"],
  examples: ['"Sprint 14" --went-well "Reviews were quick"'],
  async run({ sprint_id: reference, ...notes }, context) {
    const { board, sprint } = await editSprint(context, reference);
    if (!Object.values(notes).some((note) => note?.trim()))
      throw new Refusal("invalid_argument", "Give went_well, went_wrong or action_items.");
    const origin = { id: nextId(), sprint_id: sprint.id, member_id: context.member.id, created_at: board.time };
    const retrospective = { ...origin, ...notes };
    await board.database.insertInto("retrospectives").values(retrospective).execute();
    await announce(board, "board.changed");
    return { status: "ok", retrospective, assessment: `Recorded a retrospective of ${quoteLine(sprint.name)}.` };
  },
  text: assessmentText,
});
