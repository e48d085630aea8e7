import type { ToolContext } from "../../../core/tools/context.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { sha256 } from "../../../lib/hash.ts";
import { HitLog } from "../hit-log.ts";
import type { Hit } from "../hook.ts";

export async function hitLogOf(context: ToolContext): Promise<HitLog> {
  return new HitLog((await context.settings()).home.stateFolder(context.call.project.id));
}

/** The same for every hit with one cause. Only a hit on a decision, a convention or a memory has one. */
export function hitIdOf({ subject, evidence, matched }: Partial<Hit>): string | undefined {
  return subject && sha256(JSON.stringify([subject, evidence, matched])).slice(0, 6);
}

export function evidenceText({ evidence, matched = [], path }: Partial<Hit>): string {
  const what = quoteLine(matched.join(", "), 200);
  if (evidence === "words") return matched.length > 0 ? `the words ${what}` : "its meaning";
  if (evidence === "use") return `the use of ${what}${path ? ` in ${quoteLine(path, 200)}` : ""}`;
  if (evidence === "plan") return `${what} in a plan`;
  return evidence ? `the ${evidence} ${what}` : "";
}
