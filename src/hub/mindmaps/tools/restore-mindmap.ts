import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, NODE, WRITES_MAPS } from "../arguments.ts";
import { restoreBranches } from "../edit.ts";
import { Mindmap, mapLine } from "../mindmap.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  description: "Bring back a deleted mind map or, with `node`, a branch that was removed from one.",
  input: v.object({ map: MAP, node: v.optional(described(NODE, "The node that was removed")) }),
  positional: ["map"],
  examples: ['"Checkout rewrite"', '"Checkout rewrite" --node 12'],
  async run({ map: reference, node }, context) {
    const map = await Mindmap.revise(context, reference, node === undefined ? "deleted" : undefined);
    if (node !== undefined) await restoreBranch(map, node);
    map.row.deleted_at = null;
    return { status: "ok", map: await map.save() };
  },
  text: ({ map }, { node }) => `Restored ${node === undefined ? "" : `#${node} in `}${mapLine(map)}`,
});

async function restoreBranch(map: Mindmap, id: number): Promise<void> {
  const node = await map.rows().where("id", "=", id).where("removed_with", "!=", 0).executeTakeFirst();
  if (!node) throw new PrecedentError("not_found", `No node ${id} has been removed from this map.`);
  await restoreBranches(map, [node]);
}
