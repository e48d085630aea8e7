import * as v from "valibot";
import { defineTool } from "../../core/tools/tool.ts";
import { plural } from "../../lib/text.ts";
import { graphOf } from "./graph.ts";

export default defineTool({
  description: "Get the decisions and their links, without their text. `precedent graph` draws them.",
  input: v.object({}),
  examples: ["--json"],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  run: async (_input, context) => ({ graph: await graphOf(context, false) }),
  text: ({ graph: { nodes, supersession_edges: supersessions, citation_edges: citations } }) =>
    `${plural(nodes.length, "decision")}, ${plural(supersessions.length, "supersession")}, ${plural(citations.length, "citation")}.`,
});
