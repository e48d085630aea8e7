import { quoteLine } from "../../core/tools/quote.ts";
import { applied, TRIGGER_NAMES, type TriggerChanges } from "../../record/triggers/triggers.ts";
import type { Subject } from "./subjects.ts";

const NAME_WIDTH = Math.max(...TRIGGER_NAMES.map((name) => name.length));

/** A draft for a person to judge: what it adds, keeps and takes out. `unmatched` are its paths that match no file. */
export function reviewText({ id, title, triggers }: Subject, draft: TriggerChanges, unmatched: string[]): string {
  const next = applied(triggers, draft);
  const lines = TRIGGER_NAMES.flatMap((name) => {
    const [before, after] = [[triggers[name] ?? []].flat(), [next[name] ?? []].flat()];
    return [...new Set([...before, ...after])].map((value, index) => {
      const sign = !after.includes(value) ? "-" : before.includes(value) ? " " : "+";
      const note = name.startsWith("files") && unmatched.includes(value) ? " (matches no file)" : "";
      return `  ${(index === 0 ? name : "").padEnd(NAME_WIDTH)} ${sign} ${quoteLine(value)}${note}`;
    });
  });
  return [`${id} ${quoteLine(title)}`, ...lines].join("\n");
}
