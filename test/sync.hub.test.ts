import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startHub } from "./support/hub.ts";
import { attached, documentsIn, replicaOf, signedIn } from "./support/replicas.ts";
import { decisionText, EXECUTABLE, filesUnder, sandbox } from "./support/sandbox.ts";

async function team() {
  const hub = await startHub();
  const [ana, ben] = await Promise.all(["ana", "ben"].map(async (name) => replicaOf(hub, await hub.member(name))));
  return { hub, ana, ben };
}

async function converge(...replicas) {
  for (const replica of replicas) replica.goOnline();
  for (const replica of [...replicas, ...replicas.slice(0, -1)]) await replica.run("sync");
  for (const replica of replicas) expect(replica.documents()).toEqual(replicas[0].documents());
}

const decisionsOf = (replica) =>
  Object.keys(replica.documents())
    .filter((path) => path.startsWith("decisions/"))
    .sort();
const statusesOf = (replica) => decisionsOf(replica).map((path) => /^status: (.*)/m.exec(replica.read(path))[1]);
const superseding = (number) => ["--operation", "supersede", "--affected-decision-id", String(number)];
const amend = (replica, number, text) =>
  replica.run("propose-decision", text, "--operation", "update", "--affected-decision-id", String(number));
const conflictsOf = async (replica) => (await replica.json("status")).sync.conflicts;
const holding = (folder, text) =>
  [...filesUnder(folder)].filter(([, bytes]) => bytes.includes(text)).map(([path]) => path);

describe("linking", () => {
  test("a linked record reaches a clone, and stays when it is unlinked", async () => {
    const hub = await startHub();
    const ana = signedIn(hub.url, await hub.member("ana"));
    const { store_path: folder } = ana.json(["init", "--demo"]);
    const before = documentsIn(folder);
    ana.run(["link", "--cloud"]);
    const namesake = signedIn(hub.url, hub.admin);
    namesake.run(["init", "shop"]);
    expect(namesake.attempt(["link"]).stderr).toMatch(/already a project named "shop".*precedent attach/s);

    const clone = signedIn(hub.url, hub.admin);
    cpSync(join(ana.repo, ".precedent"), join(clone.repo, ".precedent"), { recursive: true });
    expect(clone.attempt(["list-decisions"]).stderr).toContain("precedent attach");
    expect(documentsIn(clone.json(["attach"]).store_path)).toEqual(before);

    clone.run(["update-stack", "# Stack\n\n- **Go** - services\n\n- **Vue** - pages\n\n- **Redis** - cache"]);
    ana.run(["sync"]);
    ana.run(["unlink"]);
    ana.run(["update-stack", "# Stack\n\n- **Rust** - services\n\n- **Vue** - pages\n\n- **Redis** - cache"]);
    clone.run(["update-state", "Written while the other was away"]);
    expect(ana.json(["link", "--cloud"]).notices).toEqual([]);
    expect(ana.run(["get-context"])).toContain("while the other was away");
    expect(documentsIn(folder)["stack.md"].match(/Go|Rust/g)).toEqual(["Rust"]);
  });

  test("adopt in a teammate's clone wires the hosts, and fetches the record once they are signed in", async () => {
    const hub = await startHub();
    const ana = signedIn(hub.url, await hub.member("ana"));
    ana.run(["init", "--demo"]);
    expect(ana.run(["link"])).toContain("Commit .precedent/config.json");
    const [stranger, mate] = [sandbox(), signedIn(hub.url, hub.admin)];
    for (const { repo } of [stranger, mate])
      cpSync(join(ana.repo, ".precedent"), join(repo, ".precedent"), { recursive: true });

    expect(stranger.run(["adopt"])).toMatch(/created +\.mcp\.json.*auth login --server.*precedent attach/s);
    expect(mate.json(["adopt"]).connected).toBe(true);
    expect(mate.run(["check-decision", "Run background jobs through Kafka"])).toContain("for six weeks");
  });

  test("init --cloud starts a project on the hub, which an outsider cannot attach", async () => {
    const hub = await startHub();
    const { id } = signedIn(hub.url, await hub.member("ana")).json(["init", "portal", "--cloud"]);

    expect(attached(hub.url, hub.admin, { project: id }).read("project.md")).toContain("# portal");
    expect(signedIn(hub.url, await hub.member("ben")).attempt(["attach", id]).stderr).toContain("no project");
  });
});

