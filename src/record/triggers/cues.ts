import type { Cues } from "../../core/search/strength.ts";
import type { Triggers } from "./triggers.ts";

/** The triggers that are indexed as words to find a decision or a convention by. */
export function phrasesOf({ rule, applies_when: requests = [] }: Triggers): string[] {
  return rule ? [rule, ...requests] : requests;
}

/** What the ranker is told of a decision or a convention, to judge whether it clearly bears on a request. */
export function cuesOf(
  { title, status, triggers }: { title: string; status: string; triggers: Triggers },
  ruledOut: { name: string }[],
): Cues {
  return {
    title,
    requests: triggers.applies_when ?? [],
    ruledOut: ruledOut.map(({ name }) => name),
    isProposed: status === "proposed",
  };
}
