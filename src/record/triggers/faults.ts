import type { Fields } from "../../lib/front-matter.ts";
import { fieldsOf } from "./annotation.ts";
import { TRIGGER_NAMES } from "./triggers.ts";

const KEYS = Object.keys(fieldsOf({ triggers: {} }));

/**
 * What was typed as a trigger and will never fire. Front matter may hold keys of any other name. A file of triggers may
 * hold only `otherKeys`.
 */
export function triggerFaults(fields: Fields, otherKeys?: string[]): string[] {
  return fields.keys().flatMap((key) => {
    if (KEYS.includes(key))
      return fields.isText(key) ? [] : `Part of its ${key} was not read. Put a value that has ": " in quotation marks.`;
    const unread = `Its key ${JSON.stringify(key.slice(0, 80))} was not read`;
    const meant = TRIGGER_NAMES.find((name) => key !== "role" && isOneSlipFrom(key, name));
    if (meant) return `${unread}. Write ${meant}.`;
    return !otherKeys || otherKeys.includes(key) ? [] : `${unread}: the triggers are ${TRIGGER_NAMES.join(", ")}.`;
  });
}

/** A letter is missing, added or wrong, or two have changed places. */
function isOneSlipFrom(typed: string, name: string): boolean {
  const at = [...`${name} `].findIndex((letter, index) => letter !== typed[index]);
  const [rest, wanted] = [typed.slice(at), name.slice(at)];
  const swapped = `${wanted[1]}${wanted[0]}${wanted.slice(2)}`;
  return [wanted, wanted.slice(1)].includes(rest.slice(1)) || [wanted.slice(1), swapped].includes(rest);
}
