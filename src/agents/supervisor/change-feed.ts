import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 20_000;
/** The hub writes at least every 15 seconds, so a stream that is silent for this long has died unnoticed. */
const SILENCE_MS = 45_000;

export interface FeedEvent {
  type: string;
  [field: string]: unknown;
}

/** Follows a hub's events until `stop`, connecting again after any fault. Each connection starts with `ready`. */
export async function followFeed(
  origin: string,
  token: () => string | undefined,
  onEvent: (event: FeedEvent) => void,
  stop: AbortSignal,
): Promise<void> {
  for (let pause = FIRST_PAUSE_MS; !stop.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const connection = new AbortController();
    const close = (): void => connection.abort();
    const silence = setTimeout(close, SILENCE_MS);
    stop.addEventListener("abort", close);
    try {
      const headers = { authorization: `Bearer ${token()}` };
      const response = await fetch(`${origin}/api/events`, { headers, redirect: "error", signal: connection.signal });
      // The poll that this brings on says what is wrong with the login.
      if (response.status === 401) onEvent({ type: "refused" });
      // On Node 20, once garbage has been collected, a request's signal no longer reaches its body.
      const body = response.body as Parameters<typeof Readable.fromWeb>[0];
      const input = Readable.fromWeb(body, { signal: connection.signal }).on("error", () => {});
      const parser = createParser({
        onEvent({ data }) {
          pause = FIRST_PAUSE_MS;
          onEvent(JSON.parse(data));
        },
      });
      for await (const text of input.setEncoding("utf8")) {
        silence.refresh();
        parser.feed(text);
      }
    } catch {
      // Polling goes on meanwhile, and reports a hub that is down.
    } finally {
      clearTimeout(silence);
      stop.removeEventListener("abort", close);
      close();
    }
    await sleep(pause, undefined, { signal: stop }).catch(() => {});
  }
}
