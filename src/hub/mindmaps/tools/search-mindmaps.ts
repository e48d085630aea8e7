import * as v from "valibot";
import { described, filledText, integer } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, READS_MAPS } from "../arguments.ts";
import { Mindmap, nodeLine } from "../mindmap.ts";

export default defineHubTool({
  ...READS_MAPS,
  description: "Search the nodes and notes of the project's mind maps.",
  input: v.object({
    query: filledText(1000),
    map: v.optional(described(MAP, "Only in this one")),
    limit: v.optional(integer(1, 25), 10),
  }),
  positional: ["query"],
  examples: ['"payment retries"'],
  async run({ query, map, limit }, context) {
    const only = map === undefined ? undefined : (await Mindmap.open(context, map)).row.id;
    const { searchNodes } = await import("../search.ts");
    return { hits: await searchNodes(context, query, limit, only) };
  },
  text: ({ hits }) =>
    hits
      .map(({ map, node, path, excerpt }) => {
        const where = path.length > 0 ? ` in ${quoteLine(path.join(" > "), 200)}` : "";
        return `- ${nodeLine(node)}${where} [map ${map.id}]${excerpt && `\n  ${quoteLine(excerpt)}`}`;
      })
      .join("\n") || "No node matches.",
});
