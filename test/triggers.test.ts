import { join } from "node:path";
import { expect, test } from "vitest";
import { decisionText, filesUnder, project, writeFile } from "./support/sandbox.ts";

const QUEUE = {
  rule: "Queue jobs in PostgreSQL: run no broker.",
  applies_when: ["send the receipts later", "yes"],
  avoid: ["Kafka"],
  files_affected: ["src/jobs/**"],
  files_added: ["*.worker.ts"],
};

const annotate = (app, ...lines) =>
  app.attempt(["annotate", "--from", "-"], {
    input: lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"),
  });
const shown = (app, number) => app.json(["show-decision", String(number)]);
const superseding = (number) => ["--operation", "supersede", "--affected-decision-id", String(number)];
const amend = (app, number) =>
  app.text([
    "propose-decision",
    "Since March it covers exports too.",
    "--operation=update",
    `--affected-decision-id=${number}`,
  ]);

test("a file of triggers is one version, leaves all else as it was typed, and can be undone", () => {
  const app = project();
  const typed = `\uFEFF${decisionText(1, "Queue jobs", { more: "# ours\nOwner: ops\n" }).replaceAll("\n", "\r\n")}`;
  app.write("decisions/001-queue.md", typed);
  const { id } = app.json(["store-convention", "No enum arrays"]);
  const lines = [
    { decision: 1, ...QUEUE },
    "",
    { Decision: id, Avoid: "lodash", appliesWhen: ["a  list ", "a list"], rule: null },
  ];

  expect(annotate(app, ...lines).stdout).toContain(`D001, ${id} are saved`);
  expect(shown(app, 1)).toMatchObject({ triggers: QUEUE, decision: { version: 1, rejected: [] } });
  expect(app.json(["get-convention", id]).triggers).toEqual({ avoid: ["lodash"], applies_when: ["a list"] });
  expect(app.read("decisions/001-queue.md").replace(/rule:.*?(?=---)/s, "")).toBe(typed);
  expect(annotate(app, ...lines).stdout).toContain("are unchanged");

  app.run(["undo", "--version", String(app.json(["list-versions"]).versions[0].version)]);
  expect(app.read("decisions/001-queue.md")).toBe(typed);
  expect(app.json(["get-convention", id]).triggers).toEqual({});
});

test("a wrong line is named, and nothing is written", () => {
  const app = project();
  app.decide("Queue jobs");
  const before = filesUnder(join(app.folder, "decisions"));
  for (const [line, reason] of [
    ['{"decision": 1,', "not a whole JSON object"],
    [{ decision: 9 }, "no decision D009"],
    [{ decision: "D1" }, "D001 is given a second time"],
    [{ decision: 1, avoids: ["Kafka"] }, '"avoids" is not one of'],
    [{ decision: 1, rule: "x".repeat(401) }, "at most 400 characters"],
    [{ decision: 1, avoid: [`ghp_${"aB3dE6gH9".repeat(4)}`] }, "secret"],
  ]) {
    const { status, stderr } = annotate(app, { decision: 1, ...QUEUE }, "", line);
    expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`line 3: .*${reason}`))]);
  }
  expect(filesUnder(join(app.folder, "decisions"))).toEqual(before);
});

test("a new decision has its triggers at once, and a successor its predecessor's paths unless it gives its own", async () => {
  const app = project();
  const { call } = await app.connect();
  await call("propose_decision", { title: "Queue jobs", rationale: "One database is enough for us.", ...QUEUE });
  expect(await call("get_decision", { number: 1, mode: "header" })).toContain("avoid: “Kafka”");

  app.decide("Queue jobs in Kafka", { args: superseding(1) });
  expect(shown(app, 2).triggers).toEqual({ files_affected: QUEUE.files_affected, files_added: QUEUE.files_added });
  app.decide("Queue jobs in NATS", { args: [...superseding(2), "--files-affected", "bus/**"] });
  expect(shown(app, 3).triggers).toEqual({ files_affected: ["bus/**"] });

  annotate(app, { decision: 1, avoid: [], rule: "" });
  expect(shown(app, 1).triggers).toEqual({ ...QUEUE, avoid: undefined, rule: undefined });
});

test("triggers are flagged when the words change, until someone confirms them", () => {
  const app = project();
  const path = app.decide("Queue jobs", { args: ["--rule", QUEUE.rule] });
  app.decide("Cache pages", { args: ["--files-affected", "web/**"] });
  const { id } = app.json(["store-convention", "No enum arrays", "--avoid", "lodash"]);
  const outdated = () => app.json(["review"]).triggers_outdated.map((one) => one.id);

  app.write(path, app.read(path).replace("after weighing", "after\nweighing"));
  expect(outdated()).toEqual([]);
  app.write(path, app.read(path).replace("Decided", "Not decided"));
  expect(amend(app, 2)).toContain("annotate-decision D002");
  app.run(["update-convention", id, "No enums at all"]);
  expect(outdated()).toEqual(["D001", "D002", id]);
  expect(app.text(["get-decision", "1"])).toContain("has changed since its triggers were written");

  annotate(app, { decision: 1 }, { decision: 2 }, { decision: id });
  expect(outdated()).toEqual([]);
});

