import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP } from "../arguments.ts";
import { Mindmap, mapLine } from "../mindmap.ts";

export default defineHubTool({
  description: "Erase a mind map that has been deleted. Only a backup brings it back.",
  input: v.object({ map: MAP }),
  positional: ["map"],
  examples: ['"Checkout rewrite"'],
  effect: "delete",
  permission: "mindmap:purge",
  scope: "mindmap",
  peopleOnly: true,
  async run({ map: reference }, context) {
    const map = await Mindmap.revise(context, reference, "deleted");
    const summary = await map.save();
    await context.database.deleteFrom("mindmaps").where("id", "=", summary.id).execute();
    return { status: "ok", map: summary };
  },
  text: ({ map }) => `Erased ${mapLine(map)}`,
});
