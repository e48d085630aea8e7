import * as v from "valibot";
import { plural } from "../../lib/text.ts";
import { TRIGGERS } from "../triggers/schema.ts";

export const MAX_REQUESTS = 10_000;

/** The triggers to set on one decision or convention. */
export const REQUEST = v.object({ decision: v.union([v.string(), v.number()]), ...TRIGGERS.entries });

export type Requested = v.InferOutput<typeof REQUEST>;

/** Ids, by what became of their triggers. */
export interface Annotated {
  status: "ok" | "proposed";
  changed: string[];
  proposed: string[];
  unchanged: string[];
}

const MAX_NAMED = 5;

export function annotatedText({ changed, proposed, unchanged }: Annotated): string {
  const sentence = (ids: string[], standing: string): string[] =>
    ids.length === 0 ? [] : [`The triggers of ${ids.length > MAX_NAMED ? countOf(ids) : ids.join(", ")} ${standing}.`];
  return [
    ...sentence(changed, "are saved"),
    ...sentence(proposed, "are proposed, and wait for a person in `precedent inbox`"),
    ...sentence(unchanged, "are unchanged"),
  ].join("\n");
}

function countOf(ids: string[]): string {
  const decisions = ids.filter((id) => id.startsWith("D")).length;
  const counts = [
    [decisions, "decision"],
    [ids.length - decisions, "convention"],
  ] as const;
  return counts.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : [])).join(" and ");
}
