import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { renaming } from "../audit.ts";
import { requireClient } from "../clients.ts";
import { defineHubTool } from "../hub-tool.ts";
import { nameKey } from "../projects.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Rename a project on the hub, describe it, or give it to a client.",
  input: v.object({
    name: v.optional(filledText(100)),
    description: v.optional(text(2000)),
    client: v.optional(described(text(100), "By slug; empty for none")),
  }),
  examples: ["--project shop --client acme"],
  async run({ name: given, description, client }, context) {
    const { database, actor } = context;
    const project = await context.project();
    const name = given?.trim() ?? project.name;
    if (name !== project.name) await (await import("../create-project.ts")).claimName(context, name, project.id);
    const client_id = client ? (await requireClient(database, actor, client)).id : client === "" ? null : undefined;
    const change = { name, name_key: nameKey(name), description, client_id };
    await database.updateTable("projects").set(change).where("id", "=", project.id).execute();
    if (name !== project.name) context.target = renaming(project.name, name);
    await context.publish({ type: "project.changed", scope: "every", projectId: project.id });
    return { status: "ok", project: await context.project(project.id), assessment: `Updated ${quoteLine(name)}.` };
  },
});
