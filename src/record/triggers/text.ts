import { quoteLine } from "../../core/tools/quote.ts";
import { TRIGGER_NAMES, type TriggerChanges } from "./triggers.ts";

// As long as the longest that a tool takes, so that whoever approves one has read all of it.
const MAX_LENGTH = 500;

/** A line for each trigger that is present. */
export function triggerLines(triggers: TriggerChanges): string[] {
  return TRIGGER_NAMES.flatMap((name) => {
    const value = triggers[name];
    if (value === undefined) return [];
    const quoted = [value].flat().flatMap((one) => (one ? quoteLine(one, MAX_LENGTH) : []));
    return `${name}: ${quoted.join(", ") || "none"}`;
  });
}

export function outdatedText(id: string): string {
  return `The text of ${id} has changed since its triggers were written. \`precedent annotate-decision ${id}\` changes them or, alone, confirms them.`;
}
