import * as v from "valibot";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";
import { lastDelivery, webhookOf } from "../webhook.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  effect: "read",
  description: "Show where the hub's webhook goes, and how its last call went.",
  input: v.object({}),
  examples: [""],
  async run(_input, { database }) {
    const [webhook, last] = [await webhookOf(database), await lastDelivery(database)];
    const queue = database.selectFrom("deliveries").select(({ fn }) => fn.countAll<number>().as("waiting"));
    // The rest of the URL is often all that protects it.
    return { origin: webhook && new URL(webhook.url).origin, last, ...(await queue.executeTakeFirstOrThrow()) };
  },
  text: ({ origin, last, waiting }) =>
    origin
      ? `Calls go to ${origin}. Last: ${last ? `${last.outcome} at ${last.time}` : "none yet"}. Waiting: ${waiting}.`
      : "The hub calls no webhook.",
});
