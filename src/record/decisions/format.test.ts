import fc from "fast-check";
import { expect, test } from "vitest";
import { numberIn } from "./decision.ts";
import { parseDecision } from "./parse.ts";
import { formatDecision, pathOf, withStatus, withSuccessor, withUpdate } from "./write.ts";

const PATH = "decisions/030-use-postgresql.md";
const CLEAN = `---
date: 2026-03-15
status: active
confidence: medium
supersedes: '14'
---

# 030 — Use PostgreSQL

## Decision

One database is enough.

## Rejected Alternatives

### Kafka

A cluster to run.
`;
const BASE = {
  number: 7,
  date: "2026-03-15",
  version: 1,
  status: "active",
  confidence: "high",
  files: [],
  rejected: [],
};

function essentials(path, text) {
  const { fields, prose, ...decision } = parseDecision(path, text);
  return decision;
}

test.each([
  ["a byte order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["a hyphen in the heading", CLEAN.replace("—", "-")],
  ["a colon in the heading", CLEAN.replace("030 —", "ADR-30:")],
  ["no-break spaces in the heading", CLEAN.replace(" — ", "\u00a0—\u00a0")],
  ["no number in the heading", CLEAN.replace("030 — ", "")],
  ["a bare reference", CLEAN.replace("'14'", "14")],
  ["a padded reference", CLEAN.replace("'14'", "D014")],
  ["status accepted", CLEAN.replace("active", "Accepted")],
  ["a capital in a value", CLEAN.replace("medium", "Medium")],
  ["a capital in a key", CLEAN.replace("supersedes", "Supersedes")],
  ["a title key", CLEAN.replace("date:", "title: Use PostgreSQL\ndate:")],
  ["a title key and no heading", CLEAN.replace("date:", "title: Use PostgreSQL\ndate:").replace(/^# .*/m, "")],
  ["a date in words", CLEAN.replace("2026-03-15", "15 March 2026")],
  ["headings in lower case", CLEAN.replace("Decision", "decision").replace("Rejected Alt", "Rejected alt")],
  ["alternatives as a list", CLEAN.replace("### Kafka\n\n", "- **Kafka**: ")],
  ["blank lines on top", `\n\n${CLEAN}`],
])("a file with %s reads like a clean one", (_name, text) => {
  expect(essentials(PATH, text)).toEqual(essentials(PATH, CLEAN));
});

test("the file's name gives the number, however it is padded", () => {
  expect(essentials("decisions/0031-x.md", CLEAN)).toMatchObject({
    number: 31,
    title: "Use PostgreSQL",
    supersedes: 14,
  });
  expect(["42", "042", "D42", "decision-042", "042-use-x"].map(numberIn)).toEqual([42, 42, 42, 42, 42]);
  expect(numberIn("../../42")).toBeUndefined();
});

test("an ambiguous date is named and left out, and the decision stays visible", () => {
  const { date, title, faults } = parseDecision(PATH, CLEAN.replace("2026-03-15", "01/02/2026"));

  expect({ date, title }).toEqual({ date: undefined, title: "Use PostgreSQL" });
  expect(faults.join()).toContain("01/02/2026");
});

test.each([
  ["an unknown status", CLEAN.replace("active", "maybe"), "maybe"],
  ["broken front matter", CLEAN.replace("status: active", "status: [active"), "front matter"],
  ["front matter that never ends", "---\ndate: 2026-03-15\n", "no closing"],
  ["conflict markers", CLEAN.replace("One database", "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n"), "conflict"],
])("a file with %s fails with the cause", (_name, text, cause) => {
  expect(() => parseDecision(PATH, text)).toThrow(cause);
});

test("a successor outranks the status", () => {
  expect(parseDecision(PATH, CLEAN.replace("supersedes", "superseded_by"))).toMatchObject({
    status: "superseded",
    supersededBy: 14,
  });
});

test("editing keeps unknown keys, comments, other sections, the byte order mark and CRLF", () => {
  const handWritten = (status, version, extra, update) =>
    `\uFEFF---\n# reviewed yearly\nowner:   "platform"\nStatus_Page: x\nstatus: ${status} # for now\nversion: ${version}\n${extra}---\n# 30 - Title\n\n## Context\n\nWhy.\n\n## Decision\n\nWhat. <!-- note -->\n\n${update}## Rejected Alternatives\n\n### A\n\nNo.\n\n## Links\n\nSee x.\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const original = handWritten("accepted", 1, "", "");

  expect(withSuccessor(original, 31)).toBe(handWritten("superseded", 1, "superseded_by: '31'\n", ""));
  expect(withUpdate(original, { version: 2, date: "2026-04-01", text: "More." })).toBe(
    handWritten("accepted", 2, "", "*Update (v2) — 2026-04-01:* More.\n\n"),
  );
});

test.each(["superseded_by:\n", "superseded_by: ~\n", "superseded_by:\n  - ''\n", ""])(
  "a successor is set over %j",
  (line) => {
    const edited = withSuccessor(CLEAN.replace("status:", `${line}status:`), 31);

    expect(parseDecision(PATH, edited)).toMatchObject({ status: "superseded", supersededBy: 31, supersedes: 14 });
  },
);

test("a file with no front matter gains one", () => {
  expect(withStatus("# Title\n", "retired")).toBe("---\nstatus: retired\n---\n\n# Title\n");
});

test.each([
  ["CON", "decisions/007-con.md"],
  ["a/b: c?", "decisions/007-a-b-c.md"],
  ["../../x", "decisions/007-x.md"],
  ["???", "decisions/007-decision.md"],
  ["Größe 消息", "decisions/007-größe-消息.md"],
  ["word ".repeat(30), `decisions/007-${"word-".repeat(11)}word.md`],
])("the title %j gets a name that is legal everywhere", (title, path) => {
  expect(pathOf({ number: 7, title })).toBe(path);
});

test("no text can forge the structure around it, and none of its words is lost", () => {
  const pieces = [
    "## Rejected Alternatives",
    "## Decision",
    "### Fake",
    "# 9 — Other",
    "```",
    "~~~~",
    "---",
    "status: retired",
    "<<<<<<< a",
    ">>>>>>> b",
    "word",
    "",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((lines) => lines.join("\n"));
  const words = (value) => value.match(/\w+/g) ?? [];
  const property = fc.property(
    text,
    text,
    text,
    fc.array(text, { maxLength: 3 }),
    (title, rationale, update, reasons) => {
      const rejected = reasons.map((reason, index) => ({ name: `Option ${index}`, reason }));
      const decision = { ...BASE, title: `T ${title}`, rationale, rejected, author: title, files: [`x${title}x`] };
      const file = withUpdate(formatDecision(decision), { version: 2, date: "2026-04-01", text: update });
      const read = parseDecision(pathOf(decision), file);

      expect(read).toMatchObject({ status: "active", version: 2, files: decision.files });
      expect(words(read.title)).toEqual(words(decision.title));
      expect(words(read.rationale)).toEqual(words(`${rationale} Update v2 2026-04-01 ${update}`));
      expect(read.rejected.map(({ name, reason }) => [name, words(reason)])).toEqual(
        rejected.map(({ name, reason }) => [name, words(reason)]),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("a no-break space after a key is a space, also when the key is edited", () => {
  const pasted = CLEAN.replace("status: ", "status:\u00a0");

  expect(parseDecision(PATH, pasted).status).toBe("active");
  expect(withStatus(pasted, "retired")).toBe(withStatus(CLEAN, "retired"));
});

test("front matter that does not open the file is named, not passed over", () => {
  for (const text of [`<!-- draft -->\n${CLEAN}`, `---\n${CLEAN}`, CLEAN.slice(4)])
    expect(parseDecision(PATH, text).faults).toEqual([expect.stringContaining("must open the file")]);
});
