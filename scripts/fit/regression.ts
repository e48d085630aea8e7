import { dot } from "./trials.ts";

export interface Example {
  inputs: number[];
  isRight: boolean;
  weight: number;
}

const ROUNDS = 10;

/** The weights of a logistic regression, by Newton's method. Each is pulled towards 0 by its input's variance. */
export function regress(examples: Example[]): number[] {
  let weights = examples[0]?.inputs.map(() => 0) ?? [];
  const mean = (value: (example: Example) => number) =>
    examples.reduce((sum, example) => sum + value(example), 0) / examples.length;
  const pulls = weights.map(
    (_, at) => mean(({ inputs }) => (inputs[at] ?? 0) ** 2) - mean(({ inputs }) => inputs[at] ?? 0) ** 2 + 1e-6,
  );
  for (let round = 0; round < ROUNDS; round++) {
    // Each row is one of the Hessian's, with the gradient as its last number.
    const rows = pulls.map((pull, row) => [
      ...pulls.map((_, column) => (column === row ? pull : 0)),
      -pull * (weights[row] as number),
    ]);
    for (const { inputs, isRight, weight } of examples) {
      const chance = 1 / (1 + Math.exp(-dot(inputs, weights)));
      const added = [...inputs.map((input) => input * chance * (1 - chance)), Number(isRight) - chance];
      rows.forEach((row, at) => {
        addTo(row, added, weight * (inputs[at] as number));
      });
    }
    const change = solve(rows);
    weights = weights.map((value, at) => value + (change[at] as number));
  }
  return weights;
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(rows: number[][]): number[] {
  rows.forEach((pivot, at) => {
    for (const row of rows) if (row !== pivot) addTo(row, pivot, -(row[at] as number) / (pivot[at] as number));
  });
  return rows.map((row, at) => (row.at(-1) as number) / (row[at] as number));
}

function addTo(row: number[], other: number[], factor: number): void {
  for (let at = 0; at < row.length; at++) row[at] = (row[at] as number) + factor * (other[at] as number);
}
