// @module-tag soak
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { passwordHashOf, setPasswordHash } from "../src/hub/data/sign-in/accounts.ts";
import { fingerprintOf } from "../src/record/history/fingerprint.ts";
import { contentsOf, openTeam, startHub } from "./support/hub.ts";
import { replicaOf } from "./support/replicas.ts";
import { inProcess, restorableHub } from "./support/restores.ts";

const SECRET = "correct-horse-battery";

async function team() {
  const hub = await restorableHub();
  const [ana, ben] = await Promise.all(["ana", "ben"].map(async (name) => hub.replicaOf(await hub.member(name))));
  await ana.call("propose_decision", decision("Queue in Redis"));
  await ben.sync();
  return { hub, ana, ben, backup: hub.backUp() };
}

const decision = (title) => ({ title, rationale: `Decided after weighing it up: ${title}.` });
const amendment = (rationale) => ({ operation: "update", affected_decision_id: "D1", rationale });
const pathsIn = (replica, folder) =>
  Object.keys(replica.documents())
    .filter((path) => path.startsWith(folder))
    .sort();
const everything = (replica) => Object.values(replica.documents()).join("\n");

async function converge(...replicas) {
  for (const replica of [...replicas, ...replicas]) await replica.sync();
  for (const replica of replicas) expect(replica.documents()).toEqual(replicas[0].documents());
}

describe.each([
  ["in place", false],
  ["onto an empty database", true],
])("a restore %s", (_where, isLost) => {
  test.each([
    ["is made twice", { isTwice: true }],
    ["has a clock that is behind", { clockShiftMs: -600_000 }],
  ])("that %s loses no write", async (_how, { isTwice, clockShiftMs }) => {
    const { hub, ana, ben, backup } = await team();
    await ana.call("flag_question", { question: "Which region?" });
    await ana.call("propose_decision", amendment("Retry three times and then give up."));
    await hub.restore(backup, { isLost, clockShiftMs });
    await ben.call("flag_question", { question: "Which font?" });
    await ben.call("propose_decision", amendment("Every job must be idempotent."));
    if (isTwice) await hub.restore(backup, { isLost });
    await converge(...(isTwice ? [ben, ana] : [ana, ben]));

    expect(
      ana
        .read("open-questions.md")
        .match(/Which \w+/g)
        .sort(),
    ).toEqual(["Which font", "Which region"]);
    for (const words of ["Retry three times", "must be idempotent"]) expect(everything(ana)).toContain(words);
  });

  test("brings no purged text back", async () => {
    const hub = await restorableHub();
    const ben = await hub.replicaOf(await hub.member("ben"));
    await hub.admin.call("propose_decision", decision(`Log in with ${SECRET}`));
    await hub.admin.call("store_convention", { content: `Never say ${SECRET}`, scope: "shared" });
    await hub.admin.call("create_task", { title: "Log in", description: `Use ${SECRET}` });
    await hub.admin.call("save_file", { path: "notes.md", content: `It is ${SECRET}` });
    const backup = hub.backUp();
    await hub.admin.call("purge", { secret: SECRET });
    await ben.sync();

    await hub.restore(backup, { isLost });
    if (isLost) await ben.sync();

    const { home, env } = hub.box();
    const { database } = await openTeam({ home, databaseUrl: env.PRECEDENT_DATABASE_URL ?? "" });
    expect(JSON.stringify(await contentsOf(database))).not.toContain(SECRET);
    expect((await hub.as(hub.admin).attempt("read_file", { file: "notes.md" })).text).toContain("It is [PURGED]");
    await ben.sync();
    expect(pathsIn(ben, "decisions")).toEqual(["decisions/001-log-in-with-purged.md"]);
    expect(pathsIn(ben, "conflicts")).toEqual([]);
  });

  test.each([SECRET, "Correct-HORSE-battery"])("brings no label back that held %s", async (secret) => {
    const hub = await restorableHub();
    const ben = await hub.replicaOf(await hub.member("ben"));
    await hub.admin.call("create_task", { title: "Log in", labels: [secret], operation_id: "keeps-its-reply" });
    const backup = hub.backUp();
    await hub.admin.call("purge", { secret });
    await ben.sync();

    await hub.restore(backup, { isLost });
    if (isLost) await ben.sync();

    const { home, env } = hub.box();
    const { database } = await openTeam({ home, databaseUrl: env.PRECEDENT_DATABASE_URL ?? "" });
    const contents = JSON.stringify(await contentsOf(database));
    expect(contents).not.toContain(SECRET);
    expect(contents).toContain("[purged]");
  });

  test("gives no task key out again", async () => {
    const { hub, ana, backup } = await team();
    await hub.admin.call("create_task", { title: "Lost with the database" });
    await ana.sync();
    await hub.restore(backup, { isLost });
    if (isLost) await ana.sync();

    expect((await hub.as(hub.admin).attempt("create_task", { title: "Next" })).text).toContain("SHOP-2");
  });
});

