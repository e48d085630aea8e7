import * as v from "valibot";
import { integer } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { plural } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, READS_MAPS } from "../arguments.ts";
import { changesOf, parseChange } from "../changes.ts";
import { Mindmap, type NodeRow } from "../mindmap.ts";

interface RemovedBranch {
  node: number;
  text: string;
  size: number;
  parent_text: string;
  /** The removed branch that holds its parent, and must come back first. */
  inside?: number;
  /** Known for as long as the change is kept. */
  removed_by?: string;
  removed_at?: string;
}

export default defineHubTool({
  ...READS_MAPS,
  description: "List the branches that were removed from a mind map, latest first. restore_mindmap brings one back.",
  input: v.object({ map: MAP, limit: v.optional(integer(1, 100), 30), offset: v.optional(integer(0), 0) }),
  positional: ["map"],
  examples: ['"Checkout rewrite"'],
  async run({ map: reference, limit, offset }, context) {
    const map = await Mindmap.open(context, reference);
    const latest = map.rows().whereRef("removed_with", "=", "id").orderBy("revision", "desc").orderBy("id");
    const tops = await latest
      .limit(limit + 1)
      .offset(offset)
      .execute();
    return {
      branches: tops.length > 0 ? await describe(map, tops.slice(0, limit)) : [],
      has_more: tops.length > limit,
    };
  },
  text({ branches, has_more: hasMore }, { limit, offset }) {
    const lines = branches.map(({ node, text, size, parent_text: parent, inside, removed_by: by }) => {
      const facts = [plural(size, "node"), by && `by ${quoteLine(by, 100)}`, inside && `restore #${inside} first`];
      return `- #${node} ${quoteLine(text, 200)} below ${quoteLine(parent, 100)} [${facts.filter(Boolean).join(", ")}]`;
    });
    if (hasMore) lines.push(`There are more: pass offset ${offset + limit}.`);
    return lines.join("\n") || "No removed branches.";
  },
});

async function describe(map: Mindmap, tops: NodeRow[]): Promise<RemovedBranch[]> {
  const [ids, revisions] = [tops.map(({ id }) => id), tops.map(({ revision }) => revision)];
  const parents = await map.rowsWith(tops.map(({ parent }) => parent ?? 0));
  const changes = (await changesOf(map.database, map.row.id).where("revision", "in", revisions).execute()).map(
    parseChange,
  );
  const sizes = await map
    .rows()
    .clearSelect()
    .select(({ fn }) => ["removed_with", fn.countAll().as("size")])
    .where("removed_with", "in", ids)
    .groupBy("removed_with")
    .execute();
  return tops.map(({ id, text, parent: parentId }) => {
    const parent = parents.find((one) => one.id === parentId);
    const removal = changes.find(({ steps }) =>
      steps.some((step) => step.kind === "removed" && step.nodes.includes(id)),
    );
    return {
      node: id,
      text,
      size: Number(sizes.find(({ removed_with: top }) => top === id)?.size),
      parent_text: parent?.text ?? "",
      inside: parent?.removed_with || undefined,
      removed_by: removal?.author,
      removed_at: removal?.time,
    };
  });
}
