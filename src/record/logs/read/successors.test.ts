import { expect, test } from "vitest";
import { readAdrs } from "./read-adr.ts";
import { findSuccessors } from "./successors.ts";

function link(files) {
  const adrs = Object.entries(files).flatMap(([path, text]) =>
    readAdrs({ path, text: `# Title of ${path}\n\n${text}\n\n## Decision\n\nSo be it.` }),
  );
  const successors = findSuccessors(adrs);
  const noted = adrs.filter(({ notes }) => notes.length > 0).map(({ path }) => path);
  return { links: [...successors].map(([old, next]) => `${old.path} > ${next.path}`), noted };
}

test.each([
  "## Status\n\nSuperceded by [2. Queue](0002-queue.md)",
  "- Status: superseded by ADR-0002",
  "Status: replaced by 0002-queue.md",
  "Status: Deprecated in favour of [the queue](https://example.com/docs/0002-queue.md#top)",
  "Status: superseded by [2. Queue](0002-since-renamed.md)",
  "Status: superseded by [the queue][q]\n\n[q]: ./0002-queue.md",
  "| Superseded by | 2 |",
  "superseded-by: /keps/sig-apps/0002-queue",
  "superseded_by: ADR 2",
  "> **Note:** This decision has been superseded by [ADR-2](0002-queue.md).",
  "## Superseded by [Queue](0002-queue.md)",
])("%j in the old file links it", (text) => {
  expect(link({ "0001-cron.md": text, "0002-queue.md": "" }).links).toEqual(["0001-cron.md > 0002-queue.md"]);
});

test.each([
  "Status: accepted; supersedes ADR-1",
  "## Status\n\nAccepted\n\nSupersedes [1. Cron](0001-cron.md). Amends [3. Mail](0003-mail.md)",
  "**Replaces:**\n\n- [Cron](0001-cron.md)",
  "## Context\n\nCron drifts. This ADR supersedes ADR 0001.",
])("%j in the new file links the old one", (text) => {
  const { links } = link({ "0001-cron.md": "Status: accepted", "0002-queue.md": text, "0003-mail.md": "" });
  expect(links).toEqual(["0001-cron.md > 0002-queue.md"]);
});

test.each([
  "Status: accepted, partially supersedes ADR-1",
  "Supersedes: N/A",
  "Supersedes: Python 1",
  "Supersedes: https://example.com/pull/1",
  "## Context\n\nThe new client replaces the one from [ADR-1](0001-cron.md).",
  "Status: proposed\nSupersedes: ADR-1",
])("%j ends nothing", (text) => {
  expect(link({ "0001-cron.md": "", "0002-queue.md": text }).links).toEqual([]);
});

test("a number that repeats means the one in the same folder", () => {
  const { links } = link({ "api/0001-a.md": "", "web/0001-b.md": "", "web/0002-c.md": "Supersedes: ADR-1" });
  expect(links).toEqual(["web/0001-b.md > web/0002-c.md"]);
});

test("a missing successor, a second successor and a circle are reported", () => {
  const { links, noted } = link({
    "0001-a.md": "Superseded by: ADR-9",
    "0002-b.md": "Superseded by: ADR-3, ADR-4",
    "0003-c.md": "",
    "0004-d.md": "Superseded by: ADR-2",
  });
  expect(links).toEqual(["0002-b.md > 0004-d.md"]);
  expect(noted).toEqual(["0001-a.md", "0002-b.md", "0004-d.md"]);
});
