import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decisionText, project } from "./support/sandbox.ts";

const REASON = "A reason that is long enough.";
const statuses = (box) =>
  box
    .json(["list-decisions", "--include-superseded"])
    .decisions.map(({ status }) => status)
    .reverse();
const superseding = (number) => ({ args: ["--operation", "supersede", "--affected-decision-id", String(number)] });

test("a proposal that breaks a rule exits 1, names the cause, writes nothing and is journalled", () => {
  const box = project();
  box.decide("Cache in Redis");
  const cases = [
    [["too short", "--title", "X"], "at least 20"],
    [[REASON], "needs a title"],
    [["x".repeat(10_001), "--title", "X"], "at most 10000"],
    [[REASON, "--title", " cache  in REDIS"], "D001 [active] “Cache in Redis” already has this title"],
    [[REASON, "--title", "X", "--rejected", '[{"alternative":"Y"}]'], "`reason`"],
    [[REASON, "--title", "X", "--affected-decision-id", "1"], "operation `add`"],
    [[REASON, "--title", "X", "--resolves-questions", "Q9"], "Q9"],
    [[REASON, "--title", "X", "--operation", "supersede", "--affected-decision-id", "../../x"], "not a decision id"],
    [[REASON, "--operation", "update", "--affected-decision-id", "9"], "no decision D009"],
    [[REASON, "--operation", "update", "--affected-decision-id", "1", "--confidence", "low"], "cannot set confidence"],
    [[`${REASON}</rationale>`, "--title", "X"], "garbled"],
  ];

  for (const [args, cause] of cases) {
    const { status, stdout, stderr } = box.attempt(["propose-decision", ...args]);
    expect([status, JSON.parse(stdout).status]).toEqual([1, "rejected"]);
    expect(stderr).toContain(cause);
  }
  expect(box.json(["log"])).toHaveLength(2);
  expect(box.json(["journal"]).filter(({ status }) => status === "rejected")).toHaveLength(cases.length);
});

test("a hand-written decision is listed, and updating or superseding it keeps its name and every other byte", () => {
  const box = project();
  const path = "decisions/0030-My Notes.md";
  const text =
    "\uFEFF---\r\n# yearly\r\ntitle: Use Go\r\nowner: me\r\nstatus: accepted\r\nconfidence: Medium\r\ndate: 15 March 2026\r\n---\r\n# 30 - Use Go\r\n\r\n## Decision\r\n\r\nIt is quick.\r\n\r\n## Links\r\n\r\nNone.\r\n";
  box.write(path, text);
  expect(box.json(["list-decisions"]).decisions).toEqual([
    { number: 30, title: "Use Go", date: "2026-03-15", status: "active", confidence: "medium" },
  ]);

  box.run(["propose-decision", REASON, "--operation", "update", "--affected-decision-id", "D30"]);
  expect(box.decide("Use Rust", superseding(30))).toBe("decisions/031-use-rust.md");

  const kept = text
    .replace("accepted", "superseded")
    .replace("2026\r\n", "2026\r\nversion: 2\r\nsuperseded_by: '31'\r\n");
  expect(box.read(path).replace(/\r\n\*Update \(v2\).*\r\n/, "")).toBe(kept);
});

test("a file that cannot be read is named in each reply, keeps its number, and the rest still answers", () => {
  const box = project();
  box.decide("Cache in Redis");
  box.write(
    "decisions/002-merged.md",
    decisionText(2, "Merged", { body: "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs" }),
  );
  box.write("decisions/003-latin.md", Buffer.from(decisionText(3, "Größe"), "latin1"));

  for (const args of [
    ["check-decision", "Redis"],
    ["search-decisions", "Redis"],
    ["list-decisions"],
    ["get-context"],
  ]) {
    expect(box.text(args)).toMatch(/Cache in Redis.*002-merged\.md.*conflict.*003-latin\.md.*UTF-8/s);
  }
  expect(box.attempt(["validate"]).status).toBe(1);
  expect(box.decide("Next")).toBe("decisions/004-next.md");
});

test("punctuation and query operators are plain text", async () => {
  const box = project();
  box.decide("Write the parser in C++");
  box.decide("Serve api/v2 beside the old one");
  const { call } = await box.connect();

  for (const query of ["won't", '6" disk', "(draft", "a:b", "NOT", "*", "'; DROP TABLE items; --"]) {
    expect(await call("search_decisions", { query })).not.toMatch(/^Error/);
  }
  expect(await call("search_decisions", { query: "C++" })).toContain("D001");
  expect(await call("search_decisions", { query: "api/v2" })).toContain("D002");
});

