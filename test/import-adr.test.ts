import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseDecision } from "../src/record/decisions/parse.ts";
import { resultMark } from "../src/record/importers/provenance.ts";
import { filesUnder, project, writeFile } from "./support/sandbox.ts";

const adr = (title, { status = "Accepted", text = `We will ${title.toLowerCase()}.`, date = "2026-03-15" } = {}) =>
  `# ${title}\n\n${date ? `Date: ${date}\n\n` : ""}## Status\n\n${status}\n\n## Context\n\nMail is slow.\n\n## Decision\n\n${text}\n`;

const QUEUE = "We will queue jobs in PostgreSQL.\n\n## Alternatives\n\n- Kafka: it needs three brokers";
const LOG = {
  "0001-record-decisions.md": adr("Record decisions"),
  "0002-cron.md": adr("Run jobs from cron"),
  "0005-queue.md": adr("Queue jobs", { status: "Accepted\n\nSupersedes [2](0002-cron.md)", text: QUEUE }),
};

function withLog(files = LOG) {
  const box = project();
  const log = join(box.repo, "docs/adr");
  const save = (path, text) => writeFile(join(log, path), text);
  for (const [path, text] of Object.entries(files)) save(path, text);
  const run = (...args) => {
    const { status, stdout } = box.attempt(["import", "--adr", "docs/adr", "--json", ...args]);
    const { items, notes } = JSON.parse(stdout);
    const changes = items.filter(({ outcome }) => outcome !== "unchanged");
    return {
      status,
      notes,
      changes: changes.map(({ outcome, source, decision }) => [outcome, source, decision].join(" ").trim()),
    };
  };
  const decisions = () => readdirSync(join(box.folder, "decisions"));
  const decision = (number) => box.json(["get-decision", String(number)]).content;
  return { ...box, log, save, import: run, decisions, decision };
}

test("an imported log answers a check with the option that it ruled out, and why", () => {
  const box = withLog({ ...LOG, "README.md": "# Index", "template.md": adr("Title"), "0006-old.org": "= Old" });
  const versions = box.json(["log"]).length;

  const report = box.text(["import", "--adr", "docs/adr"]);

  expect(report).toMatch(
    /Added: 3\n.*D005 {2}0005-queue.md: Queue jobs\n\nSkipped: 3\n.*not Markdown.*an index.*a template/s,
  );
  expect(box.json(["log"])).toHaveLength(versions + 1);
  expect(box.text(["check-decision", "Send jobs through Kafka"])).toMatch(/D005.*Kafka.*three brokers/s);
  expect(box.decision(2)).toMatch(
    /date: 2026-03-15\n.*status: superseded\n.*superseded_by: '5'\nimported_from: 0002-cron.md/s,
  );
  expect(box.decision(5)).toMatch(
    /supersedes: '2'.*## Decision\n\nWe will queue jobs in PostgreSQL\.\n.*Mail is slow/s,
  );
  expect(box.attempt(["validate"]).status).toBe(0);
});

