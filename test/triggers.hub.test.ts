import { expect, test } from "vitest";
import { startHub } from "./support/hub.ts";
import { replicaOf } from "./support/replicas.ts";

const PATH = "decisions/001-queue-jobs.md";
const triggersOf = async (replica, number) => (await replica.json("show-decision", String(number))).triggers;

async function converge(...replicas) {
  for (const replica of replicas) replica.goOnline();
  for (const replica of [...replicas, replicas[0]]) await replica.run("sync");
  expect(replicas[1].documents()).toEqual(replicas[0].documents());
}

test("triggers set offline merge with a teammate's, and stay with a decision that is renumbered", {
  tags: "soak",
}, async () => {
  const hub = await startHub();
  const [ana, ben] = [await replicaOf(hub, await hub.member("ana")), await replicaOf(hub, await hub.member("ben"))];
  await ana.decide("Queue jobs");
  await ben.run("sync");
  ben.goOffline();
  await ben.run("annotate-decision", "1", "--avoid", "Kafka");
  await ben.decide("Cache pages");
  await ben.run("annotate-decision", "2", "--avoid", "Redis");
  await ana.run("annotate-decision", "1", "--rule", "Run no broker.");
  await ana.decide("Deploy weekly");
  await converge(ben, ana);

  expect(await triggersOf(ana, 1)).toEqual({ rule: "Run no broker.", avoid: ["Kafka"] });
  expect([await triggersOf(ana, 2), await triggersOf(ana, 3)]).toEqual([{}, { avoid: ["Redis"] }]);
  expect((await ana.json("status")).coverage).toMatchObject({ checkable: 2, outdated: 0 });
});

test("an agent's triggers wait for a person, whether it calls the hub, works offline or edits the file", async () => {
  const hub = await startHub();
  const ana = await replicaOf(hub, await hub.member("ana"));
  await ana.decide("Queue jobs");
  const { id } = await ana.json("store-convention", "No enum arrays");
  const bot = await replicaOf(hub, await hub.member("bot", { agent: "dev" }));

  bot.write("../lines.jsonl", `{"decision":1,"avoid":["Kafka"]}\n{"decision":"${id}","avoid":["lodash"]}`);
  expect((await bot.json("annotate", "--from", `${bot.folder}/../lines.jsonl`)).proposed).toEqual(["D001", id]);
  bot.goOffline();
  await bot.run("annotate-decision", "1", "--rule", "Run no broker.");
  await converge(bot, ana);
  bot.write(PATH, bot.read(PATH).replace("proposed_avoid", "avoid"));
  await converge(bot, ana);
  expect((await bot.start(["approve-triggers", "--all"])).status).toBe(1);

  expect(await triggersOf(ana, 1)).toEqual({});
  const { triggers, conventions } = await ana.json("inbox");
  const changes = { rule: "Run no broker.", avoid: ["Kafka"] };
  expect(triggers).toMatchObject([{ number: 1, author: "bot", changes }]);
  await ana.run("approve-triggers", "--all");
  await ana.run("approve", conventions[0].id);
  expect(await triggersOf(ana, 1)).toEqual(changes);
  expect((await ana.json("get-convention", id)).triggers).toEqual({ avoid: ["lodash"] });
});
