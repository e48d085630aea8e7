import { EVERYDAY_STEMS } from "../../core/search/common-words.ts";
import type { DecisionSummary, Decisions } from "../decisions/decisions.ts";
import { stemsOf } from "../decisions/options.ts";

interface Words {
  title: Set<string>;
  lede: Set<string>;
}

const CANDIDATES = 4;

/** Pairs of the given decisions that seem to say the same, the earlier first. The ranker finds the candidates. */
export function findDuplicates(decisions: Decisions, active: DecisionSummary[]): [DecisionSummary, DecisionSummary][] {
  const wordsOf = (text: string): Set<string> => new Set(stemsOf(text).filter((stem) => !EVERYDAY_STEMS.has(stem)));
  const words = new Map(active.map(({ path, title, lede }) => [path, { title: wordsOf(title), lede: wordsOf(lede) }]));
  const pairs = new Map<string, [DecisionSummary, DecisionSummary]>();
  for (const one of active) {
    const accept = ({ path }: DecisionSummary): boolean => path !== one.path && words.has(path);
    for (const { item: other } of decisions.rank(one.title, { limit: CANDIDATES, accept })) {
      if (!areAlike(words.get(one.path) as Words, words.get(other.path) as Words)) continue;
      pairs.set([one.path, other.path].sort().join("\n"), one.number <= other.number ? [one, other] : [other, one]);
    }
  }
  return [...pairs.values()];
}

/** Openings alone prove nothing, since a template can make them the same. */
function areAlike(one: Words, other: Words): boolean {
  const titles = overlap(one.title, other.title);
  return titles >= 0.9 || (titles >= 0.5 && overlap(one.lede, other.lede) >= 0.5);
}

/** The share of their words that they have in common. */
function overlap(one: Set<string>, other: Set<string>): number {
  return (2 * [...one].filter((word) => other.has(word)).length) / (one.size + other.size || 1);
}
