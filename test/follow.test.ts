import { existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adrText } from "./support/adr.ts";
import { filesUnder, project, sandbox } from "./support/sandbox.ts";
import { writeTree } from "./support/tree.ts";

const QUEUE = "docs/adr/0002-queue-jobs-in-postgresql.md";
const LOG = {
  "docs/adr/0001-record-architecture-decisions.md": adrText(1, "Record architecture decisions"),
  [QUEUE]: adrText(2, "Queue jobs in PostgreSQL", { rejected: { kafkajs: "A cluster to run." } }),
  "package.json": '{"dependencies": {}}\n',
};
const WITH_KAFKA = '{"dependencies": {"kafkajs": "2.0.0"}}\n';
const PATIENT = { PRECEDENT_HOOK_DEADLINE_MS: "20000" };

const read = (...path) => readFileSync(join(...path), "utf8");
const commit = ({ git }, message = "Work") => git(["add", "-A"]) + git(["commit", "-qm", message]);
const standing = (box, options) =>
  Object.fromEntries(
    box
      .json(["list-decisions", "--include-superseded"], options)
      .decisions.map(({ number, status, title }) => [number, `${status}: ${title}`]),
  );

function following(files = LOG, options = {}) {
  const box = project(options);
  writeTree(box.repo, files);
  box.run(["follow", "docs/adr"]);
  commit(box);
  return box;
}

function cloneOf({ repo }) {
  const clone = sandbox({ env: PATIENT });
  clone.git(["remote", "add", "origin", repo]);
  clone.git(["pull", "-q", "origin", "main"]);
  return clone;
}