test("a dry run and a rerun write nothing", () => {
  const box = withLog();
  const before = filesUnder(box.folder);
  expect(box.import("--dry-run").changes).toHaveLength(3);
  expect(filesUnder(box.folder)).toEqual(before);

  box.import();
  const after = filesUnder(box.folder);
  for (const [path, text] of Object.entries(LOG)) box.save(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  expect(box.import()).toEqual({ status: 0, changes: [], notes: [] });
  expect(filesUnder(box.folder)).toEqual(after);
});

test("a number that is taken gives way, and links follow", () => {
  const box = withLog({
    ...LOG,
    "0001-record-decisions.md": adr("Record decisions", { status: "Superseded by ADR-5" }),
  });
  box.decide("Use TypeScript");

  const { changes, notes } = box.import();

  expect(changes).toEqual(["added 0001-record-decisions.md 6", "added 0002-cron.md 2", "added 0005-queue.md 5"]);
  expect(notes).toEqual([{ source: "0001-record-decisions.md", note: "Its number was taken, so it has a new one." }]);
  expect(box.decision(6)).toContain("superseded_by: '5'");
});

test("a rerun takes changed and new files, and keeps what the record added to the front matter", () => {
  const box = withLog();
  box.import();
  const path = "decisions/001-record-decisions.md";
  box.write(path, box.read(path).replace("files_affected: []", "# ours\nfiles_affected: [docs/**]"));
  box.save("0001-record-decisions.md", adr("Record decisions", { text: "We will write them weekly." }));
  box.save("0006-sqs.md", adr("Use SQS", { status: "Accepted, supersedes ADR-5" }));

  expect(box.import().changes).toEqual([
    "updated 0001-record-decisions.md 1",
    "updated 0005-queue.md 5",
    "added 0006-sqs.md 6",
  ]);
  expect(box.read(path)).toMatch(/version: 2.*# ours\nfiles_affected: \[docs\/\*\*\].*weekly/s);
  expect(box.decision(5)).toContain("superseded_by: '6'");
  expect(box.import().changes).toEqual([]);
});

test("a supersession that the log takes back is undone on both sides", () => {
  const box = withLog();
  box.import();
  box.save("0005-queue.md", adr("Queue jobs"));
  box.import();
  expect(box.decision(2)).toContain("status: active");
  expect(box.decision(5)).toContain("supersedes: null");
});

test.each([
  ["source", "weekly", "monthly"],
  ["record", "monthly", "weekly"],
])("a decision changed on both sides is reported until the %s is preferred", (side, kept, lost) => {
  const box = withLog();
  box.import();
  box.run(["propose-decision", "We now review them monthly.", "--operation", "update", "--affected-decision-id", "1"]);
  const ours = box.decision(1);
  expect(box.import().changes).toEqual([]);
  box.save("0001-record-decisions.md", adr("Record decisions", { text: "We will write them weekly." }));

  expect(box.import()).toMatchObject({ status: 1, changes: ["conflict 0001-record-decisions.md 1"] });
  expect(box.decision(1)).toBe(ours);

  box.import("--prefer", side);
  expect(box.import()).toMatchObject({ status: 0, changes: [] });
  expect(box.decision(1)).toContain(kept);
  expect(box.decision(1)).not.toContain(lost);
});

test("a decision superseded in the record stays so, whatever the log says later", () => {
  const box = withLog();
  box.import();
  box.decide("Use SQS", { args: ["--operation", "supersede", "--affected-decision-id", "5"] });
  box.save("0007-nats.md", adr("Use NATS", { status: "Accepted, supersedes ADR-5" }));

  expect(box.import().notes[0].note).toContain("already superseded in the record");
  expect(box.decision(5)).toContain("superseded_by: '6'");
});

test("a renamed or moved file is the same decision, and a deleted one stays", () => {
  const box = withLog();
  box.import();
  renameSync(join(box.log, "0005-queue.md"), join(box.log, "0005-job-queue.md"));
  rmSync(join(box.log, "0002-cron.md"));
  box.save("old/0002-cron.md", adr("Run jobs from cron", { text: "We ran cron." }));
  rmSync(join(box.log, "0001-record-decisions.md"));

  expect(box.import().changes).toEqual([
    "renamed 0005-job-queue.md 5",
    "updated old/0002-cron.md 2",
    "gone 0001-record-decisions.md 1",
  ]);
  expect(box.decision(5)).toContain("imported_from: 0005-job-queue.md");
  expect(box.decisions()).toHaveLength(3);
});

test("a clone of a log is the same log, and another with the same paths is not", () => {
  const box = withLog();
  box.import();
  const [clone, other] = [join(box.root, "clone"), join(box.root, "other")];
  cpSync(box.log, clone, { recursive: true });
  writeFile(join(clone, "0002-cron.md"), adr("Run jobs from cron", { text: "We will run cron hourly." }));
  writeFile(join(other, "0001-record-decisions.md"), LOG["0001-record-decisions.md"]);
  writeFile(join(other, "0002-cron.md"), adr("Never use cron"));

  for (const folder of [clone, other, other, clone]) box.run(["import", "--adr", folder]);

  expect(box.decisions()).toHaveLength(5);
  expect(box.decision(2)).toContain("hourly");
  expect(box.decision(7)).toContain("Never use cron");
});

test("an imported decision that no longer parses is not imported beside itself", () => {
  const box = withLog();
  box.import();
  box.write(
    "decisions/005-queue-jobs.md",
    box.read("decisions/005-queue-jobs.md").replace("status: active", "status: [x"),
  );
  expect(box.import()).toMatchObject({ status: 1, changes: ["failed 0005-queue.md"] });
});

test("an undated file is dated by its first commit, through a rename", () => {
  const box = withLog({ "0001-first.md": adr("Use Go", { date: "" }) });
  box.git(["add", "docs"]);
  box.git(["commit", "-m", "Add", "--date", "2021-06-07T12:00:00Z"]);
  box.git(["mv", "docs/adr/0001-first.md", "docs/adr/0001-go.md"]);
  box.git(["commit", "-m", "Rename"]);

  expect(box.import().notes[0].note).toContain("first commit");
  expect(box.decision(1)).toContain("date: 2021-06-07");
});

test("secrets are masked and embedded images left behind, each with a note", () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const text = `We will call with ${token}.\n\n![plan](data:image/png;base64,${"A".repeat(2_000_000)})`;
  const box = withLog({ "0001-ci.md": adr("Call the API", { text }) });

  expect(
    box
      .import()
      .notes.map(({ note }) => note)
      .join(),
  ).toMatch(/Embedded images.*was masked/);
  for (const bytes of filesUnder(box.home).values()) expect(bytes.includes(token)).toBe(false);
  expect(box.decision(1).length).toBeLessThan(2000);
});

test("a file that cannot be used is named with the cause, and the rest is imported", () => {
  const box = withLog({
    ...LOG,
    "0006-utf16.md": Buffer.from(`\uFEFF${adr("Use Go")}`, "utf16le"),
    "0007-merge.md": adr("Use Go", { text: "<<<<<<< ours\nGo\n=======\nRust\n>>>>>>> theirs" }),
    "0008-huge.md": adr("Use Go", { text: "word ".repeat(200_000) }),
  });
  writeFile(join(box.root, "private.md"), adr("Keep out"));
  symlinkSync(join(box.root, "private.md"), join(box.log, "0009-link.md"));

  const { status, stdout } = box.attempt(["import", "--adr", "docs/adr"]);

  expect(status).toBe(1);
  expect(stdout).toMatch(/Not imported: 4\n.*UTF-8.*conflict markers.*more than 900000.*symbolic link/s);
  expect(box.decisions()).toHaveLength(3);
});

test("a wrong or missing folder gets an error that says what to give", () => {
  const box = withLog();
  writeFile(join(box.repo, "notes/README.md"), "# Notes\n\nNothing yet.");
  expect(box.attempt(["import", "--adr", "nowhere"]).stderr).toContain("does not exist");
  expect(box.attempt(["import", "--adr", "notes"]).stderr).toContain("holds no decisions");
  expect(box.attempt(["import"]).stderr).toContain("Found here: --adr docs/adr");
});

test("two folders for one flag are refused, rather than the first being dropped", () => {
  expect(project().attempt(["import", "--adr", "docs/adr", "--adr", "rfcs"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--adr takes one value"),
  });
});

test("the same change on both sides is no conflict", () => {
  const box = withLog();
  box.import();
  box.run(["retire", "1", "--reason", "We have stopped."]);
  box.save("0001-record-decisions.md", adr("Record decisions", { status: "Deprecated" }));

  expect(box.import()).toMatchObject({ status: 0, changes: ["updated 0001-record-decisions.md 1"] });
  expect(box.decision(1)).toMatch(/status: retired\n.*We have stopped.*Deprecated/s);
  expect(box.import().changes).toEqual([]);
});

test("a rerun mends what an earlier version misread", () => {
  const box = withLog({ "0001-fax.md": adr("Take orders by fax", { status: "Veraltet" }) });
  box.import();
  const path = join(box.folder, "decisions", box.decisions()[0]);
  const misread = readFileSync(path, "utf8")
    .replace("status: retired", "status: active")
    .replace(/^import_reader.*\n/m, "");
  const result = resultMark(parseDecision("decisions/001-a.md", misread));
  writeFile(path, misread.replace(/^import_result.*/m, `import_result: '${result}'`));

  expect(box.import().changes).toEqual(["updated 0001-fax.md 1"]);
  expect(box.decision(1)).toContain("status: retired");
  expect(box.import().changes).toEqual([]);
});

test("a change to one decision of a file, or to a sidecar, updates only that decision", () => {
  const ledger = (status) => `## ADR-2: Queue\n\nStatus: ${status}\n\n## ADR-1: Cron\n\nStatus: Accepted\n`;
  const box = withLog({
    "DECISIONS.md": ledger("Proposed"),
    "7-mail/README.md": "# Mail",
    "7-mail/kep.yaml": "status: provisional",
  });
  box.import();
  box.save("7-mail/kep.yaml", "status: implemented");
  box.save("DECISIONS.md", ledger("Accepted"));

  expect(box.import().changes).toEqual(["updated DECISIONS.md#adr-2 2", "updated 7-mail/README.md 7"]);
  expect(box.text(["import", "--adr", "docs/adr/DECISIONS.md"])).toContain("Unchanged: 2");
});
