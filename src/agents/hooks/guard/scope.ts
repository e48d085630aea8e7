import type { Checkout } from "../../../core/projects/checkout.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { LABELS } from "../../../record/memories/entry.ts";
import { CONVENTIONS } from "../../../record/memories/kinds.ts";
import { labelled, sourcesOf } from "../../../record/memories/sources.ts";
import type { Rules } from "../../../record/review/rulings.ts";

/** What the guard goes by, and where. */
export interface Scope {
  /** A session may move between projects, whose numbers overlap. */
  projectId: string;
  rules: Rules;
  checkout: Checkout;
}

export async function scopeOf(context: ToolContext): Promise<Scope | undefined> {
  const { checkout, project } = context.call;
  if (!checkout) return undefined;
  const conventions = labelled(await sourcesOf(context, CONVENTIONS), LABELS.inForce).map(({ item }) => item);
  return { projectId: project.id, checkout, rules: { decisions: await context.collection(DECISIONS), conventions } };
}
