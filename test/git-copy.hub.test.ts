// @module-tag soak
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repositoryOf } from "../src/record/replicas/git-copy/default-branch.ts";
import { agentMachine, CODER } from "./support/agents.ts";
import { adr, projectInGit } from "./support/git-projects.ts";
import { contentsOf } from "./support/hub.ts";
import { signedIn } from "./support/replicas.ts";
import { writeFile } from "./support/sandbox.ts";

const QUEUE = "Queue jobs in PostgreSQL";
const CACHE = "Cache in Redis";
const KAFKA_DIFF = "diff --git a/a.js b/a.js\n--- /dev/null\n+++ b/a.js\n@@ -0,0 +1 @@\n+import k from 'kafkajs';\n";

describe.each([
  ["record", ".precedent/record"],
  ["log", "docs/adr"],
])("decisions kept as a %s", (form, folder) => {
  test("are read on the hub with their triggers, and every write there says where to edit", async () => {
    const { ana, member, call, linked, titles } = await projectInGit(form);
    const attempt = (name, input) => member.attempt(name, { project: "app", ...input });
    expect(linked).toMatch(/The hub has the decisions of main at [0-9a-f]{7}\./);
    expect((await call("check_diff", { diff: KAFKA_DIFF })).rejected).toMatchObject([{ id: "decision-001" }]);
    const found = await attempt("search_decisions", { query: "night shift" });
    expect(found.envelope.results[0].relevance_snippet).toContain("night shift");
    expect(found.text).toContain(`Make changes in ${folder}`);
    const { task } = await call("create_task", { title: QUEUE });
    expect((await call("get_task_context", { task_id: task.key })).content).toMatch(/night shift.*Make changes in/s);

    const rationale = "It has to be long enough to count.";
    for (const [name, input] of [
      ["propose_decision", { title: CACHE, rationale }],
      ["propose_decision", { operation: "update", affected_decision_id: 1, rationale }],
      ["note", { text: CACHE }],
      ["retire", { decision: 1 }],
      ["annotate_decision", { decision: 1, avoid: ["bullmq"] }],
      ...(form === "record"
        ? [
            ["store_memory", { content: rationale }],
            ["undo", { version: 1 }],
          ]
        : []),
    ])
      expect((await attempt(name, input)).text, name).toContain(`Make changes in ${folder}`);

    ana.run(["note", CACHE]);
    ana.run(["store-memory", "The staging queue drains at midnight."]);
    ana.run(["sync"]);
    const memories = async () => (await call("list_memories")).memories.length;
    expect([await titles(), await memories()]).toEqual([[QUEUE], form === "log" ? 1 : 0]);
    ana.commit();
    ana.push();
    ana.run(["sync"]);
    expect([await titles(), await memories()]).toEqual([[CACHE, QUEUE], 1]);
  });

  test("a teammate's clone adopts, uses the board, shows the copy and unlinks", async () => {
    const { cloneFor, join: enrol, hub, titles } = await projectInGit(form);
    const member = await enrol("ben");
    const ben = cloneFor(member);
    await hub.admin.call("store_convention", { title: "Log as JSON", content: "Every line.", scope: "shared" });
    expect(ben.run(["status"])).toContain("not attached on this machine");

    ben.run(["adopt", "--yes", "--no-setup-and-skills"]);
    expect(ben.git(["status", "--porcelain", ".precedent"])).toBe("");
    expect(ben.run(["status"])).toContain(`Hub's copy:  main at ${ben.git(["rev-parse", "HEAD"]).slice(0, 7)}`);
    expect(ben.json(["create-task", "Send receipts"]).task.key).toBe("APP-1");
    expect(ben.text(["list-conventions"])).toContain("Log as JSON");
    ben.run(["unlink"]);
    expect(ben.text(["get-decision", "1"])).toContain(QUEUE);
    expect(ben.run(["sync", "--status"])).toContain("not attached");
    expect(ben.run(["link"])).toContain("The hub has the decisions of main");
    expect(await titles()).toEqual([QUEUE]);
    if (form === "record")
      expect(signedIn(hub.url, member).attempt(["attach", "app"]).stderr).toContain("in a clone of that repository");
  });

  test("a run goes by its base and not by a stale copy, and its proposal lands on its branch", async () => {
    const { ana, hub, remote, call, join: enrol, titles } = await projectInGit(form);
    ana.run(["retire", "1"]);
    ana.decide(CACHE, "--avoid", "memcached", "--rule", "Cache in Redis only.");
    ana.push();
    const dev = await enrol("dev", { agent: "dev" });
    const machine = agentMachine(remote);
    machine.login(hub.url, dev);
    machine.script(async ({ fs, call, note, args, isResumed }) => {
      if (isResumed) return;
      fs.writeFileSync("jobs.js", "import k from 'kafkajs';\nimport m from 'memcached';\n");
      const proposal = { title: "Send receipts by mail", rationale: "Customers asked for it, and we have a relay." };
      const [first] = [await call("propose_decision", proposal), await call("propose_decision", proposal)];
      await call("store_memory", { content: "The relay drops mail over ten megabytes." });
      await call("flag_question", { question: "Who pays for the relay?" });
      const update = { operation: "update", affected_decision_id: 1, rationale: "It held up in the spring peak." };
      await call("propose_decision", update);
      const rules = JSON.parse(
        fs.readFileSync(
          /[^'"\s\\]+rules\.json/.exec(
            args.map((one) => (fs.existsSync(one) && one.endsWith(".json") ? fs.readFileSync(one) : one)).join(" "),
          )[0],
        ),
      );
      note({
        said: first.text,
        guarded: rules.records.flatMap(({ decisions }) => decisions.map(({ title }) => title)),
      });
    });
    await call("create_task", { title: "Send receipts", column: "Todo", assignees: [dev.id] });

    const { output } = await machine.supervise(["--once", ...CODER]).done;

    expect(machine.notes(), output).toMatchObject([{ said: expect.stringContaining("your branch"), guarded: [CACHE] }]);
    const {
      runs: [run],
      comments,
    } = await call("get_task", { task_id: "APP-1" });
    // The copy still has D001 in force, but the base has retired it.
    expect(comments[0].body).toMatch(/could not be written.*retired.*spring peak/s);
    expect(run.findings.map(({ decision }) => decision)).toEqual(["D002"]);
    expect(run.summary).toContain("Proposed on the branch: a decision");
    const changed = remote.git("diff", "--name-only", "main...agent/APP-1").split("\n");
    const files = changed.filter((path) => path.startsWith(folder) && !/memories|questions/.test(path));
    expect(changed.filter((path) => /memories|questions/.test(path))).toHaveLength(form === "record" ? 2 : 0);
    expect(files).toEqual([expect.stringMatching(/0+3-send-receipts-by-mail\.md$/)]);
    expect(changed).not.toContain("AGENTS.md");
    expect(remote.git("show", `agent/APP-1:${files[0]}`)).toMatch(/proposed/i);
    expect(await titles()).toEqual([QUEUE]);
  });
});

