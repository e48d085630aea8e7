import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { renaming } from "../audit.ts";
import { CLIENT_STATUSES, requireClient } from "../clients.ts";
import { defineHubTool } from "../hub-tool.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Change a client's name or status. Its projects stay as they are.",
  input: v.object({
    client: described(filledText(100), "By slug or id"),
    name: v.optional(filledText(100)),
    status: v.optional(v.picklist(CLIENT_STATUSES)),
  }),
  positional: ["client"],
  examples: ["acme --status offboarded"],
  async run(input, context) {
    const { database, actor } = context;
    const before = await requireClient(database, actor, input.client);
    const change = { name: input.name?.trim() ?? before.name, status: input.status ?? before.status };
    await database.updateTable("clients").set(change).where("id", "=", before.id).execute();
    context.target =
      change.name === before.name ? before.slug : `${before.slug}, ${renaming(before.name, change.name)}`;
    return { status: "ok", client: { ...before, ...change }, assessment: `${before.slug} is ${change.status}.` };
  },
});
