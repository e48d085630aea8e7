import { expect, test } from "vitest";
import { project } from "./support/sandbox.ts";

const supersedes = (number) => ({ args: ["--operation", "supersede", "--affected-decision-id", String(number)] });
const queued = (box) => box.run(["config", "set", "decisions.approval", "queue"]);

test("a word-for-word repeat of a rejected decision, convention or promotion is given the reason", () => {
  const box = project();
  queued(box);
  box.decide("Cache in Redis");
  box.run(["reject", "D1", "--reason", "One more server to run"]);
  expect(() => box.decide("Cache in Redis")).toThrow(/rejected: “One more server to run”\nIf something has changed/);

  const { id } = box.json(["store-convention", "Indent with tabs", "--title", "Tabs"]);
  box.run(["reject", id, "--reason", "The formatter decides"]);
  expect(box.attempt(["store-convention", "Indent with tabs"]).stderr).toContain("“The formatter decides”");
  expect(box.text(["store-convention", "Always use tabs", "--title", "Tabs"])).toContain("“The formatter decides”");

  const kept = box.json(["store-convention", "Write British English"]).id;
  box.run(["approve", kept]);
  const change = ["update-convention", kept, "--content", "Write American English"];
  box.run(["reject", box.json(change).id, "--reason", "Our readers are British"]);
  expect(box.attempt(change).stderr).toContain("“Our readers are British”");

  const share = ["promote-memory", box.json(["store-memory", "The port is 8080"]).id];
  box.run(["reject", box.json(share).id, "--reason", "Only here"]);
  expect(box.attempt(share).stderr).toContain("“Only here”");
});

test.each([[[]], [["--in-repo"]]])("a second proposal to supersede one decision can be retargeted (%s)", (initArgs) => {
  const box = project({ initArgs });
  box.decide("Queue in PostgreSQL");
  queued(box);
  for (const title of ["Queue in RabbitMQ", "Queue in SQS", "Queue in NATS"]) box.decide(title, supersedes(1));
  box.run(["approve", "D2"]);
  expect(box.attempt(["approve", "D3"]).stderr).toContain("edit-proposal D003 --affected-decision-id D002");
  box.run(["edit-proposal", "D3", "--affected-decision-id", "D2"]);
  expect(box.text(["approve", "D3"])).toContain("supersedes D002");
  box.run(["edit-proposal", "D4", "--affected-decision-id", "none"]);
  expect(box.text(["approve", "D4"])).toContain("D004 is in force.");
});

test("a dismissed question keeps its words and its number, is found, and can be reopened", () => {
  const box = project();
  for (const question of ["Which broker?", "Which font?"]) box.run(["flag-question", question]);
  box.run(["dismiss-question", "q2", "--reason", "Not ours"]);
  expect(box.json(["inbox"]).questions).toEqual([{ id: "Q1", text: "Which broker?" }]);
  expect(box.read("open-questions.md")).toMatch(/## Resolved\s+- \[Q2\] Which font\?\n {2}Dismissed on .* Not ours/);
  expect(box.attempt(["dismiss-question", "Q2"]).stderr).toContain("no longer open");
  expect(box.json(["flag-question", "Which region?"]).question_id).toBe("Q3");
  expect(box.text(["global-search", "font"])).toMatch(/dismissed question Q2 .*Not ours/);
  box.run(["reopen-question", "Q2"]);
  expect(box.json(["list-questions"]).questions[0]).toEqual({ id: "Q2", text: "Which font?", status: "open" });
});

test("whoever repeats a rejected change to a convention is told why, though it changes no word", () => {
  const box = project();
  const { id } = box.json(["store-convention", "Say buyer"]);
  queued(box);
  for (const change of [
    ["archive-convention", id],
    ["update-convention", id, "--category", "testing"],
  ]) {
    box.run(["reject", box.json(change).id, "--reason", `No ${change[0]}`]);
    expect(box.attempt(change)).toMatchObject({ status: 1, stderr: expect.stringContaining(`No ${change[0]}`) });
  }
  expect(box.json(["update-convention", id, "--category", "naming"]).outcome).toBe("proposed");
});

test("what a successor adopts is not held against it, though its title does not say so", () => {
  const box = project();
  box.decide("Queue jobs in PostgreSQL", { rejected: { RabbitMQ: "Nobody can run it", Kafka: "A cluster" } });
  box.decide("Move to a broker", {
    rationale: "We take RabbitMQ, now that there is a platform team.",
    ...supersedes(1),
  });
  expect(box.text(["check-decision", "Queue jobs in RabbitMQ"])).not.toContain("Nobody can run it");
  expect(box.text(["check-decision", "Queue jobs in Kafka"])).toContain("A cluster");
});
