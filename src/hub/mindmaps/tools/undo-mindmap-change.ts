import * as v from "valibot";
import { described, operationId } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, REVISION, WRITES_MAPS } from "../arguments.ts";
import { Mindmap } from "../mindmap.ts";
import { ownChange, undoChange } from "../undo.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  effect: "delete",
  description:
    "Take back one of your changes to a mind map. It is refused if later work would go with it. Undo an undo to redo.",
  input: v.object({
    map: MAP,
    revision: v.optional(described(REVISION, "The one that the change made. By default your last change in effect")),
    despite: v.optional(described(REVISION, "From a refusal, once the user agrees to lose what it lists")),
    operation_id: operationId,
  }),
  positional: ["map", "revision"],
  examples: ['"Checkout rewrite"', '"Checkout rewrite" 41 --despite 44'],
  async run({ map: reference, revision, despite }, context) {
    const map = await Mindmap.revise(context, reference);
    const change = await ownChange(map, revision);
    // The first reply may have been lost, so a repeat gets the same answer.
    if (!change.undone_by) {
      await undoChange(map, change, despite);
      await map.save(change);
    }
    return { status: "ok", undone: change.revision, revision: change.undone_by ?? map.row.revision };
  },
  text: ({ undone, revision }) =>
    `Revision ${revision} took back revision ${undone}. Undo ${revision} to have it again.`,
});
