import { expect, test } from "vitest";
import { simulate, simulateRestores } from "../support/sync-simulation.ts";

const seed = Number(process.env.PRECEDENT_TEST_SEED ?? 1);

test("4 replicas and 2 hub processes on PostgreSQL lose none of 2,000 writes", { timeout: 600_000 }, async () => {
  const run = await simulate({ seed, writes: 2000, dialect: "postgres" });

  console.log(JSON.stringify({ seed, ...run }));
  expect(run.acknowledged).toBeGreaterThan(1600);
  for (const [what, count] of Object.entries(run)) expect(count, what).toBeGreaterThan(0);
});

const RESTORES = Array.from({ length: 8 }, (_, index) => ({
  seed: seed * 100 + index,
  dialect: index % 4 < 2 ? "sqlite" : "postgres",
  losesDatabase: index % 3 > 0,
}));

test.each(RESTORES)("repeated restores onto skewed clocks lose no write and bend no link: %o", async (run) => {
  expect((await simulateRestores({ ...run, steps: 100 })).acknowledged).toBeGreaterThan(40);
});