test("where approval is queued, triggers wait, and a verdict takes many but only as they were read", () => {
  const app = project();
  for (const title of ["Queue jobs", "Cache pages", "Deploy weekly"]) app.decide(title, { args: ["--avoid", "Redis"] });
  app.run(["config", "set", "decisions.approval", "queue"]);
  const original = app.read("decisions/003-deploy-weekly.md");
  annotate(app, { decision: 1, ...QUEUE }, { decision: 2, avoid: [] }, { decision: 3, rule: "Deploy on Fridays." });

  expect(app.text(["get-decision", "1"])).not.toContain("Kafka");
  expect(app.text(["inbox"])).toMatch(/D001.*\n {2}rule: “Queue.*D002.*\n {2}avoid: none/s);
  const revisions = app.json(["inbox"]).triggers.flatMap(({ revision }) => ["--revisions", revision]);
  annotate(app, { decision: 3, avoid: ["Jenkins"] });
  expect(app.attempt(["approve-triggers", "--all", ...revisions]).stderr).toContain("D003 changed after you read");
  expect(app.json(["status"]).waiting.triggers).toBe(3);

  app.run(["approve-triggers", "1", "2", ...revisions]);
  app.run(["reject-triggers", "--all"]);
  expect([1, 2].map((number) => shown(app, number).triggers)).toEqual([QUEUE, {}]);
  expect(app.read("decisions/003-deploy-weekly.md")).toBe(original);
});

test("two branches that set different triggers merge, and a renumbered decision keeps its own", () => {
  const app = project({ initArgs: ["--in-repo"] });
  const commit = () => [app.git(["add", "-A"]), app.git(["commit", "-qm", "Work"])];
  app.decide("Queue jobs");
  commit();
  app.git(["switch", "-qc", "side"]);
  annotate(app, { decision: 1, avoid: ["Kafka"] });
  app.decide("Cache pages", { args: ["--avoid", "Azure D2"] });
  commit();
  app.git(["switch", "-q", "main"]);
  annotate(app, { decision: 1, rule: QUEUE.rule });
  app.decide("Deploy weekly");
  commit();
  app.git(["merge", "-q", "side", "-m", "Merge"]);
  app.run(["repair", "--yes"]);

  expect(shown(app, 1).triggers).toEqual({ rule: QUEUE.rule, avoid: ["Kafka"] });
  const cache = app.json(["list-decisions"]).decisions.find(({ title }) => title === "Cache pages");
  expect(shown(app, cache.number).triggers).toEqual({ avoid: ["Azure D2"] });
  expect(app.json(["review"]).triggers_outdated).toEqual([]);
});

test("an ADR's own paths are imported and follow it, until someone sets others", () => {
  const app = project();
  const adr = (number, field) =>
    writeFile(
      join(app.repo, `adr/000${number}-a.md`),
      `---\nstatus: accepted\n${field}\n---\n# Choice ${number}\n\n## Decision\n\nWe will.\n`,
    );
  const imported = () =>
    [app.run(["import", "--adr", "adr"]), [1, 2, 3].map((one) => shown(app, one).decision.files)][1];
  adr(1, "Files-Affected: [src/jobs/**]");
  adr(2, "affects: Billing team, web/*.{ts,tsx}, package.json");
  adr(3, "files:\n  - Makefile");
  expect(imported()).toEqual([["src/jobs/**"], ["web/*.{ts,tsx}", "package.json"], ["Makefile"]]);

  annotate(app, { decision: 3, files_affected: ["build/**"] });
  for (const number of [1, 3]) adr(number, "files: moved/**");
  expect(imported()).toEqual([["moved/**"], ["web/*.{ts,tsx}", "package.json"], ["build/**"]]);
});

test("an export of conventions brings their triggers along", () => {
  const [from, to] = [project(), project()];
  const { id } = from.json(["store-convention", "No enum arrays", "--avoid", "lodash"]);
  to.run(["import-all-data", "-"], { input: from.run(["export-all-data"]) });
  expect(to.json(["get-convention", id]).triggers).toEqual({ avoid: ["lodash"] });
});

test("status, doctor and review say how much of the record can fire", () => {
  const app = project();
  app.decide("Queue jobs");
  app.decide("Cache pages", { rejected: { Redis: "Another server." } });
  app.decide("Deploy weekly");
  annotate(app, { decision: 1, ...QUEUE });
  for (const command of ["status", "doctor", "review"])
    expect(app.text([command])).toMatch(
      /2 of 3 decisions name files or rejected options, and 1 says when.*precedent annotate/,
    );
});

test("check-diff gives no all-clear from a record that could not object, and follows avoid and both kinds of path", () => {
  const app = project();
  app.decide("Queue jobs");
  app.decide("Deploy weekly");
  writeFile(join(app.repo, "old.worker.ts"), "export {};\n");
  app.git(["add", "-A"]);
  app.git(["commit", "-qm", "Start"]);
  writeFile(join(app.repo, "old.worker.ts"), "export const a = 1;\n");
  expect(app.text(["check-diff"])).toMatch(/^1 file changed, but no decision could have objected: 0 of 2 .*annotate/);

  annotate(app, { decision: 1, ...QUEUE });
  expect(app.text(["check-diff"])).toContain("no governing decision. Only 1 of 2 decisions names files");

  const { id } = app.json([
    "store-convention",
    "Workers log in JSON",
    "--files-affected",
    "old.*",
    "--avoid",
    "winston",
  ]);
  writeFile(join(app.repo, "new.worker.ts"), 'import { Kafka } from "kafkajs";\nimport log from "winston";\n');
  app.git(["add", "new.worker.ts"]);
  expect(app.json(["check-diff"])).toMatchObject({
    rejected: [
      { alternative: "Kafka", reason: QUEUE.rule },
      { id, alternative: "winston" },
    ],
    governing: [
      { id: "decision-001", rationale_preview: QUEUE.rule, files: [{ path: "new.worker.ts" }] },
      { id, files: [{ path: "old.worker.ts" }] },
    ],
  });
});
