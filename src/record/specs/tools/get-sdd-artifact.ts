import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import {
  artifactCapability,
  artifactId,
  artifactKey,
  artifactKeyOfId,
  changeName,
  kind,
  reading,
} from "../arguments.ts";
import { quoteText, readText } from "../texts.ts";

export default defineTool({
  description: "Read one document of a change, by artifact_id or by change_name and kind.",
  input: v.object({
    artifact_id: v.optional(artifactId),
    change_name: v.optional(changeName),
    kind: v.optional(kind),
    capability: artifactCapability,
    ...reading,
  }),
  positional: ["artifact_id"],
  examples: ["add-waitlist/proposal", "add-waitlist/spec/seat-holds --revision 1"],
  effect: "read",
  permission: "sdd:read",
  run: ({ artifact_id: id, revision, ...key }, context) =>
    readText(context, id ? artifactKeyOfId(id) : artifactKey(key), revision),
  text: quoteText,
});