describe("online", () => {
  test("the hub numbers each write, and a sync with nothing to do is one request", async () => {
    const { ana, ben } = await team();
    ben.git(["commit", "-q", "--allow-empty", "-m", "Start"]);
    await ana.decide("Queue jobs in Postgres");

    expect((await ben.decide("Send mail through SES")).decision_id).toBe("002-send-mail-through-ses");
    expect(decisionsOf(ben)).toHaveLength(2);
    expect(ben.read(decisionsOf(ben)[1])).toContain(ben.git(["rev-parse", "HEAD"]));
    ben.proxy.requests.length = 0;
    await ben.run("check-decision", "Send mail through Mailgun");
    await ben.run("sync", "--status");
    expect(ben.proxy.requests).toHaveLength(0);
    await ben.run("sync");
    expect(ben.proxy.requests).toHaveLength(1);
  });

  test("inbox and status show what was proposed on the hub, push nothing, and say when they could not look", async () => {
    const hub = await startHub();
    const [ana, bot] = [await replicaOf(hub, await hub.member("ana")), await hub.member("bot", { agent: "dev" })];
    const propose = (title) => bot.call("propose_decision", { title, rationale: "One system less to run." });
    ana.write("stack.md", "# Stack\n\n- **Go** - services\n");

    await propose("Queue jobs in Postgres");
    expect(await ana.run("inbox")).toContain("Queue jobs in Postgres");
    await propose("Cache in Postgres");
    expect(await ana.json("status")).toMatchObject({ waiting: { decisions: 2 }, sync: { unpushed: ["stack.md"] } });

    ana.goOffline();
    expect(await ana.start(["inbox"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Cache in Postgres"),
      stderr: expect.stringMatching(/cannot be reached.*leaves out what reached the hub since 2\d{3}-/),
    });
  });

  test("--push-only leaves a teammate's change for the next sync", async () => {
    const { ana, ben } = await team();
    await ana.decide("Queue jobs in Postgres");
    ben.write("stack.md", "# Stack\n\n- **Go** - services\n");
    expect((await ben.json("sync", "--status")).unpushed).toEqual(["stack.md"]);

    await ben.run("sync", "--push-only");

    expect(decisionsOf(ben)).toEqual([]);
    await converge(ana, ben);
    expect(ana.read("stack.md")).toContain("**Go**");
  });

  test("the server pulls in the background, and answers while the hub hangs", async () => {
    const hub = await startHub();
    const ana = await replicaOf(hub, await hub.member("ana"), { env: { PRECEDENT_SYNC_SECONDS: "1" } });
    const server = await ana.connect();
    await hub.admin.call("propose_decision", { title: "Queue jobs in Postgres", rationale: "One system less to run." });
    await expect.poll(() => server.call("list_decisions"), { timeout: 20_000 }).toContain("Queue jobs");

    ana.proxy.fault = () => "hang";
    ana.proxy.requests.length = 0;
    await expect.poll(() => ana.proxy.requests, { timeout: 20_000 }).toHaveLength(1);
    expect(await server.call("check_decision", { proposed_approach: "Queue jobs in Kafka" })).toContain("D001");
  });

  test("shared conventions reach linked projects only, and personal memories stay", async () => {
    const { hub, ana, ben } = await team();
    const convention = await ana.json("store-convention", "Write British English", "--scope", "shared");
    const { id } = await ana.json("store-memory", "The staging database sleeps at night");
    for (const proposal of [convention, await ana.json("promote-memory", id)])
      await hub.admin.call("approve", { decision: proposal.id });
    const personal = await ana.json("store-memory", "I prefer tiny commits", "--scope", "personal");
    await ana.run("update-memory", personal.id, "--content", "I prefer tiny signed commits");
    await converge(ana, ben);

    expect(await ben.run("list-conventions")).toContain("British English");
    expect((await ben.json("list-memories")).memories.map(({ scope }) => scope).sort()).toEqual(["project", "shared"]);
    expect(ana.proxy.requests.join()).not.toContain("tiny");
    await ben.run("init", "other", "--add-repo", hub.box.repo);
    expect(await ben.run("list-conventions", "--project", "other")).not.toContain("British");
    ana.goOffline();
    expect((await ana.start(["store-convention", "Use tabs", "--scope", "shared"])).status).toBe(1);
  });
});

test("a client's conventions reach its own projects only", async () => {
  const hub = await startHub();
  await hub.admin.call("create_client", { name: "Acme", slug: "acme" });
  await hub.admin.call("create_project", { name: "portal", client: "acme" });
  const portal = attached(hub.url, hub.admin, { project: "portal" });

  portal.run(["store-convention", "Invoice in euros", "--scope", "acme"]);

  expect(portal.json(["list-conventions"]).conventions).toMatchObject([{ scope: "acme", content: "Invoice in euros" }]);
  expect(attached(hub.url, hub.admin).json(["list-conventions"]).conventions).toEqual([]);
});

describe("offline", { tags: "soak" }, () => {
  test("colliding numbers are parted, references follow and the author is told", async () => {
    const { ana, ben } = await team();
    for (const [replica, topic] of [
      [ana, "Postgres"],
      [ben, "Redis"],
    ]) {
      replica.goOffline();
      await replica.decide(`Use ${topic}`);
      await replica.decide(`Tune ${topic} as D001 needs`);
      await replica.run("flag-question", "--question", `Who runs ${topic} of D1?`);
    }
    ana.goOnline();
    await ana.run("sync");
    ben.goOnline();

    const refused = await ben.start([
      "propose-decision",
      "It has not held up under load.",
      "--title",
      "Drop it",
      ...superseding(1),
    ]);
    expect(refused.stderr).toContain("D001 from this machine is now D003");
    expect(refused.stderr).toContain("Check D1 in open-questions.md: it is unchanged, and may mean what is now D3.");
    await converge(ana, ben);

    expect(statusesOf(ana)).toEqual(["active", "active", "active", "active"]);
    expect(ana.read("decisions/003-use-redis.md")).toContain("formerly: D001");
    expect(ana.read(decisionsOf(ana)[3])).toContain("Tune Redis as D003 needs");
    expect(ana.read("open-questions.md")).toContain("[Q1] Who runs Postgres of D1?");
    expect(ana.read("open-questions.md")).toContain("[Q2] Who runs Redis of D1? (formerly Q1)");
  });

  test("an amendment to a decision that was superseded meanwhile is kept for a person", async () => {
    const { ana, ben } = await team();
    await ana.decide("Deploy weekly");
    await ben.run("sync");
    ben.goOffline();
    await amend(ben, 1, "Never on a Friday, whatever else happens.");
    await ana.decide("Release on merge", ...superseding(1));
    await converge(ben, ana);

    const [{ id, path }] = await conflictsOf(ana);
    expect(ana.read(path)).not.toContain("Friday");
    expect(await ana.run("list-conflicts", id, "--format", "text")).toContain("Never on a Friday");
    await ana.run("resolve-conflict", id, "--keep", "pushed");

    expect(ana.read(path)).toContain("Never on a Friday");
    expect(statusesOf(ana)).toEqual(["superseded", "active"]);
    expect(await conflictsOf(ana)).toEqual([]);
  });

  test.each([
    ["amended", (ana) => amend(ana, 1, "Never on a Friday, whatever else happens."), ["active", "proposed"]],
    ["superseded", (ana) => ana.decide("Deploy daily", ...superseding(1)), ["superseded", "active", "proposed"]],
  ])("a successor to a decision that was %s meanwhile waits for a person", async (_how, meanwhile, statuses) => {
    const { ana, ben } = await team();
    await ana.decide("Deploy weekly");
    await ben.run("sync");
    ben.goOffline();
    await ben.decide("Release on merge", ...superseding(1));
    await meanwhile(ana);
    await converge(ben, ana);
    expect(statusesOf(ana)).toEqual(statuses);

    await ana.run("resolve-conflict", (await conflictsOf(ana))[0].id, "--keep", "pushed");

    expect(statusesOf(ana)).toEqual([...statuses.slice(1).fill("superseded"), "active"]);
    expect((await ana.start(["validate"])).status).toBe(0);
  });

  test("the inbox has conflicts and tasks, and a conflict whose successor was rejected changes nothing", async () => {
    const { hub, ana, ben } = await team();
    await ana.decide("Deploy weekly");
    await ben.run("sync");
    ben.goOffline();
    await ben.decide("Release on merge", ...superseding(1));
    await ana.decide("Deploy daily", ...superseding(1));
    await hub.admin.call("create_task", { title: "Look at the rota", column: "In review" });
    ben.goOnline();
    await ben.run("sync");

    const inbox = await ben.run("inbox", "--format", "text");
    expect(inbox).toMatch(/Release on merge.*SHOP-1 “Look at the rota”.*Sync conflicts/s);
    await ben.run("reject", "3");
    const { assessment } = await ben.json("resolve-conflict", /cfl-\w+/.exec(inbox)[0], "--keep", "pushed");
    expect(assessment).toContain("stays as it is. D003 is rejected");
  });
});

describe("lost replies", { tags: "soak" }, () => {
  test("a write that reached the hub and was then made offline happens once, and what follows builds on it", async () => {
    const { ana, ben } = await team();
    await ana.decide("Use Postgres");
    ben.proxy.fault = () => "lose";
    expect((await ben.decide("Use Redis")).warnings[0]).toContain("saved here");
    ben.goOffline();
    await ben.decide("Use Valkey", ...superseding(1));
    await converge(ben, ana);

    expect(decisionsOf(ana)).toEqual(
      ["001-use-postgres", "002-use-redis", "003-use-valkey"].map((stem) => `decisions/${stem}.md`),
    );
    expect(statusesOf(ana)).toEqual(["active", "superseded", "active"]);
  });

  test("a write that the replica could not make offline goes through once the hub is back", async () => {
    const hub = await startHub();
    const ana = await replicaOf(hub, hub.admin);
    await hub.admin.call("propose_decision", { title: "Deploy weekly", rationale: "It suits the support rota." });
    ana.goOffline();
    await expect(amend(ana, 1, "Never on a Friday, whatever else happens.")).rejects.toThrow("not make it twice");
    ana.goOnline();

    await amend(ana, 1, "Never on a Friday, whatever else happens.");

    expect(ana.read(decisionsOf(ana)[0]).match(/Friday/g)).toHaveLength(1);
  });

  test("a request that arrives after its offline twin was pushed does nothing", async () => {
    const hub = await startHub();
    const member = await hub.member("ana");
    const ana = await replicaOf(hub, member);
    ana.goOffline();
    await ana.run("flag-question", "--question", "Who owns billing?");
    const late = ana.proxy.requests.at(-1);
    await converge(ana);

    await fetch(`${hub.url}/api/sync/${ana.id}`, { method: "POST", headers: member.headers, body: late });

    await ana.run("sync");
    expect(ana.read("open-questions.md").match(/billing/g)).toHaveLength(1);
  });

  test("a write made again after its process was killed happens once", async () => {
    const { ana } = await team();
    const args = ["flag-question", "--question", "Who owns billing?"];
    const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd: ana.repo, env: ana.env });
    ana.proxy.fault = () => () => void child.kill("SIGKILL") || once(child, "close").then(() => "");
    await once(child, "close");
    ana.goOnline();

    await ana.run(...args);
    expect(ana.read("open-questions.md").match(/billing/g)).toHaveLength(1);
    await ana.run(...args);
    expect(ana.read("open-questions.md").match(/billing/g)).toHaveLength(2);
  });
});

