import { defineTool } from "../../../core/tools/tool.ts";
import { annotatedText, REQUEST } from "../request.ts";

export default defineTool({
  description: "Set when a decision is raised. Fields left out stay.",
  input: REQUEST,
  positional: ["decision"],
  examples: [`D4 --rule "Queue jobs in PostgreSQL, not in a broker." --avoid Kafka --files-affected "src/jobs/**"`],
  effect: "write",
  permission: "record:write",
  refersTo: ({ decision }) => ({ decisions: [decision] }),
  run: async (request, context) => (await import("../annotate.ts")).annotate(context, [request]),
  text: annotatedText,
});