test("a team's week: follow, clone, an ADR on a branch, an agent's supersession, the check, the merge", async () => {
  const team = sandbox();
  writeTree(team.repo, LOG);
  const before = filesUnder(join(team.repo, "docs"));
  expect(team.run(["adopt", "--yes"])).toContain("Following docs/adr: 2 ADRs (2 active).");
  team.run(["annotate-decision", "ADR-0002", "--rule", "Queue jobs in PostgreSQL.", "--files-affected", "jobs/**"]);
  expect(filesUnder(join(team.repo, "docs"))).toEqual(before);
  expect(filesUnder(join(team.json(["status"]).store_path, "decisions")).size).toBe(0);
  commit(team);

  const mate = cloneOf(team);
  const prompt = {
    session_id: "s",
    cwd: mate.repo,
    hook_event_name: "UserPromptSubmit",
    prompt: "Queue jobs with kafkajs",
  };
  expect(mate.run(["hook", "user-prompt-submit"], { input: JSON.stringify(prompt) })).toContain("D002");
  const agent = await mate.connect();
  expect(await agent.call("get_decision", { number: "ADR-0002" })).toMatch(/rule: .Queue jobs in.*# 2\. Queue jobs/s);
  expect(await agent.call("search_decisions", { query: "PostgreSQL" })).toMatch(/We will do this|had to choose/);
  expect(await agent.call("get_raw_file", { path: QUEUE })).toContain("A cluster to run.");
  expect(mate.git(["status", "--porcelain"])).toBe("");

  mate.git(["switch", "-qc", "kafka"]);
  writeTree(mate.repo, { "docs/adr/0003-store-files-in-s3.md": adrText(3, "Store files in S3") });
  expect(await agent.call("list_decisions")).toContain("Store files in S3");
  const reply = await agent.call("propose_decision", {
    operation: "supersede",
    affected_decision_id: "ADR-0002",
    title: "Queue jobs in Kafka",
    rationale: "## Context\n\nThe table cannot keep up.\n\n## Decision\n\nJobs go to Kafka.",
  });
  expect(JSON.parse(reply).decision_id).toBe("0004-queue-jobs-in-kafka");
  expect(read(mate.repo, QUEUE)).toBe(
    LOG[QUEUE].replace("Accepted", "Superseded by [4. Queue jobs in Kafka](0004-queue-jobs-in-kafka.md)"),
  );
  expect(read(mate.repo, "AGENTS.md")).toContain("the ADRs in `docs/adr`");
  expect(mate.git(["status", "--porcelain", "AGENTS.md"])).toBe("");
  writeTree(mate.repo, { "package.json": WITH_KAFKA });
  commit(mate);

  mate.git(["switch", "-q", "main"]);
  expect(await agent.call("list_decisions")).not.toMatch(/Kafka|S3/);
  expect(await agent.call("get_context")).not.toMatch(/Kafka|S3/);

  const ci = cloneOf(team);
  ci.git(["pull", "-q", mate.repo, "kafka"]);
  expect(ci.json(["check-diff", "--base", "origin/main"]).rejected).toMatchObject([{ id: "decision-002" }]);

  team.git(["pull", "-q", mate.repo, "kafka"]);
  expect(standing(team)).toEqual({
    1: "active: Record architecture decisions",
    2: "superseded: Queue jobs in PostgreSQL",
    3: "active: Store files in S3",
    4: "active: Queue jobs in Kafka",
  });
  expect(team.json(["get-decision", "4"]).triggers).toEqual({ files_affected: ["jobs/**"] });
  expect(team.json(["validate"]).findings).toEqual([]);
});

test("each worktree has its own branch's log, and a branch cannot pass its check by unfollowing", () => {
  const box = following();
  const other = join(box.root, "other");
  box.git(["worktree", "add", "-q", other]);
  box.run(["retire", "2", "--reason", "No more jobs"], { cwd: other });
  expect(read(other, QUEUE)).toBe(LOG[QUEUE].replace("Accepted", "Deprecated"));
  expect([standing(box)[2], standing(box, { cwd: other })[2]].map((one) => one.split(":")[0])).toEqual([
    "active",
    "retired",
  ]);
  expect(box.json(["show-decision", "2"], { cwd: other }).decision.statusReason).toBe("No more jobs");

  box.run(["unfollow"]);
  writeTree(box.repo, { "package.json": WITH_KAFKA });
  expect(standing(box)).toEqual({});
  expect(box.json(["check-diff", "--base", "main"]).rejected).toHaveLength(1);
});

test("a proposal waits in the log, and a verdict changes only statuses", () => {
  const box = following();
  box.run(["config", "set", "decisions.approval", "queue"]);
  box.decide("Queue jobs in Kafka", {
    args: ["--operation", "supersede", "--affected-decision-id", "2", "--rule", "Use Kafka."],
  });
  const path = "docs/adr/0003-queue-jobs-in-kafka.md";
  const proposed = read(box.repo, path);
  expect(read(box.repo, QUEUE)).toBe(LOG[QUEUE]);
  expect(box.attempt(["edit-proposal", "3", "--title", "Use Kafka"]).stderr).toContain(`Put this into ${path}`);

  box.run(["approve", "3", "--revision", box.json(["show-decision", "3"]).revision]);
  expect(read(box.repo, path)).toBe(proposed.replace("Proposed", "Accepted"));
  expect(standing(box)[2]).toMatch(/^superseded/);
  expect(box.json(["show-decision", "3"])).not.toHaveProperty("triggers_outdated");
  expect(box.attempt(["undo", "D3"]).stderr).toContain("git keeps its history");
});

test("repeated numbers, dated names and packages' logs stay apart, and a new file moves no id", () => {
  const box = following({
    ...LOG,
    "api/package.json": "{}\n",
    "api/docs/adr/0002-cache-in-memory.md": adrText(2, "Cache sessions in memory", {
      rejected: { ioredis: "A server." },
    }),
    "web/package.json": "{}\n",
    "web/adr/2024-05-06-render-on-the-server.md":
      "# Render on the server\n\nStatus: accepted\n\n## Decision\n\nIt is faster.\n",
  });
  for (const log of ["api/docs/adr", "web/adr"]) box.run(["follow", log]);
  const before = standing(box);
  expect(Object.keys(before)).toEqual(["1", "2", "100002", expect.stringMatching(/^240506\d{3}$/)]);
  commit(box);

  writeTree(box.repo, {
    "docs/adr/0002-a-latecomer.md": adrText(2, "A latecomer", { date: "2020-01-01" }),
    "web/adr/2024-05-06-bundle-with-vite.md":
      "# Bundle with Vite\n\nStatus: accepted\n\n## Decision\n\nIt is faster.\n",
  });
  const after = standing(box);
  commit(box);
  expect([after, Object.keys(after).length]).toMatchObject([before, 6]);
  expect(standing(cloneOf(box))).toEqual(after);
  expect(box.attempt(["get-decision", "ADR-0002"]).stderr).toContain("D100002 (api/docs/adr/0002-cache-in-memory.md)");
  expect(box.json(["get-decision", "2024-05-06-bundle-with-vite"]).content).toContain("Vite");

  const strengthIn = (folder) =>
    box.json(["check-decision", "Cache sessions with ioredis"], { cwd: join(box.repo, folder) }).related_decisions[0]
      .strength;
  expect(["api", "web"].map(strengthIn)).toEqual(["strong", "weak"]);
  const withRedis = '{"dependencies": {"ioredis": "5.0.0"}}\n';
  writeTree(box.repo, { "web/package.json": withRedis, "api/package.json": withRedis });
  expect(box.json(["check-diff"]).rejected.map(({ path }) => path)).toEqual(["api/package.json"]);
  box.decide("Version the API in its path", { args: ["--files-affected", "api/src/**"] });
  expect(existsSync(join(box.repo, "api/docs/adr/0003-version-the-api-in-its-path.md"))).toBe(true);
});

test("an import gives way to its log and keeps its triggers, and the record's own decisions still count", () => {
  const box = project();
  writeTree(box.repo, LOG);
  commit(box);
  box.run(["import", "--adr", "docs/adr"]);
  box.run(["annotate-decision", "2", "--rule", "Queue jobs in PostgreSQL."]);
  box.decide("Log as JSON");
  box.run(["retire", "1"]);
  writeTree(box.repo, { "docs/adr/0003-store-files-in-s3.md": adrText(3, "Store files in S3") });
  expect(box.json(["doctor"]).findings).toContainEqual(expect.objectContaining({ code: "import_behind" }));

  const said = box.run(["follow", "docs/adr"]);
  expect(said).toMatch(/D001 \(.*\) was retired after the import/);
  expect(said).toContain("D003 is D900003");
  expect(standing(box)).toMatchObject({ 3: "active: Store files in S3", 900003: "active: Log as JSON" });
  expect(Object.keys(standing(box))).toHaveLength(4);
  const shown = box.json(["show-decision", "2"]);
  expect([shown.triggers.rule, shown.triggers_outdated]).toEqual(["Queue jobs in PostgreSQL.", undefined]);

  box.decide("Log as text", {
    args: ["--operation", "supersede", "--affected-decision-id", "D900003", "--confidence", "medium"],
  });
  expect(box.json(["get-decision", "4", "--mode", "header"]).content).toContain("confidence: medium");
  expect(standing(box)).toMatchObject({ 4: "active: Log as text", 900003: "superseded: Log as JSON" });
  box.run(["unfollow", "docs/adr"]);
  expect(standing(box)[3]).toBe("active: Log as JSON");
});

test("triggers that were typed by hand count, and what cannot be read of them is named", () => {
  const path = `.precedent/triggers/${QUEUE}.yml`;
  const typed = "Applies-When: [retry webhooks]\nConfidence: Low\naviod: NATS\nnotes: none\n";
  const box = following({ ...LOG, [path]: typed });

  const { triggers, content, problems } = box.json(["get-decision", "2", "--mode", "header"]);

  expect(triggers).toEqual({ applies_when: ["retry webhooks"] });
  expect(content).toContain("confidence: low");
  expect(problems).toEqual([{ path, reason: expect.stringMatching(/"aviod".*Write avoid.*"notes" was not read/) }]);
});

test("a renamed ADR keeps its triggers, and doctor names what is broken, gone or left over", () => {
  const box = following();
  box.run(["annotate-decision", "2", "--rule", "Queue jobs in PostgreSQL."]);
  renameSync(join(box.repo, QUEUE), join(box.repo, "docs/adr/0002-queue.md"));
  expect(box.json(["get-decision", "2"]).triggers.rule).toBeDefined();
  writeTree(box.repo, { "docs/adr/0003-x.md": "<<<<<<< a\n# 3. X\n=======\n# 3. Y\n>>>>>>> b\n" });
  expect(box.text(["list-decisions"])).toContain("docs/adr/0003-x.md needs mending");
  expect(box.decide("Log as JSON")).toContain("0004-");

  rmSync(join(box.repo, "docs"), { recursive: true });
  const findings = box.json(["doctor"]).findings.map(({ code, path }) => `${code} ${path}`);
  expect(findings).toEqual(
    expect.arrayContaining(["unreadable docs/adr", `stray_triggers .precedent/triggers/${QUEUE}.yaml`]),
  );
});

test("nothing outside the repository is followed, read or written", () => {
  const box = following();
  writeTree(box.root, { "elsewhere/0001-secret.md": adrText(1, "Secret") });
  writeTree(box.repo, { "notes/todo.md": "# To do\n\nMilk.\n" });
  const refusalOf = (...args) => box.attempt(args).stderr;
  expect(refusalOf("follow", "../elsewhere")).toContain("is not among the files of");
  expect(refusalOf("follow", "notes")).toContain("holds no decisions");
  expect(refusalOf("follow", "docs")).toContain("overlaps docs/adr");

  rmSync(join(box.repo, "docs/adr"), { recursive: true });
  symlinkSync(join(box.root, "elsewhere"), join(box.repo, "docs/adr"));
  expect(standing(box)).toEqual({});
  expect(refusalOf("note", "Log as JSON, for the sake of the collector")).toContain("symbolic link");
  expect(filesUnder(join(box.root, "elsewhere")).size).toBe(1);

  writeTree(box.repo, {
    ".precedent/config.json": read(box.repo, ".precedent/config.json").replace("docs/adr", "../elsewhere"),
  });
  expect(refusalOf("list-decisions")).toContain("with a path inside the repository");
});
