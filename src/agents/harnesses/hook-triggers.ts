import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { normalized } from "../../lib/text-file.ts";
import { HOSTS } from "../hosts/hosts.ts";

export interface Trigger {
  event: string;
  matcher?: string;
  /** In seconds. */
  timeout?: number;
}

const EVENTS = [...new Set(HOSTS.flatMap(({ harnesses }) => harnesses?.hookEvents ?? []))];

/**
 * When a hook's script runs. A manifest has no field for that, so the script says it in its opening comments, or else
 * by a name such as `session-start.sh`. One that does neither is there for other scripts to call.
 */
export function triggersOf({ path, content }: { path: string; content: string }): Trigger[] {
  const lines = normalized(content).split("\n");
  const firstCode = lines.findIndex((line) => line.trim() !== "" && !line.startsWith("#"));
  const opening = lines.slice(0, firstCode < 0 ? undefined : firstCode);
  const field = (name: string): string | undefined =>
    opening.map((line) => new RegExp(`^#\\s*${name}\\s*:(.*)`, "i").exec(line)?.[1]?.trim()).find(Boolean);
  const invalid = (reason: string): Refusal => new Refusal("invalid_manifest", `${quoteLine(path)} ${reason}.`);

  const [named, matcher, seconds] = [field("events?"), field("matcher"), field("timeout")];
  if (seconds && !/^[1-9]\d{0,3}$/.test(seconds)) throw invalid("must give its timeout as 1 to 9999 seconds");
  const events =
    named
      ?.split(/[\s,]+/)
      .filter(Boolean)
      .map((word) => {
        const event = eventCalled(word);
        if (!event) throw invalid(`names the event ${quoteLine(word, 40)}, which is not one of ${EVENTS.join(", ")}`);
        return event;
      }) ??
    path
      .replace(/\.sh$/, "")
      .split("/")
      .flatMap((name) => eventCalled(name) ?? [])
      // Too many scripts are called that for other reasons.
      .filter((event) => event !== "Setup");
  return [...new Set(events)].map((event) => ({ event, matcher, timeout: seconds ? Number(seconds) : undefined }));
}

function eventCalled(word: string): string | undefined {
  return EVENTS.find((event) => event.toLowerCase() === word.replace(/[_-]/g, "").toLowerCase());
}
