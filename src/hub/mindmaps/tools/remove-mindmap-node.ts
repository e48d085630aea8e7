import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { plural } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, NODE, WRITES_MAPS } from "../arguments.ts";
import { ROOT } from "../branch.ts";
import { removeBranches } from "../edit.ts";
import { Mindmap } from "../mindmap.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  effect: "delete",
  description: "Remove a node and its branch from a mind map. restore_mindmap brings them back.",
  input: v.object({ map: MAP, node: NODE }),
  positional: ["map", "node"],
  examples: ['"Checkout rewrite" 12'],
  async run({ map: reference, node }, context) {
    const map = await Mindmap.revise(context, reference);
    if (node === ROOT)
      throw new Refusal("invalid_argument", "The root cannot be removed.", {
        guidance: "delete_mindmap deletes the map.",
      });
    const { size } = map.row;
    await removeBranches(map, [await map.node(node)]);
    return { status: "ok", count: size - map.row.size, map: await map.save() };
  },
  text: ({ count }, { node }) => `Removed ${plural(count, "node")}. restore_mindmap with node ${node} undoes this.`,
});
