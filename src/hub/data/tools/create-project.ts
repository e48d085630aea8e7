import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../hub-tool.ts";

export default defineHubTool({
  description: "Create a project on the hub, with you as its first member.",
  input: v.object({
    name: filledText(100),
    description: v.optional(text(2000)),
    client: v.optional(described(text(100), "The client that it is for, by slug")),
  }),
  positional: ["name"],
  examples: ["shop", "portal --client acme"],
  effect: "write",
  permission: "project:write",
  scope: "record",
  async run(input, context) {
    const { createHubProject } = await import("../create-project.ts");
    const { id, name } = await createHubProject(context, input);
    return { status: "ok", project_id: id, name };
  },
  text: ({ project_id: id, name }) => `Created the project ${quoteLine(name)}, with the id ${id}.`,
});
