import * as v from "valibot";
import { flag, integer, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { allChanges, changeFields, changeLine } from "../changes.ts";
import { SPECS } from "../kind.ts";
import { listText } from "../list-text.ts";
import { CHANGE_STATUSES, PHASES } from "../specs.ts";

export default defineTool({
  description: "List planned changes, the most recently touched first.",
  input: v.object({
    status: v.optional(v.picklist(CHANGE_STATUSES)),
    phase: v.optional(v.picklist(PHASES)),
    sprint_id: v.optional(text(100)),
    include_archived: flag("Also archived changes"),
    limit: v.optional(integer(1, 1000), 200),
    offset: v.optional(integer(0), 0),
  }),
  examples: ["", "--phase design"],
  effect: "read",
  permission: "sdd:read",
  async run({ status, phase, sprint_id: sprint, include_archived: all, limit, offset }, context) {
    const changes = allChanges(await context.collection(SPECS)).filter(
      (change) =>
        (status ? change.status === status : all || change.status !== "archived") &&
        (!phase || change.phase === phase) &&
        (!sprint || change.sprintId === sprint),
    );
    return { changes: changes.slice(offset, offset + limit).map(changeFields), total: changes.length };
  },
  text: ({ changes, total }, { offset }) =>
    listText(
      changes.map((change) => `- ${changeLine(change)}`),
      total,
      offset,
      "change",
    ),
});
