import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openTeam, scratchDatabase } from "../../../../test/support/hub.ts";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { commit } from "../../../../test/support/store-suite.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { readSetting, writeSetting } from "../hub-settings.ts";
import { migrate } from "./open.ts";

/** As several processes would, starting at the same moment. */
async function openSeveral(count) {
  const place = { home: scratchFolder(), databaseUrl: (await scratchDatabase()) ?? "" };
  return Promise.all(Array.from({ length: count }, () => openTeam(place)));
}

test("transactions that pause between a read and a write neither interleave nor deadlock", async () => {
  const teams = await openSeveral(3);
  const increment = ({ database }) =>
    database.atomically(async () => {
      await database.lock("count");
      const count = (await readSetting(database, "count")) ?? 0;
      await sleep(1);
      await database.atomically(() => writeSetting(database, "count", count + 1));
    });
  await Promise.all(Array.from({ length: 90 }, (_, index) => increment(teams[index % 3])));
  expect(await readSetting(teams[0].database, "count")).toBe(90);
});

test("a transaction sees its own writes; others read on without them, and their writes survive its failure", async () => {
  const { database } = await openTeam();
  let resume = () => {};
  let outsideWrite = Promise.resolve();
  const seenOutside = new Promise((resolve) => {
    resume = resolve;
  }).then(() => {
    outsideWrite = writeSetting(database, "theirs", 1);
    return readSetting(database, "mine");
  });

  const failing = database.atomically(async () => {
    await writeSetting(database, "mine", 1);
    resume();
    throw new Error(`inside ${await readSetting(database, "mine")}, outside ${await seenOutside}`);
  });

  await expect(failing).rejects.toThrow("inside 1, outside undefined");
  await outsideWrite;
  expect([await readSetting(database, "mine"), await readSetting(database, "theirs")]).toEqual([undefined, 1]);
});

test("a commit to a record that is rolled back leaves nothing in its index", async () => {
  const { database, records } = await openTeam();
  const record = records.of({ kind: "project", id: "shop" });
  const decide = (title) =>
    commit(record.store, {
      [`decisions/001-${title}.md`]: `---\ndate: 2026-03-15\n---\n# 1 — ${title}\n\n## Decision\n\nSo.\n`,
    });
  const titles = async () => (await record.collection(DECISIONS)).find("").map(({ title }) => title);
  await commit(record.store, { "stack.md": "" });

  const failing = database.atomically(async () => {
    await decide("undone");
    throw new Error(`saw ${await titles()}`);
  });
  await expect(failing).rejects.toThrow("saw undone");
  await decide("kept");

  expect(await titles()).toEqual(["kept"]);
});

test("every process hears every committed event once and in one order", async () => {
  const teams = await openSeveral(2);
  const heard = [[], []];
  for (const [index, { events }] of teams.entries()) await events.subscribe((batch) => heard[index].push(...batch));

  const publish = ({ database, events }, index) =>
    database.atomically(async () => {
      await events.publish({ type: "test", scope: "every", data: { index } });
      await sleep(index % 7);
      if (index % 5 === 0) throw new Error("undone");
    });
  await Promise.allSettled(Array.from({ length: 100 }, (_, index) => publish(teams[index % 2], index)));

  await expect.poll(() => heard.map(({ length }) => length), { timeout: 60_000 }).toEqual([80, 80]);
  expect(heard[1]).toEqual(heard[0]);
  expect(new Set(heard[0].map(({ data }) => data.index).filter((index) => index % 5 !== 0)).size).toBe(80);
});

test("a long run of queries lets other work in", async () => {
  const { database } = await openTeam();
  let wasLetIn = false;
  setImmediate(() => (wasLetIn = true));
  for (let count = 0; count < 100_000 && !wasLetIn; count++) await readSetting(database, "count");
  expect(wasLetIn).toBe(true);
});

test("data from a newer version is left alone", async () => {
  const { database } = await openTeam();
  await database.insertInto("migrations").values({ name: "from-the-future" }).execute();
  await expect(migrate(database)).rejects.toThrow("A newer Precedent wrote this data");
});
