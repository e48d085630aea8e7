import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { send } from "../../lib/http-exchange.ts";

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
      const response = await send(new URL("/api/events", origin), { headers, signal: connection.signal });
      // The poll that this brings on says what is wrong with the login.
      if (response.statusCode === 401) onEvent({ type: "refused" });
      const parser = createParser({
        onEvent({ data }) {
          pause = FIRST_PAUSE_MS;
          onEvent(JSON.parse(data));
        },
      });
      for await (const text of response.setEncoding("utf8")) {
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
