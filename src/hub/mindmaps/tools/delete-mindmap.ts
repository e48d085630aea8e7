import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, WRITES_MAPS } from "../arguments.ts";
import { Mindmap, mapLine } from "../mindmap.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  effect: "delete",
  description: "Delete a mind map. restore_mindmap brings it back.",
  input: v.object({ map: MAP }),
  positional: ["map"],
  examples: ['"Checkout rewrite"'],
  async run({ map: reference }, context) {
    const map = await Mindmap.revise(context, reference);
    map.row.deleted_at = context.cause.time;
    return { status: "ok", map: await map.save() };
  },
  text: ({ map }) => `Deleted ${mapLine(map)}`,
});
