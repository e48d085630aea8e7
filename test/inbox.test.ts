import { expect, test } from "vitest";
import { decisionText, project } from "./support/sandbox.ts";

const PATH = "decisions/002-queue.md";
const BY_HAND = `---
status: proposed
ticket: OPS-7 # from the tracker
---

# 002 — Queue jobs in Redis

Written on the train.

## Decision

Redis is already running on every host.

## Rejected Alternatives

### Kafka

A cluster to run.

## Follow-up

Measure it in June.
`;

test("the inbox lists proposals and open questions until they are dealt with", () => {
  const box = project();
  box.write(PATH, BY_HAND);
  box.run(["flag-question", "Do we need a second region?"]);
  expect(box.text(["inbox"])).toMatch(/D002.*Queue jobs in Redis.*Open questions.*\n- Q1/s);

  box.run(["approve", "2"]);
  box.run(["flag-question", "--resolved-by", "2", "--targets", "Q1"]);

  expect(box.text(["inbox"]).trim()).toBe("Nothing waits.");
});

test("a terminal shows a proposal's words, and a command that approves just those", () => {
  const box = project();
  box.write(PATH, BY_HAND);

  const shown = box.text(["show-decision", "2"]);

  expect(shown).toMatch(/Written on the train.*Rejected: .*Measure it in June/s);
  expect(box.text(/`precedent (approve .*?)`/.exec(shown)[1].split(" "))).toContain("D002 is in force");
});

test("editing a proposal changes what was given, and keeps every other word", () => {
  const box = project();
  box.write(PATH, BY_HAND);

  box.run(["edit-proposal", "2", "--title", "Queue jobs in Valkey"]);

  expect(box.read(PATH)).toBe(BY_HAND.replace("jobs in Redis", "jobs in Valkey"));
  expect(box.json(["show-decision", "2"]).decision).toMatchObject({
    preface: "Written on the train.",
    appendix: "## Follow-up\n\nMeasure it in June.",
  });
});

test("an edit can clear a proposal's category", () => {
  const box = project();
  box.write(PATH, BY_HAND);
  box.run(["edit-proposal", "2", "--decision-type", "architecture", "--reversibility", "easy"]);
  box.run(["edit-proposal", "2", "--unset", "decision_type"]);
  const { decision } = box.json(["show-decision", "2"]);
  expect([decision.decisionType, decision.reversibility]).toEqual([undefined, "easy"]);
});

test("an edit or approval is refused if the proposal changed after it was read, or is in force", () => {
  const box = project();
  box.write(PATH, BY_HAND);
  const { revision } = box.json(["show-decision", "2"]);
  box.run(["edit-proposal", "2", "--confidence", "high"]);

  expect(box.attempt(["edit-proposal", "2", "--title", "Late", "--revision", revision]).stdout).toContain(
    "stale_proposal",
  );
  expect(box.attempt(["approve", "2", "--revision", revision]).stdout).toContain("stale_proposal");
  box.run(["approve", "2", "--revision", box.json(["show-decision", "2"]).revision]);
  expect(box.attempt(["edit-proposal", "2", "--title", "Late"]).stdout).toContain("wrong_status");
});

test("a convention that was reworded after it was read is not approved", () => {
  const box = project();
  box.run(["config", "set", "decisions.approval", "queue"]);
  const [id] = /con-\w+/.exec(box.text(["store-convention", "Log as JSON"]));
  box.run(["update-convention", id, "--content", "Log nothing"]);

  expect(box.attempt(["approve", id, "--revision", "1"]).stdout).toContain("stale_proposal");
  expect(box.text(["approve", id, "--revision", "2"])).toContain("is in force");
});

test("changes that wait for one convention can each be approved, unless they collide", () => {
  const box = project();
  const { id } = box.json(["store-convention", "Log as JSON"]);
  box.run(["config", "set", "decisions.approval", "queue"]);
  const propose = (...args) => box.json(["update-convention", id, ...args]).id;
  const [reworded, rival] = [propose("--content", "Log as JSON lines"), propose("--content", "Log as text")];
  const [retitled, triggered] = [propose("--title", "Logging"), propose("--avoid", "log4j")];

  for (const change of [reworded, triggered, retitled]) box.run(["approve", change]);

  expect(box.attempt(["approve", rival]).stderr).toContain("was changed or removed after");
  expect(box.json(["get-convention", id])).toMatchObject({
    status: "active",
    title: "Logging",
    content: "Log as JSON lines",
    triggers: { avoid: ["log4j"] },
    revision_count: 3,
  });
});

test("a decision shows its whole thread, who cites it, and what each version changed", () => {
  const box = project();
  for (const number of [2, 3])
    box.write(
      `decisions/${number}-old.md`,
      decisionText(number, `Old ${number}`, { status: "superseded", more: "superseded_by: 4\n" }),
    );
  box.write("decisions/4-new.md", decisionText(4, "New"));
  box.write("decisions/5-later.md", decisionText(5, "Later", { body: "D2 showed why." }));
  box.run(["retire", "5"]);

  const { lineage, cited_by: citedBy } = box.json(["show-decision", "2"]);
  const [newest] = box.json(["list-versions", "decisions/5-later.md"]).versions;
  const { before, after } = box.json(["show-version", String(newest.version), "decisions/5-later.md"]);

  expect([lineage, citedBy].map((rows) => rows.map(({ number }) => number))).toEqual([[4, 3, 2], [5]]);
  expect(newest).toMatchObject({ trigger: "retire", title: "D005 Later" });
  expect([before, after]).toEqual([
    expect.stringContaining("status: active"),
    expect.stringContaining("status: retired"),
  ]);
});