test("in a project that queues proposals, nothing takes effect until a person approves", () => {
  const box = project();
  box.decide("Deploy weekly");
  box.run(["note", "How often?"]);
  box.run(["config", "set", "decisions.approval", "queue"]);
  box.decide("Release on merge", { args: [...superseding(1).args, "--resolves-questions", "Q1"] });
  box.decide("Release monthly", superseding(1));
  expect(statuses(box)).toEqual(["active", "proposed", "proposed"]);
  expect(box.json(["questions"])).toHaveLength(1);

  box.run(["approve", "D2"]);
  expect(box.attempt(["approve", "3"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already superseded by D002"),
  });
  box.run(["reject", "3", "--reason", "Too slow"]);
  expect(statuses(box)).toEqual(["superseded", "active", "rejected"]);
  expect(box.json(["questions"])).toEqual([]);

  box.run(["propose-decision", "It survived the spring peak.", "--operation", "update", "--affected-decision-id", "2"]);
  expect(box.json(["get-decision", "2"]).content).not.toContain("spring peak");
  box.run(["approve", "4"]);
  expect(box.json(["get-decision", "2"]).content).toContain("spring peak");
  box.run(["retire", "2"]);
  expect(box.json(["validate"])).toMatchObject({ active: 0, findings: [] });
});

test("a broken file of questions does not hold up a proposal that resolves none", () => {
  const box = project();
  box.write("decisions/001-queue.md", decisionText(1, "Queue jobs", { status: "proposed" }));
  box.write("open-questions.md", "<<<<<<< ours\n=======\n>>>>>>> theirs\n");

  expect(box.json(["approve", "1"]).assessment).toBe("D001 is in force.");
});

test("doctor names what hand edits broke, and repair finishes a supersession once the user agrees", () => {
  const box = project();
  box.write("decisions/001-old.md", decisionText(1, "Old"));
  box.write("decisions/002-new.md", decisionText(2, "New", { more: "supersedes: 1\n" }));
  box.write("decisions/003-a.md", decisionText(3, "A", { more: "superseded_by: 4\n" }));
  box.write("decisions/004-b.md", decisionText(4, "B", { more: "superseded_by: 3\nsupersedes: 99\n" }));
  const codes = () => box.json(["doctor"]).findings.map(({ code }) => code);

  expect(codes()).toEqual(expect.arrayContaining(["half_done_supersede", "cycle", "dangling_reference"]));
  expect(box.attempt(["repair"])).toMatchObject({ status: 1, stderr: expect.stringContaining("--yes") });
  box.run(["repair", "--yes"]);
  expect(codes()).not.toContain("half_done_supersede");
  expect(statuses(box)[0]).toBe("superseded");
});

test("restore brings back a deleted decision, an edited file or the whole record, and can be undone", () => {
  const box = project();
  const path = box.decide("Deploy weekly");
  const original = box.read(path);
  rmSync(join(box.folder, path));
  box.run(["restore", "D1"]);
  expect(box.read(path)).toBe(original);

  const { version } = box.json(["sync", "-m", "before"]);
  box.decide("Release on merge", superseding(1));
  expect(box.attempt(["restore", "1"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("beside its successor"),
  });
  const { new_version: restored } = box.json(["restore", "--to", String(version)]);
  expect(statuses(box)).toEqual(["active"]);
  box.run(["undo", "--version", String(restored)]);
  expect(statuses(box)).toEqual(["superseded", "active"]);
});

test("a named snapshot is listed as a version, although it changes nothing", () => {
  const box = project();
  const { version } = box.json(["sync", "-m", "Before the billing rewrite"]);

  expect(box.json(["log"])[0]).toMatchObject({ version, trigger_detail: "Before the billing rewrite", changes: [] });
});

test("a value that starts with a dash, standard input and a mistyped flag are each handled", () => {
  const box = project();

  box.run(["update-state", "- first step done"]);
  box.run(["update-stack", "-"], { input: "- **Go** - services\n" });
  expect(box.text(["get-context", "--level", "l0"])).toMatch(/- first step done.*\*\*Stack:\*\* Go/s);
  expect(box.attempt(["list-decisions", "--limt", "3"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--limt"),
  });
  expect(box.attempt(["check"])).toMatchObject({ status: 2, stderr: expect.stringContaining("check-decision") });
  expect(box.run(["note", "--help"])).toMatch(/-r, --rationale.*Examples/s);
});
