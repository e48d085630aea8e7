import { ulid } from "ulid";
import * as v from "valibot";
import { described, operationId } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { OUTLINE, TEXT, WRITES_MAPS } from "../arguments.ts";
import { type Branch, cleanText } from "../branch.ts";
import { addBranches, unlinkedText } from "../edit.ts";
import { Mindmap, mapLine } from "../mindmap.ts";
import { parseOutline } from "../outline.ts";

export default defineHubTool({
  ...WRITES_MAPS,
  description: "Make a mind map, empty or from an outline.",
  input: v.object({
    name: v.optional(described(TEXT, "The root's text. Not needed if the outline has one node at its top")),
    outline: v.optional(OUTLINE),
    operation_id: operationId,
  }),
  positional: ["name"],
  examples: ['"Checkout rewrite"', "--outline - < checkout.md"],
  async run({ name, outline }, context) {
    const project = await context.project();
    const root = rootOf(name && cleanText(name), outline ? parseOutline(outline) : []);
    const counts = { revision: 1, size: 0, last_node: 0 };
    const blank = { name_key: "", author_id: "", updated_at: "", deleted_at: null };
    const map = new Mindmap(context, project, {
      id: ulid(),
      project_id: project.id,
      name: root.text,
      ...counts,
      ...blank,
    });
    await context.database.insertInto("mindmaps").values(map.row).execute();
    const { unlinked } = await addBranches(map, [root], { path: [], first: 1, step: 1 });
    return { status: "ok", map: await map.save(), unlinked };
  },
  text: (result) => `Created ${mapLine(result.map)}${unlinkedText(result)}`,
});

function rootOf(name: string | undefined, tops: Branch[]): Branch {
  const [only] = tops.length === 1 ? tops : [];
  if (only && (!name || name === only.text)) return only;
  if (name) return { text: name, note: "", links: [], children: tops };
  throw new UsageError(
    tops.length > 0
      ? `The outline has ${tops.length} nodes at its top, so the map needs a name.`
      : "Give a name or an outline.",
  );
}
