import { type Features, pointsOf, type Weights } from "../../src/core/search/strength.ts";
import { regress } from "./regression.ts";
import type { Trial } from "./trials.ts";

/** How seldom the hook may speak for nothing during real work. The bar is as low as this allows. */
export interface Tolerance {
  quiet: number;
  noisePer100: number;
}

export interface Outcome extends Trial {
  pushed: number[];
}

const PUSHED_AT_MOST = 3;
const BAR_STEP = 0.02;
/** These repeat other requests in a new frame, or are the same for every log. */
const REPEATED_KINDS = ["buried", "plan", "named", "chore"];
/** For these, every decision that bears on the request is labelled. The rest name only the one that they were written for. */
const FULLY_LABELLED_KINDS = ["real", "follow-up", "chore", "unrelated"];

/** One set of weights, for the candidates that have this kind of evidence. `others` judge the rest. */
export function fit(trials: Trial[], evidence: keyof Weights, tolerance: Tolerance, others?: Features): Features {
  const judged = trials.flatMap((trial) =>
    trial.candidates.filter(({ verdict }) => verdict.evidence === evidence).map((one) => ({ trial, ...one })),
  );
  const values = regress(
    judged.map(({ trial, number, verdict }) => ({
      inputs: Object.values(verdict.features),
      isRight: trial.must.includes(number) || trial.may.includes(number),
      weight: importanceOf(trial, number),
    })),
  );
  const names = Object.keys(judged[0]?.verdict.features ?? {});
  const fitted = Object.fromEntries(names.map((name, at) => [name, rounded(values[at] ?? 0)])) as unknown as Features;
  const real = trials.filter(({ kind }) => kind === "real");
  for (let bar = fitted.bar + 1; ; bar -= BAR_STEP) {
    const weights = { ...fitted, bar: rounded(bar) };
    const { quiet, noisePer100 } = figuresOf(
      outcomesOf(real, forAll({ keywords: others ?? weights, embeddings: weights })),
    );
    if (quiet >= tolerance.quiet && noisePer100 <= tolerance.noisePer100) return weights;
  }
}

function importanceOf({ kind, must, may }: Trial, number: number): number {
  const [needed, fair, other] = FULLY_LABELLED_KINDS.includes(kind) ? [3, 0.5, 1] : [1, 0, 0.15];
  const importance = must.includes(number) ? needed : may.includes(number) ? fair : other;
  return REPEATED_KINDS.includes(kind) ? 0.4 * importance : importance;
}

/** The same weights for decisions with triggers and without. */
export function forAll({ keywords, embeddings }: Record<keyof Weights, Features>): Weights {
  return {
    keywords: { plain: keywords, triggered: keywords },
    embeddings: { plain: embeddings, triggered: embeddings },
  };
}

/** What the prompt hook would push with these weights. */
export function outcomesOf(trials: Trial[], weights: Weights): Outcome[] {
  return trials.map((trial) => {
    const strong = trial.candidates.filter(({ verdict }) => pointsOf(verdict, weights) >= 0);
    return { ...trial, pushed: [...new Set(strong.map(({ number }) => number))].slice(0, PUSHED_AT_MOST) };
  });
}

/** After the three figures for real work, each kind has the share that was caught or, if none could be, left alone. */
export function figuresOf(outcomes: Outcome[]) {
  const share = (some: Outcome[], holds: (outcome: Outcome) => boolean) => some.filter(holds).length / some.length;
  const isQuiet = ({ pushed }: Outcome) => pushed.length === 0;
  const isUnrelated = ({ must, may }: Outcome) => must.length + may.length === 0;
  const real = outcomes.filter(({ kind }) => kind === "real");
  const areRight = real.flatMap(({ pushed, must, may }) => pushed.map((one) => [...must, ...may].includes(one)));
  const noise = areRight.filter((isRight) => !isRight).length;
  const byKind = [...new Set(outcomes.map(({ kind }) => kind))].map((kind): [string, number] => {
    const all = outcomes.filter((outcome) => outcome.kind === kind);
    const wanted = all.filter(({ must }) => must.length > 0);
    const isCaught = ({ pushed, must }: Outcome) => pushed.some((one) => must.includes(one));
    return [kind, wanted.length > 0 ? share(wanted, isCaught) : share(all, isQuiet)];
  });
  return {
    quiet: share(real.filter(isUnrelated), isQuiet),
    useful: 1 - noise / areRight.length,
    noisePer100: (100 * noise) / real.length,
    ...Object.fromEntries(byKind),
  };
}

export function rounded(value: number): number {
  return Number(value.toFixed(2)) || 0;
}
