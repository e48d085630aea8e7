import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { linesWithin, someOf } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, NODE, READS_MAPS } from "../arguments.ts";
import { ROOT, walk } from "../branch.ts";
import { changesOf } from "../changes.ts";
import { type MapNode, Mindmap, mapLine, type NodeRow, nodeLine } from "../mindmap.ts";

const NOTE_PREVIEW_LENGTH = 200;

export default defineHubTool({
  ...READS_MAPS,
  description: "Read a mind map, or one branch of it, as a tree with each node's id.",
  input: v.object({
    map: MAP,
    node: v.optional(described(NODE, "Only this node's branch, with its whole note"), ROOT),
    depth: v.optional(described(integer(0), "Only this many levels below it")),
    since: v.optional(described(integer(0, 2 ** 31 - 1), "Instead, the nodes that changed after this revision")),
  }),
  positional: ["map"],
  examples: ['"Checkout rewrite"', '"Checkout rewrite" --node 12 --depth 2'],
  async run({ map: reference, node, depth = Number.POSITIVE_INFINITY, since }, context) {
    // The map's row is read first, so the nodes are at least as new as the revision that the reply names.
    const map = await Mindmap.open(context, reference);
    const isWhole = since === undefined || since > map.row.revision;
    const rows: NodeRow[] = isWhole
      ? await rowsFrom(map, await map.node(node), depth)
      : await map.rows().where("revision", ">", since).execute();
    const nodes: MapNode[] = [];
    for (const row of rows) if (!row.removed_with) nodes.push(await map.show(row));
    const removed = rows.filter((row) => row.removed_with).map(({ id }) => id);
    return {
      map: map.summary,
      is_whole: isWhole,
      nodes,
      removed,
      own_revisions: isWhole ? [] : await ownSince(map, since),
    };
  },
  text({ map, nodes, removed, is_whole: isWhole }) {
    const depths = new Map<number | null, number>();
    const all = nodes.map((node, place) => {
      const depth = isWhole ? (depths.get(node.parent) ?? -1) + 1 : 0;
      depths.set(node.id, depth);
      const line = `${"  ".repeat(depth)}- ${nodeLine(node)}${isWhole ? "" : ` below #${node.parent ?? "none"}`}`;
      if (!node.note) return line;
      return place === 0
        ? `${line}\n${quoteBlock(node.note)}`
        : `${line} note ${quoteLine(node.note, NOTE_PREVIEW_LENGTH)}`;
    });
    const lines = linesWithin(all, MAX_REPLY_LENGTH - 2000);
    if (lines.length < all.length)
      lines.push(`(${all.length - lines.length} more nodes: narrow it with node or depth)`);
    if (removed.length > 0) lines.push(`Removed: ${someOf(removed.map(String), 100)}`);
    return [`${mapLine(map)} at revision ${map.revision}`, ...lines].join("\n");
  },
});

/** Tells a caller whose write got no reply whether it was made. */
async function ownSince(map: Mindmap, since: number): Promise<number[]> {
  const own = changesOf(map.database, map.row.id).where("author_id", "=", map.context.member.id);
  const rows = await own.where("revision", ">", since).orderBy("revision").execute();
  return rows.map(({ revision }) => revision);
}

async function rowsFrom(map: Mindmap, top: NodeRow, depth: number): Promise<NodeRow[]> {
  return depth === 0 ? [top] : [...walk(await map.tree(top))].flatMap(([row, level]) => (level <= depth ? row : []));
}
