import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, NODE, PLACE, WRITES_MAPS } from "../arguments.ts";
import { gapAt, moveNode } from "../edit.ts";
import { Mindmap, nodeLine } from "../mindmap.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  description: "Move a node, with its branch, to another place in its mind map.",
  input: v.object({ map: MAP, node: NODE, ...PLACE }),
  positional: ["map", "node"],
  examples: ['"Checkout rewrite" 12 --parent 4', '"Checkout rewrite" 12 --before 9'],
  async run({ map: reference, node: id, ...place }, context) {
    const map = await Mindmap.revise(context, reference);
    const node = await map.node(id);
    const { path, first: position } = await gapAt(map, place, 1);
    await moveNode(map, node, path, position);
    const changes = { parent: path.at(-1)?.id ?? null, position };
    return { status: "ok", node: await map.show({ ...node, ...changes }), map: await map.save() };
  },
  text: ({ node }) => `Moved ${nodeLine(node)} below #${node.parent}.`,
});