test("numbers that a restore lost wait for their owners, whoever writes first", async () => {
  const { hub, ana, ben, backup } = await team();
  await ana.call("propose_decision", decision("Deploy weekly"));
  await ana.call("flag_question", { question: "Which region?" });
  ben.goOffline();
  await ben.call("propose_decision", decision("Cache in memory"));
  await ben.call("flag_question", { question: "Which font?" });
  ben.goOnline();
  for (const _time of [1, 2]) await hub.restore(backup);

  await ben.sync();
  await hub.restore(backup);
  await hub.as(hub.admin).call("propose_decision", decision("Use Postgres"));
  await hub.as(hub.admin).call("flag_question", { question: "Which cloud?" });
  await converge(ben, ana);

  expect(pathsIn(ana, "decisions").map((path) => path.slice(10, -3))).toEqual([
    "001-queue-in-redis",
    "002-deploy-weekly",
    "003-cache-in-memory",
    "004-use-postgres",
  ]);
  expect(
    ana
      .read("open-questions.md")
      .match(/Q\d\] Which \w+/g)
      .sort(),
  ).toEqual(["Q1] Which region", "Q2] Which font", "Q3] Which cloud"]);
});

test("access that was ended stays ended, also by way of a backup from before it was given", async () => {
  const hub = await restorableHub();
  const oldest = hub.backUp();
  const [left, leaked, demoted, removed] = await Promise.all(
    ["left", "leaked", "demoted", "removed"].map((name) => hub.member(name)),
  );
  await setPasswordHash(hub.team.database, demoted, "old");
  const session = { id: "one", userId: removed.id, expiresAt: "2999-01-01" };
  await hub.team.database.insertInto("auth_sessions").values(session).execute();
  const backup = hub.backUp();
  await hub.admin.call("update_member", { member: left.email, disabled: true });
  await hub.admin.call("revoke_token", { id: leaked.tokenId });
  await hub.admin.call("update_member", { member: demoted.email, role: "viewer" });
  await hub.admin.call("remove_project_member", { member: removed.email, project: "shop" });
  await setPasswordHash(hub.team.database, demoted, "new");
  await hub.team.database.deleteFrom("auth_sessions").execute();
  const statusOf = async (member) =>
    (await hub.as(member).attempt("flag_question", { question: "May I?", project: "shop" })).status;

  expect(await hub.restore(backup)).toContain("1 disabled member, 1 revoked token");
  expect(await Promise.all([left, leaked, demoted, removed, hub.admin].map(statusOf))).toEqual([
    401, 401, 403, 404, 200,
  ]);
  expect(await passwordHashOf(hub.team.database, demoted.id)).toBe("new");
  expect(await hub.team.database.selectFrom("auth_sessions").selectAll().execute()).toEqual([]);

  for (const file of [oldest, backup]) await hub.restore(file);
  expect(await Promise.all([left, leaked].map(statusOf))).toEqual([401, 401]);
});

test("a member cannot purge by claiming to know of a purge", async () => {
  const hub = await startHub();
  const { headers } = await hub.member("ben");
  await hub.admin.call("propose_decision", decision("Queue in Redis"));
  const purges = [{ ...fingerprintOf("weighing it up"), record: `project:${hub.project.id}`, seal: "made up" }];
  const body = JSON.stringify({ cursors: {}, recovery: { epoch: "", changes: [], purges } });

  const answer = await fetch(`${hub.url}/api/sync/shop`, { method: "POST", headers, body });

  expect(await answer.text()).toContain("weighing it up");
});

test("what was only pushed is handed back to a hub that comes back from a copy of its files", async () => {
  const hub = await startHub({ dialect: "sqlite" });
  const ana = inProcess(await replicaOf(hub, hub.admin));
  const home = join(hub.box.root, "copy");
  cpSync(hub.box.home, home, { recursive: true });
  ana.write("context/notes.md", "Pushed.\n");
  await ana.run("sync", "--push-only");

  const restored = await hub.another({ env: { PRECEDENT_HOME: home } });
  ana.proxy.target = restored.url;
  await ana.sync();

  expect((await hub.admin.at(restored).call("get_raw_file", { path: "context/notes.md" })).content).toBe("Pushed.\n");
});

test("a backup clears away what killed ones left, and nothing else", async () => {
  const hub = await restorableHub();
  const whole = hub.backUp();
  const folder = dirname(whole);
  const dead = 2 ** 30;
  const kept = [`film.${dead}.partial`, `running.gz.${process.pid}.partial`];
  writeFileSync(join(folder, kept[0]), "Another program's.");
  writeFileSync(join(folder, `backup-2.gz.${dead}.partial`), "");
  for (const name of [kept[1], `monday.gz.${dead}.partial`])
    writeFileSync(join(folder, name), readFileSync(whole).subarray(0, 900));

  expect(existsSync(hub.backUp())).toBe(true);

  expect(
    readdirSync(folder)
      .filter((name) => name.endsWith(".partial"))
      .sort(),
  ).toEqual(kept);
});

test.runIf(spawnSync("prlimit", ["--version"]).status === 0)(
  "a hub that can write no more is unhealthy, and a write waits in the replica",
  async () => {
    const hub = await startHub({ dialect: "sqlite" });
    const ana = await replicaOf(hub, hub.admin);
    await hub.admin.call("list_decisions");
    const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${hub.pid}`, `--fsize=${bytes}:`]);
    const health = async () => (await fetch(`${hub.url}/healthz`)).status;

    limitFiles(0);
    expect((await ana.decide("Deploy weekly")).warnings.join()).toContain("saved here");
    await expect.poll(health, { timeout: 30_000 }).toBe(503);

    limitFiles("unlimited");
    await expect.poll(health, { timeout: 30_000 }).toBe(200);
    await ana.run("sync");
    expect((await hub.admin.call("list_decisions")).decisions).toHaveLength(1);
  },
);
