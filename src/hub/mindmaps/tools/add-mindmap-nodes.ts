import * as v from "valibot";
import { described, operationId } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { plural } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, OUTLINE, PLACE, TEXT, WRITES_MAPS } from "../arguments.ts";
import { cleanText } from "../branch.ts";
import { addBranches, gapAt, unlinkedText } from "../edit.ts";
import { Mindmap } from "../mindmap.ts";
import { parseOutline } from "../outline.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  description: "Add a node, or a whole outline of them, to a mind map.",
  input: v.object({
    map: MAP,
    text: v.optional(described(TEXT, "One node, taken as it is")),
    outline: v.optional(OUTLINE),
    ...PLACE,
    operation_id: operationId,
  }),
  positional: ["map", "text"],
  examples: ['"Checkout rewrite" "Apple Pay" --parent 4', '"Checkout rewrite" --after 7 --outline - < risks.md'],
  async run({ map: reference, text, outline, ...place }, context) {
    const map = await Mindmap.revise(context, reference);
    if ((text === undefined) === (outline === undefined)) throw new UsageError("Give either text or outline.");
    const branches = text
      ? [{ text: cleanText(text), note: "", links: [], children: [] }]
      : parseOutline(outline ?? "");
    const added = await addBranches(map, branches, await gapAt(map, place, branches.length));
    return { status: "ok", ...added, map: await map.save() };
  },
  text: (result) =>
    `Added ${plural(result.count, "node")}, numbered from #${result.ids[0]} in the order given.${unlinkedText(result)}`,
});