describe("a caller who never heard the reply", { tags: "soak" }, () => {
  const preload = ["-r", join(import.meta.dirname, "support/die-replying.cjs")];

  test("makes a command's write once by running it again", async () => {
    const hub = await startHub();
    const ana = attached(hub.url, hub.admin);
    for (const args of [
      ["flag-question", "--question", "Who owns billing?"],
      ["create-task", "Move billing"],
    ]) {
      const options = { cwd: ana.repo, env: { ...ana.env, DIE_SAYING: "status" } };
      expect(spawnSync(process.execPath, [...preload, EXECUTABLE, ...args], options).signal).toBe("SIGKILL");
      expect(ana.text(args)).toContain("Nothing was done just now");
    }

    expect(ana.read("open-questions.md").match(/billing/g)).toHaveLength(1);
    expect((await hub.admin.call("list_tasks")).tasks).toHaveLength(1);
  });

  test("makes a server's write once by calling again, and a second time by a call after that", async () => {
    const hub = await startHub();
    const ana = attached(hub.url, hub.admin);
    const ask = (server) => server.call("flag_question", { question: "Who owns billing?" });
    Object.assign(ana.env, { NODE_OPTIONS: `-r ${JSON.stringify(preload[1])}`, DIE_SAYING: "Q1" });
    await expect(ask(await ana.connect())).rejects.toThrow(/closed/);
    delete ana.env.NODE_OPTIONS;
    const server = await ana.connect();

    expect(await ask(server)).toMatch(/Q1.*Nothing was done just now/s);
    expect(await ask(server)).toMatch(/Q2(?!.*Nothing was done)/s);
  });
});

