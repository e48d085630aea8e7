import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock } from "../../../core/tools/quote.ts";
import { withoutInvisibles } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, NODE, READS_MAPS } from "../arguments.ts";
import { type Branch, ROOT } from "../branch.ts";
import { toMarkdown } from "../markdown.ts";
import { toMermaid } from "../mermaid.ts";
import { Mindmap, type RowTree } from "../mindmap.ts";

export default defineHubTool({
  ...READS_MAPS,
  description: "Give a mind map, or one branch of it, as a Markdown outline or a Mermaid diagram.",
  input: v.object({
    map: MAP,
    as: v.optional(v.picklist(["markdown", "mermaid"]), "markdown"),
    node: v.optional(described(NODE, "Only this node's branch"), ROOT),
    offset: v.optional(described(integer(0), "In characters, to go on after a cut"), 0),
  }),
  positional: ["map"],
  examples: ['"Checkout rewrite" --format raw > checkout.md', '"Checkout rewrite" --as mermaid'],
  async run({ map: reference, as: syntax, node, offset }, context) {
    const map = await Mindmap.open(context, reference);
    const top = await branchOf(map, await map.tree(await map.node(node)));
    return { map: map.summary, outline: (syntax === "mermaid" ? toMermaid : toMarkdown)(top).slice(offset) };
  },
  formats: { raw: ({ outline }) => withoutInvisibles(outline).trimEnd() },
  text: ({ outline }, { offset }) =>
    quoteBlock(outline, { maxLength: MAX_REPLY_LENGTH - 200, rest: (shown) => `pass offset ${offset + shown}` }),
});

async function branchOf(map: Mindmap, tree: RowTree): Promise<Branch> {
  const { text, note = "", links = [] } = await map.show(tree);
  const children: Branch[] = [];
  for (const child of tree.children) children.push(await branchOf(map, child));
  return { text, note, links: links.map(({ ref }) => ref), children };
}
