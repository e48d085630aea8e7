import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { oneLine } from "../../../lib/text.ts";
import type { Place } from "../../../record/session/local-session.ts";
import { defineCommand } from "../command.ts";
import { hasBrowser, openBrowser } from "../login/open-browser.ts";
import { canAsk, print, printError, STOP_SIGNALS } from "../terminal.ts";

export default defineCommand({
  description: "Open this project's record in a browser, with no hub and no account.",
  input: v.object({
    port: v.optional(described(integer(0, 65_535), "On 127.0.0.1. A free one unless given")),
    open: v.optional(described(v.boolean(), "Open it in a browser, unless --no-open"), true),
  }),
  examples: ["", "--port 7411 --no-open"],
  async run({ port = 0, open, ...place }, session) {
    const stopped = new Promise((resolve) => {
      for (const signal of STOP_SIGNALS) process.once(signal, resolve);
    });
    const located = await session.locate(place as Place);
    const server = await (await import("../../ui/serve.ts")).serveUi(session, place as Place, port);
    const offerLink = (): void => {
      const link = server.newLink();
      print(`Open ${oneLine(located.project.name)} at this link, which works once: ${link}`);
      if (open && hasBrowser()) openBrowser(link);
    };
    offerLink();
    const keys = canAsk() ? process.stdin.on("data", offerLink) : undefined;
    if (keys) print("Enter gives a new link, and Ctrl-C stops.");

    const ending = new AbortController();
    const follower = located.project.link && (await import("../../../record/replicas/follower.ts"));
    const syncing = follower?.follow(session, located, ending.signal, (news) => printError(`Warning: ${news}`));
    await stopped;
    ending.abort();
    keys?.destroy();
    server.close();
    await syncing;
    return undefined;
  },
});
