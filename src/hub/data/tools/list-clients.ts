import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { visibleClients } from "../clients.ts";
import { defineHubTool } from "../hub-tool.ts";

export default defineHubTool({
  description: "List the clients that your projects are for. A client's conventions hold in all of its projects.",
  input: v.object({ include_archived: flag("Offboarded clients too") }),
  examples: [""],
  effect: "read",
  permission: "client:read",
  scope: "record",
  async run({ include_archived: all }, { database, actor }) {
    return { clients: (await visibleClients(database, actor)).filter(({ status }) => all || status !== "offboarded") };
  },
  text: ({ clients }) =>
    clients.map(({ id, slug, name, status }) => `- ${slug} [${status}] ${quoteLine(name)} ${id}`).join("\n") ||
    "No clients.",
});
