import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { capability, reading } from "../arguments.ts";
import { quoteText, readText } from "../texts.ts";

export default defineTool({
  description: "Read the living spec of a capability: what it does today. A spec's id is its capability.",
  input: v.object({ capability: v.optional(capability), spec_id: v.optional(capability), ...reading }),
  positional: ["capability"],
  examples: ["seat-holds", "seat-holds --revision 2"],
  effect: "read",
  permission: "sdd:read",
  run({ spec_id: id, capability = id, revision }, context) {
    if (!capability) throw new UsageError("Give capability or spec_id.");
    return readText(context, { type: "living", capability }, revision);
  },
  text: quoteText,
});
