import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/sandbox.ts";
import { writeTree } from "../support/tree.ts";

const superseding = (id) => ({
  rejected: { RabbitMQ: "It cannot replay." },
  args: ["--operation", "supersede", "--affected-decision-id", id],
});

test("adr-tools lists, links and goes on with a log that we wrote to", () => {
  const box = project();
  const adr = (...args) =>
    execFileSync("adr", args, { cwd: box.repo, env: { ...box.env, VISUAL: "true" }, encoding: "utf8" }).trim();
  adr("init");
  adr("new", "Queue jobs in PostgreSQL");
  adr("new", "Log as text");
  box.run(["follow", "doc/adr"]);
  box.decide("Queue jobs in Kafka", superseding("ADR-2"));
  box.run(["retire", "3"]);

  expect(adr("generate", "toc")).toContain("* [4. Queue jobs in Kafka](0004-queue-jobs-in-kafka.md)");
  expect(adr("generate", "graph")).toMatch(/_4 -> _2 \[label="Super[sc]edes"/);
  expect(adr("new", "-s", "4", "Queue jobs in NATS")).toBe("doc/adr/0005-queue-jobs-in-nats.md");
  const ours = readFileSync(join(box.repo, "doc/adr/0004-queue-jobs-in-kafka.md"), "utf8");
  expect(ours).toMatch(/Super[sc]eded by \[5\. /);
  expect(ours).not.toContain("Accepted");
  const { decisions } = box.json(["list-decisions", "--include-superseded"]);
  expect(decisions.map(({ status, superseded_by }) => superseded_by ?? status)).toEqual([
    "active",
    "5",
    "retired",
    "4",
    "active",
  ]);
});

test("Log4brains reads the statuses, dates and links that we wrote, and we read its", async () => {
  const { Log4brains } = createRequire(join(import.meta.dirname, "log4brains/"))("@log4brains/core");
  const box = project();
  writeTree(box.repo, {
    ".log4brains.yml": "project:\n  name: shop\n  tz: UTC\n  adrFolder: ./docs/adr\n",
    "docs/adr/template.md":
      "# [title]\n\n- Status: [draft | accepted]\n- Deciders: [who]\n- Date: [YYYY-MM-DD]\n\n## Context and Problem Statement\n\n[why]\n\n## Decision Outcome\n\n[what]\n\n## Links <!-- optional -->\n",
  });
  box.run(["follow", "docs/adr"]);
  const slugOf = (path) => path.replace(/^decisions\/|\.md$/g, "");
  const first = slugOf(box.decide("Queue jobs in PostgreSQL"));
  const second = slugOf(box.decide("Queue jobs in Kafka", superseding(first)));
  const retired = slugOf(box.decide("Log as text"));
  box.run(["retire", retired]);
  box.run(["config", "set", "decisions.approval", "queue"]);
  const waiting = slugOf(box.decide("Log as JSON"));

  box.git(["add", "-A"]);
  box.git(["commit", "-qm", "Decide"]);
  const theirs = Log4brains.create(box.repo);
  const read = Object.fromEntries((await theirs.searchAdrs()).map((adr) => [adr.slug, adr]));
  expect(first).toBe(await theirs.generateAdrSlug("Queue jobs in PostgreSQL").then((slug) => slug.replace(/-2$/, "")));
  expect(read).toMatchObject({
    [first]: { status: "superseded", supersededBy: second },
    [second]: { status: "accepted", title: "Queue jobs in Kafka", publicationDate: expect.stringMatching(/^20/) },
    [retired]: { status: "deprecated" },
    [waiting]: { status: "proposed" },
  });

  box.run(["approve", waiting]);
  await theirs.supersedeAdr(second, waiting);
  expect(box.json(["get-decision", second]).latest).toBe(box.json(["get-decision", waiting]).number);
});
