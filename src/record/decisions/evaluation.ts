import type { Searcher } from "../../core/tools/search.ts";
import { type DecisionSummary, type Decisions, LABELS, latestOf } from "./decisions.ts";
import { hitsFor, shownHits } from "./related.ts";

/** A query, and the decisions that should answer it. None means that it should raise nothing strong. */
export interface Case {
  query: string;
  expected: number[];
}

export interface Trial extends Case {
  hits: { number: number; strong: boolean }[];
}

/** A superseded decision's title is a real proposal that its successor ruled out. */
export function casesFromHistory(decisions: Decisions): Case[] {
  return decisions.find(LABELS.status("superseded")).flatMap((old) => {
    const latest = latestOf(decisions, old);
    return latest && latest.status !== "superseded" ? { query: old.title, expected: [latest.number] } : [];
  });
}

export function tryCase(
  decisions: Decisions,
  searcher: Searcher<DecisionSummary>,
  asked: Case,
  withoutLabel?: string,
): Trial {
  const hits = shownHits(hitsFor(decisions, searcher, asked.query, { withoutLabel }));
  return { ...asked, hits: hits.map(({ decision, strong }) => ({ number: decision.number, strong })) };
}

export function isMiss({ expected, hits }: Trial): boolean {
  const strong = hits.filter((hit) => hit.strong);
  return expected.length === 0 ? strong.length > 0 : !strong.some(({ number }) => expected.includes(number));
}

/** Each figure is left out if no trial bears on it. */
export function scoresOf(trials: Trial[]) {
  const answerable = trials.filter(({ expected }) => expected.length > 0);
  const unrelated = trials.filter(({ expected }) => expected.length === 0);
  return {
    caught: mean(answerable, ({ expected, hits }) => hits.some(({ number }) => expected.includes(number))),
    first: mean(answerable, ({ expected, hits }) => hits.slice(0, 1).some(({ number }) => expected.includes(number))),
    caught_strong: mean(answerable, (trial) => !isMiss(trial)),
    quiet_when_unrelated: mean(unrelated, (trial) => !isMiss(trial)),
    wrong_strong_per_reply: mean(
      trials,
      ({ expected, hits }) => hits.filter(({ number, strong }) => strong && !expected.includes(number)).length,
    ),
  };
}

export function mean<One>(trials: One[], value: (trial: One) => number | boolean): number | undefined {
  if (trials.length === 0) return undefined;
  return Number((trials.reduce((sum, trial) => sum + Number(value(trial)), 0) / trials.length).toFixed(3));
}