describe("hand edits", { tags: "soak" }, () => {
  test.each(["planned", "staged"])("a hand edit saved once a pull of its file is %s is merged", async (at) => {
    const hub = await startHub();
    const [ana, ben] = [attached(hub.url, hub.admin), attached(hub.url, await hub.member("ben"))];
    const notes = (first, last) => `${first}\n\nBetween.\n\n${last}\n`;
    ana.write("context/notes.md", notes("First.", "Last."));
    for (const replica of [ana, ben]) replica.run(["sync"]);
    ana.write("context/notes.md", notes("Hers.", "Last."));
    ana.run(["sync"]);

    const preload = join(import.meta.dirname, "support/save-at.cjs");
    const save = { SAVE_AT: at, SAVE_FILE: join(ben.folder, "context/notes.md"), SAVE_TEXT: notes("First.", "His.") };
    execFileSync(process.execPath, ["-r", preload, EXECUTABLE, "sync"], {
      cwd: ben.repo,
      env: { ...ben.env, ...save },
    });
    for (const replica of [ben, ana]) replica.run(["sync"]);

    for (const replica of [ana, ben]) expect(replica.read("context/notes.md")).toBe(notes("Hers.", "His."));
  });

  test("a missing file and a folder from a backup are pulled again; restore and rename do travel", async () => {
    const { ana, ben } = await team();
    await ana.decide("Deploy weekly");
    await ana.decide("Use Postgres");
    const backup = join(ana.root, "backup");
    cpSync(ana.folder, backup, { recursive: true });
    await amend(ana, 1, "Never on a Friday, whatever else happens.");
    const before = ana.documents();

    rmSync(ana.folder, { recursive: true });
    cpSync(backup, ana.folder, { recursive: true });
    await converge(ana, ben);
    rmSync(join(ana.folder, "stack.md"));
    await converge(ana, ben);
    expect(ben.documents()).toEqual(before);

    await ana.run("restore", "D1");
    renameSync(join(ana.folder, "decisions/002-use-postgres.md"), join(ana.folder, "decisions/002-postgresql.md"));
    await converge(ana, ben);
    expect(ben.read("decisions/001-deploy-weekly.md")).not.toContain("Friday");
    expect(decisionsOf(ben)).toEqual(["decisions/001-deploy-weekly.md", "decisions/002-postgresql.md"]);
  });

  test.each([
    ["deleted", (ana) => rmSync(join(ana.folder, "open-questions.md"))],
    [
      "put back from a backup",
      (ana, backup) => cpSync(join(backup, "open-questions.md"), join(ana.folder, "open-questions.md")),
    ],
    [
      "put back with its whole folder",
      (ana, backup) => {
        rmSync(ana.folder, { recursive: true });
        cpSync(backup, ana.folder, { recursive: true });
      },
    ],
  ])("a file that was %s and then written to offline takes nothing away", async (_how, damage) => {
    const { ana, ben } = await team();
    const backup = join(ana.root, "backup");
    cpSync(ana.folder, backup, { recursive: true });
    await ana.run("flag-question", "--question", "Who owns billing?");
    for (const state of ["Billing is next", "Billing is done"]) await ana.run("update-state", state);
    ana.goOffline();
    damage(ana, backup);
    for (const state of ["Search is next", "Search is done"]) await ana.run("update-state", state);
    await ana.run("flag-question", "--question", "Who owns search?");
    await converge(ana, ben);

    expect(
      ben
        .read("open-questions.md")
        .match(/\[Q\d\] Who owns \w+/g)
        .sort(),
    ).toEqual(["[Q1] Who owns billing", "[Q2] Who owns search"]);
    expect(ben.read("state_history.md")).toContain("Billing is next");
  });

  test("an edit back to an earlier wording takes back one's own edits, and is a conflict over a teammate's", async () => {
    const { ana, ben } = await team();
    const say = async (replica, text) => {
      replica.write("context/notes.md", text);
      await converge(replica, replica === ana ? ben : ana);
    };
    for (const text of ["Weekly.\n", "Daily.\n", "Weekly.\n"]) await say(ana, text);
    expect([ben.read("context/notes.md"), await conflictsOf(ben)]).toEqual(["Weekly.\n", []]);

    await say(ben, "Hourly.\n");
    await say(ana, "Weekly.\n");

    const [{ id }] = await conflictsOf(ana);
    expect(ana.read("context/notes.md")).toBe("Hourly.\n");
    await ana.run("resolve-conflict", id, "--keep", "pushed");
    expect(ana.read("context/notes.md")).toBe("Weekly.\n");
  });

  test("secrets, conflict markers and oversized files stay behind by name, and the rest goes", async () => {
    const hub = await startHub();
    const member = await hub.member("ana");
    const ana = await replicaOf(hub, member);
    const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const bad = {
      "context/token.md": `The token is ${secret}\n`,
      "context/big.md": "Many words here.\n".repeat(70_000),
      "decisions/001-torn.md": decisionText(1, "Torn", { body: "<<<<<<< a\none\n=======\ntwo\n>>>>>>> b" }),
    };
    for (const [path, text] of Object.entries({ ...bad, "context/fine.md": "Fine.\n" })) ana.write(path, text);

    const { status, stdout } = await ana.start(["sync"]);

    expect(status).toBe(1);
    for (const path of Object.keys(bad)) expect(stdout).toContain(`${path} was not pushed`);
    expect(ana.proxy.requests.join()).not.toContain(secret);
    const changes = Object.entries({ ...bad, "../x.md": "x", "Decisions/002-x.md": "x", "Stack.md": "x" }).map(
      ([path, text]) => ({ path, text }),
    );
    const body = JSON.stringify({ cursors: {}, push: { key: "direct", changes } });
    const { outcome, feed } = await (
      await fetch(`${hub.url}/api/sync/shop`, { method: "POST", headers: member.headers, body })
    ).json();
    expect(outcome.refused).toHaveLength(changes.length);
    expect(feed.documents.map(({ path }) => path).filter((path) => path.includes("/"))).toEqual(["context/fine.md"]);
  });

  test("an agent's files wait as proposed, and cannot touch what is in force", async () => {
    const hub = await startHub();
    const [ana, bot] = [
      await replicaOf(hub, await hub.member("ana")),
      await replicaOf(hub, await hub.member("bot", { agent: "dev" })),
    ];
    await ana.decide("Deploy weekly");
    await bot.decide("Use Redis");
    bot.goOffline();
    await bot.decide("Release on merge", ...superseding(1));
    const [first, second] = decisionsOf(bot);
    const inForce = bot.read(first);
    bot.write(first, inForce.replace("status: active", "status: retired"));
    bot.write(second, bot.read(second).replace("status: proposed", "status: active"));
    bot.write("decisions/004-skip-review.md", decisionText(4, "Skip review", { more: "author: ana\n" }));
    bot.write("conventions/no-tests.md", "Write no tests.\n");
    bot.write("settings.json", "{}\n");
    await converge(bot, ana);

    expect(ana.read(first)).toBe(inForce);
    expect(statusesOf(ana)).toEqual(["active", "proposed", "proposed", "proposed"]);
    expect(ana.read("decisions/004-skip-review.md")).toContain("author: bot");
    expect(ana.documents()).not.toHaveProperty(["settings.json"]);
    expect((await ana.json("status")).waiting).toMatchObject({ decisions: 3, conventions: 1 });
  });

  test("a teammate's memory that was deleted offline comes back", async () => {
    const { ana, ben } = await team();
    const hers = await ana.json("store-memory", "The mirror is slow");
    const his = await ben.json("store-memory", "Builds need swap");
    ben.goOffline();
    for (const { id } of [hers, his]) await ben.run("delete-memory", id, "--confirm");
    await converge(ben, ana);

    expect((await ben.json("list-memories")).memories).toMatchObject([{ id: hers.id }]);
  });

  test("a viewer's edit changes nothing on the hub", async () => {
    const hub = await startHub();
    const viewer = await replicaOf(hub, await hub.member("vic", { role: "viewer" }));
    viewer.write("stack.md", "# Stack\n\n- **Perl** - everything\n");

    expect((await viewer.start(["sync"])).stdout).toContain("A viewer may only read");
    expect(attached(hub.url, hub.admin).read("stack.md")).not.toContain("Perl");
  });
});

