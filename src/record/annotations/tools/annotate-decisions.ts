import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { annotatedText, MAX_REQUESTS, REQUEST } from "../request.ts";

export default defineTool({
  description: "Set the triggers of many decisions and conventions, all or none. Fields left out stay.",
  input: v.object({ annotations: v.pipe(v.array(REQUEST), v.minLength(1), v.maxLength(MAX_REQUESTS)) }),
  examples: [`--annotations '[{"decision":4,"avoid":["Kafka"]},{"decision":5,"files_added":["migrations/*"]}]'`],
  effect: "write",
  permission: "record:write",
  refersTo: ({ annotations }) => ({ decisions: annotations.map(({ decision }) => decision) }),
  run: async ({ annotations }, context) => (await import("../annotate.ts")).annotate(context, annotations),
  text: annotatedText,
});