describe("the copy never moves backwards", () => {
  test("for a stale clone, a feature branch, a fork, a viewer or an agent", async () => {
    const { ana, member, cloneFor, join: enrol, titles, hub, call } = await projectInGit("log");
    const stale = cloneFor(member);
    ana.decide(CACHE);
    ana.push();
    for (const who of [await enrol("dev", { agent: "dev" }), await enrol("vic", { role: "viewer" })]) {
      const { status, stdout } = cloneFor(who).attempt(["sync", "--copy-only"]);
      expect([status, stdout]).toEqual([1, expect.stringMatching(/Only a person|only read/)]);
    }
    expect(await titles()).toEqual([QUEUE]);
    ana.git(["switch", "-qc", "feature"]);
    ana.decide("Store files in S3");
    ana.push();
    ana.run(["sync"]);
    expect(stale.run(["sync", "--copy-only"])).toMatch(/nothing later|has moved on/);
    ana.git(["clone", "-q", "--bare", ".", join(ana.root, "fork.git")]);
    stale.git(["remote", "set-url", "origin", join(ana.root, "fork.git")]);
    stale.git(["fetch", "-q", "origin", "+feature:refs/remotes/origin/main"]);
    expect(stale.attempt(["sync", "--copy-only"]).stdout).toContain("no remote here");
    expect(await titles()).toEqual([CACHE, QUEUE]);

    const model = cloneFor(await hub.token(member, { scopes: ["record"] }));
    expect(model.attempt(["sync", "--copy-only", "--replace-copy"]).stdout).toContain("opens `manage`");
    expect((await call("list_projects")).projects[0].copy.commit).toBe(ana.git(["rev-parse", "main"]));
  });

  test("a shallow clone and a rewritten branch move it, and a rewound one waits for a person", async () => {
    const { ana, member, cloneFor, titles } = await projectInGit("record");
    ana.run(["sync"]);
    ana.decide(CACHE);
    ana.push();
    const before = cloneFor(member);
    cloneFor(member, 1).run(["sync", "--copy-only"]);
    expect(await titles()).toEqual([CACHE, QUEUE]);

    ana.git(["reset", "-q", "--hard", "HEAD~"]);
    ana.push("--force");
    expect(ana.run(["sync"])).toContain("--replace-copy");
    expect(cloneFor(member, 1).run(["sync", "--copy-only"])).toContain("--replace-copy");
    expect(await titles()).toEqual([CACHE, QUEUE]);
    ana.run(["sync", "--replace-copy"]);
    expect(before.run(["sync", "--copy-only"])).toContain("git fetch");
    expect(await titles()).toEqual([QUEUE]);

    ana.decide("Store files in S3");
    ana.push();
    ana.run(["sync"]);
    ana.git(["reset", "-q", "--hard", "HEAD~"]);
    ana.decide("Store files on disk");
    ana.push("--force");
    ana.run(["sync"]);
    expect(await titles()).toEqual([QUEUE, "Store files on disk"]);

    ana.git(["branch", "-m", "trunk"]);
    ana.push();
    ana.git(["remote", "set-head", "origin", "trunk"]);
    expect(ana.run(["sync"])).toContain("decisions of main");
    expect(ana.run(["sync", "--replace-copy"])).toContain("decisions of trunk");
  });

  test("of refreshes at once, the latest commit stands", async () => {
    const { ana, member, cloneFor, titles, call } = await projectInGit("log");
    const clones = [2, 3, 4].map((number) => {
      writeFile(join(ana.repo, `docs/adr/000${number}-step.md`), adr(number, `Step ${number}`));
      ana.commit();
      ana.push();
      return cloneFor(member);
    });
    const ended = await Promise.all(clones.toReversed().map((clone) => clone.start(["sync", "--copy-only"])));
    expect(ended.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(await titles()).toHaveLength(4);

    const { copy } = (await call("list_projects")).projects[0];
    const late = { source: { ...copy, commit: "a".repeat(40) }, expected: { commit: "b".repeat(40) }, files: [] };
    const body = JSON.stringify({ ...late, ground: "descends", digest: "late" });
    const url = `${readPointer(ana).server_url}/api/sync/app/copy`;
    expect((await (await fetch(url, { method: "POST", headers: member.headers, body })).json()).outcome).toBe(
      "overtaken",
    );
    expect(await titles()).toHaveLength(4);
  });
});

test("a purged text does not come back from git, and unfollowing gives the hub its decisions back", async () => {
  const { ana, hub, call, titles } = await projectInGit("log");
  await titles();
  await hub.admin.call("purge", { project: "app", secret: "sake of the night" });
  expect((await call("get_decision", { number: 1 })).content).toContain("[PURGED]");
  writeFile(join(ana.repo, "docs/adr/0002-cache.md"), adr(2, CACHE));
  ana.commit();
  ana.push();
  expect(ana.run(["sync"])).toContain("masked on the hub");
  expect(JSON.stringify(await contentsOf(hub.team.database))).not.toContain("sake of the night");

  ana.run(["unfollow", "docs/adr"]);
  ana.commit();
  ana.push();
  expect(ana.run(["sync"])).toContain("its own again");
  await call("propose_decision", { title: "Ship on Tuesdays", rationale: "Everyone is in on that day." });
  expect(await titles()).toEqual(["Ship on Tuesdays"]);
});

test("a record is linked before its first commit, and one that moves into git loses nothing that the hub has", async () => {
  const { hub, member, call } = await projectInGit("log");
  const fresh = signedIn(hub.url, member, { repoName: "fresh" });
  expect(fresh.run(["init", "--in-repo", "--cloud"])).toContain("Merge and push .precedent/");
  fresh.run(["init", "--in-repo"]);
  expect(readPointer(fresh)).toMatchObject({ mode: "repo", server_url: hub.url });
  expect(fresh.json(["sync", "--status"]).copy.is_pending).toBe(true);

  const moved = signedIn(hub.url, member, { repoName: "moved" });
  moved.run(["init", "--cloud"]);
  moved.run(["init", "--in-repo"]);
  await call("store_memory", { project: "moved", content: "Written on the hub after the move." });
  moved.git(["add", "-A"]);
  moved.git(["commit", "-qm", "Move"]);
  expect(moved.run(["link"])).toContain("1 file that the default branch lacks");
  expect((await call("list_memories", { project: "moved" })).memories).toHaveLength(1);
});

test.each([
  "git@github.com:Acme/shop.git",
  "work:acme/shop",
  "ssh://git@github.com:22/acme/shop.git/",
  "https://x-access-token:made-up@github.com/acme/shop",
])("%s is acme/shop", (url) => expect(repositoryOf(url)).toBe("acme/shop"));

function readPointer({ repo }) {
  return JSON.parse(readFileSync(join(repo, ".precedent/config.json"), "utf8"));
}
