import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { artifactCapability, artifactKey, changeName, kind, reading } from "../arguments.ts";
import { quoteText, readText } from "../texts.ts";

export default defineTool({
  description: "Read one document of a change by its change and kind.",
  input: v.object({ change_name: changeName, kind, capability: artifactCapability, ...reading }),
  positional: ["change_name", "kind", "capability"],
  examples: ["add-waitlist design"],
  effect: "read",
  permission: "sdd:read",
  run: ({ revision, ...key }, context) => readText(context, artifactKey(key), revision),
  text: quoteText,
});
