import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { LINKS, MAP, NODE, NOTE, TEXT, WRITES_MAPS } from "../arguments.ts";
import { cleanNote, cleanText } from "../branch.ts";
import { linksJson, reviseNode } from "../edit.ts";
import type { Link } from "../links.ts";
import { Mindmap, type NodeRow, nodeLine } from "../mindmap.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  description: "Change a node's text, note or links. The root's text is the map's name.",
  input: v.object({
    map: MAP,
    node: NODE,
    text: v.optional(TEXT),
    note: v.optional(NOTE),
    old_text: v.optional(described(TEXT, "Refuse unless the text is still this")),
    old_note: v.optional(described(NOTE, "Refuse unless the note is still this")),
    link: v.optional(described(LINKS, "To add: D042, APP-12 or file:plans/q3.md"), []),
    unlink: v.optional(described(LINKS, "To take away"), []),
  }),
  positional: ["map", "node", "text"],
  examples: ['"Checkout rewrite" 12 "Retry failed payments"', '"Checkout rewrite" 12 --link D042 --link APP-12'],
  overwrites: true,
  async run(input, context) {
    const map = await Mindmap.revise(context, input.map);
    const node = await map.node(input.node);
    const changes = {
      text: revised(node, "text", input.text, input.old_text),
      note: revised(node, "note", input.note, input.old_note),
      links: await relinked(map, node, input.link, input.unlink),
    };
    await reviseNode(map, node, changes);
    return { status: "ok", node: await map.show({ ...node, ...changes }), map: await map.save() };
  },
  text: ({ node }) => `Saved ${nodeLine(node)}`,
});

function revised(node: NodeRow, field: "text" | "note", wanted: string | undefined, old: string | undefined): string {
  const clean = field === "text" ? cleanText : cleanNote;
  const [current, next] = [node[field], clean(wanted ?? node[field])];
  if (old === undefined || clean(old) === current || next === current) return next;
  throw new Refusal(
    "stale",
    `Someone has changed this node's ${field} to ${quoteLine(current, 300)}. Nothing was saved.`,
    {
      guidance: "Take in their change, and save again.",
      fields: { [`current_${field}`]: current },
    },
  );
}

async function relinked(map: Mindmap, node: NodeRow, added: string[], taken: string[]): Promise<string> {
  const links: Link[] = [];
  const unwanted = taken.map((ref) => ref.trim().toLowerCase());
  for (const link of JSON.parse(node.links) as Link[]) {
    const refs = unwanted.length > 0 ? [link.ref, (await map.links.show(link)).ref] : [];
    if (!refs.some((ref) => unwanted.includes(ref.toLowerCase()))) links.push(link);
  }
  for (const ref of added) links.push(await map.links.resolve(ref));
  return linksJson(links);
}
