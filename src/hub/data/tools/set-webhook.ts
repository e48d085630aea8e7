import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";
import { setWebhook } from "../webhook.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Have the hub call a URL, such as a Slack incoming webhook, whenever something waits for a person.",
  input: v.object({ url: described(text(2000), "HTTPS; empty to stop the calls. `-` reads it from standard input") }),
  positional: ["url"],
  examples: ["- < slack-url.txt", '""'],
  takesSecret: true,
  givesSecret: true,
  async run({ url }, context) {
    const webhook = await setWebhook(context.database, url.trim());
    context.target = webhook ? new URL(webhook.url).origin : "none";
    const assessment = webhook
      ? `A first message is on its way to ${context.target}. Calls are signed with this secret, shown only now:\n${webhook.secret}`
      : "The hub calls no webhook.";
    return { status: "ok", secret: webhook?.secret, assessment };
  },
});
