import * as v from "valibot";
import { filledText, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { changeName } from "../arguments.ts";
import { changeFields, changeLine, editChange, requireChange } from "../changes.ts";
import { SPECS } from "../kind.ts";
import { CHANGE_STATUSES, PHASES } from "../specs.ts";

export default defineTool({
  description: "Set the phase, status, title or sprint of an existing change.",
  input: v.object({
    change_id: changeName,
    phase: v.optional(v.picklist(PHASES)),
    status: v.optional(v.picklist(CHANGE_STATUSES)),
    title: v.optional(filledText(300)),
    sprint_id: v.optional(text(100)),
  }),
  positional: ["change_id"],
  examples: ["add-waitlist --phase apply", "add-waitlist --status archived"],
  effect: "write",
  overwrites: true,
  permission: "sdd:write",
  async run({ change_id: name, ...fields }, context) {
    if (Object.values(fields).every((value) => value === undefined)) {
      throw new UsageError("Give at least one of phase, status, title and sprint_id.");
    }
    const current = async () => requireChange(await context.collection(SPECS), name);
    await context.transact(async (draft) => {
      await editChange(context, draft, await current(), fields);
      draft.summary = name;
      return {};
    });
    return { change: changeFields(await current()) };
  },
  text: ({ change }) => changeLine(change),
});
