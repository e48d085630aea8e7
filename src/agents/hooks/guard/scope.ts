import type { Checkout } from "../../../core/projects/checkout.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { type Convention, LABELS, type Summary } from "../../../record/memories/entry.ts";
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
  const conventions = await conventionsInForce(context);
  return { projectId: project.id, checkout, rules: { decisions: await context.collection(DECISIONS), conventions } };
}

export async function conventionsInForce(context: ToolContext): Promise<Summary<Convention>[]> {
  return labelled(await sourcesOf(context, CONVENTIONS), LABELS.inForce).map(({ item }) => item);
}
