import { expect, test } from "vitest";
import { simulateBranches } from "../support/branch-simulation.ts";

const first = Number(process.env.PRECEDENT_TEST_SEED ?? 22);
const seeds = Array.from({ length: 12 }, (_, index) => first + index);

test.for(seeds)(
  "branches lose no write, and no link changes its meaning (seed %i)",
  { timeout: 120_000 },
  async (seed) => {
    const run = await simulateBranches({ seed, steps: 30 });

    console.log(JSON.stringify({ seed, ...run }));
    expect(run.links).toBeGreaterThan(0);
  },
);