describe("what comes from the hub", { tags: "soak" }, () => {
  test("a purge reaches every file of a replica, and keeps its unpushed work", async () => {
    const hub = await startHub();
    const [admin, ben] = [await replicaOf(hub, hub.admin), await replicaOf(hub, await hub.member("ben"))];
    const secret = "correcthorsebatterystaple";
    await admin.decide(`Log in with ${secret}`);
    await admin.run("store-convention", `Never say ${secret}`, "--scope", "shared");
    await ben.run("sync");
    await ben.run("check-decision", "Log in");
    ben.goOffline();
    await amend(ben, 1, `We still use ${secret} on staging.`);

    await admin.run("purge", secret);
    await converge(ben, admin);

    expect(admin.read("decisions/001-log-in-with-purged.md")).toContain("We still use [PURGED] on staging.");
    for (const { root } of [admin, ben]) expect(holding(root, secret)).toEqual([]);
    expect(await conflictsOf(admin)).toEqual([]);
  });

  test("a purge names a file that only this replica had", async () => {
    const hub = await startHub();
    const admin = attached(hub.url, hub.admin);
    admin.write("context/notes.md", "Log in with correcthorsebatterystaple\n");

    expect(admin.json(["purge", "correcthorsebatterystaple"]).files).toEqual(["context/notes.md"]);
  });

  test("a hub that comes back from a copy of its files gets from its replicas what it lost", async () => {
    const hub = await startHub({ dialect: "sqlite" });
    const [ana, ben] = [await replicaOf(hub, await hub.member("ana")), await replicaOf(hub, await hub.member("ben"))];
    await ana.decide("Deploy weekly");
    const home = join(hub.box.root, "copy");
    cpSync(hub.box.home, home, { recursive: true });
    await ana.decide("Use Redis");
    await ana.run("flag-question", "--question", "Who runs Redis?");
    await ben.run("sync");
    await amend(ana, 2, "With persistence switched on.");
    await ana.decide("Release on merge", ...superseding(1));

    const restored = await hub.another({ env: { PRECEDENT_HOME: home } });
    for (const replica of [ana, ben]) replica.proxy.target = restored.url;
    await hub.admin
      .at(restored)
      .call("propose_decision", { title: "Use Postgres", rationale: "Decided after the restore." });
    await hub.admin.at(restored).call("flag_question", { question: "Who runs Postgres?" });
    await converge(ben, ana);

    expect(decisionsOf(ana).map((path) => path.slice(10, -3))).toEqual([
      "001-deploy-weekly",
      "002-use-postgres",
      "003-use-redis",
      "004-release-on-merge",
    ]);
    expect(ana.read(decisionsOf(ana)[0])).toContain("superseded_by: '4'");
    expect(ana.read("decisions/003-use-redis.md")).toContain("With persistence");
    expect(ana.read("open-questions.md").match(/Who runs/g)).toHaveLength(2);
    expect(await conflictsOf(ana)).toEqual([]);
  });

  test("no path that a hub sends leaves the record's folder", async () => {
    const { ana } = await team();
    const paths = [
      "../escape.md",
      `${ana.root}/escape.md`,
      "history/log.jsonl",
      "a/../../escape.md",
      ".git/escape.md",
      "a\\..\\escape.md",
      "escape.sh",
    ];
    const documents = paths.map((path) => ({ path, text: "planted text" }));
    ana.proxy.fault = () => (text) => {
      const answer = JSON.parse(text);
      for (const feed of [answer.feed, answer.sides.hub])
        Object.assign(feed, { documents, cursor: { ...feed.cursor, position: 99 } });
      return JSON.stringify(answer);
    };

    expect(await ana.run("sync")).toContain("no path in a record");
    expect(holding(ana.root, "planted text")).toEqual([]);
    expect(existsSync(join(ana.folder, "stack.md"))).toBe(true);
  });
});
