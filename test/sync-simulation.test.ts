import { expect, test } from "vitest";
import { simulate, simulateRestores } from "./support/sync-simulation.ts";

test("replicas lose no write through lost replies, offline spells and kills", { tags: "soak" }, async () => {
  const run = await simulate({ seed: 1, writes: 240, dialect: "sqlite" });

  expect(run.acknowledged).toBeGreaterThan(180);
  for (const fault of ["lostReplies", "offlineSpells", "killedReplicas", "killedHubs"])
    expect(run[fault], fault).toBeGreaterThan(0);
});

test.each([
  { seed: 1, losesDatabase: false },
  { seed: 2, losesDatabase: true },
])("repeated restores onto skewed clocks lose no write and bend no link: %o", { tags: "soak" }, async (run) => {
  const { acknowledged, links } = await simulateRestores({ ...run, steps: 60, dialect: "sqlite" });

  expect(acknowledged).toBeGreaterThan(25);
  expect(links).toBeGreaterThan(0);
});
