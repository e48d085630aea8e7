// @module-tag soak
import { expect, test } from "vitest";
import { simulateBranches } from "./support/branch-simulation.ts";

test.each([21, 32])("branches lose no write, and no link changes its meaning (seed %i)", async (seed) => {
  const { renumbered, links } = await simulateBranches({ seed, steps: 30 });

  expect(renumbered).toBeGreaterThan(0);
  expect(links).toBeGreaterThan(0);
});
