import fc from "fast-check";
import { expect, test } from "vitest";
import { findSecrets, maskSecrets } from "../src/core/store/secrets.ts";
import { PrecedentError } from "../src/lib/errors.ts";
import { indexDecision } from "../src/record/decisions/indexing.ts";
import { parseDecision } from "../src/record/decisions/parse.ts";
import { parseQuestions, withQuestion } from "../src/record/decisions/questions.ts";
import { withSuccessor, withUpdate } from "../src/record/decisions/write.ts";
import { readAdrs } from "../src/record/logs/read/read-adr.ts";
import { parseDiff } from "../src/record/review/diff.ts";

const PATH = "decisions/001-a.md";
const COMMON = [
  "\n",
  "\n\n",
  "\r\n",
  " ",
  "  ",
  "\t",
  "a",
  "1",
  "消",
  "😀",
  "\uFEFF",
  "- ",
  "```",
  "<!--",
  "-->",
  '"',
  ": ",
];
const mixOf = (...own) => fc.array(fc.constantFrom(...COMMON, ...own), { maxLength: 30 }).map((all) => all.join(""));
const holds = (texts, check) => fc.assert(fc.property(texts, check), { seed: 11, numRuns: 300 });

/** What `read` gives, or nothing if it turned the text down with an error of ours. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof PrecedentError) return undefined;
    throw error;
  }
}

test("a decision that can be read can be updated and superseded, and keeps its title and alternatives", () => {
  const fields = mixOf(
    "\nstatus: active",
    "\nversion: 2",
    "\nowner:",
    "\nsuperseded_by:",
    "[",
    "]",
    " # note",
    "{",
    "}",
    "|",
  );
  const body = mixOf("\n# Title\n", "\n## Decision\n", "\n## Rejected Alternatives\n", "\n### Kafka\n", "\n## Notes\n");
  const texts = fc.oneof(
    body,
    fc.tuple(fields, body).map(([head, rest]) => `---\n${head}\n---\n${rest}`),
  );
  holds(texts, (text) => {
    const before = unlessRefused(() => parseDecision(PATH, text));
    const update = { version: 9, date: "2026-03-15", text: "It held up." };
    const edited = before && unlessRefused(() => withSuccessor(withUpdate(text, update), 5));
    if (!edited) return;
    const after = parseDecision(PATH, edited);
    expect(after).toMatchObject({ title: before.title, version: 9, supersededBy: 5 });
    expect(after.rejected.map(({ name }) => name)).toEqual(before.rejected.map(({ name }) => name));
    expect(after.prose).toContain("It held up.");
  });
});

test("a question added to any file is found under a new id, and the others stay", () => {
  const texts = mixOf(
    "# Open Questions\n",
    "\n- [Q1] Why?",
    "\n- [Q007] ",
    "\n## Resolved\n",
    "[Resolved by D1 on 2026-03-15] ",
  );
  holds(texts, (text) => {
    const added = unlessRefused(() => withQuestion(text, "Which queue?"));
    if (!added) return;
    const before = parseQuestions(text).map(({ id }) => id);
    expect(before).not.toContain(added.id);
    expect(
      parseQuestions(added.file)
        .map(({ id }) => id)
        .sort(),
    ).toEqual([...before, added.id].sort());
  });
});

test("any text is an ADR with a title, or is skipped", () => {
  const texts = mixOf(
    "---\n",
    "# ",
    "\n## Status\n",
    "\n## Options\n",
    "\n## Decision\n",
    "Superseded by ",
    "[a](b)",
    "**",
    "|",
    "> ",
    "===",
  );
  holds(texts, (text) => {
    for (const path of ["0001-a.md", "0001-a.rst", "0001-a.adoc", "decisions.md"]) {
      const read = readAdrs({ path, text: text.replaceAll("\r", "") });
      expect(read.skipped ?? read[0].title).toMatch(/\S/);
    }
  });
});

test("any text is a diff whose lines have numbers, or is refused", () => {
  const texts = mixOf(
    "\ndiff --git a/x b/x",
    "\n--- a/x\n+++ b/x\n",
    "@@ -1 +1,2 @@",
    "@@@",
    "\n+",
    "\n-",
    "\\",
    "\nrename to ",
    "\\303",
  );
  holds(texts, (text) => {
    const lines = (unlessRefused(() => parseDiff(text)) ?? []).flatMap(({ hunks }) => hunks.flat());
    expect(lines.filter(({ number }) => !Number.isInteger(number))).toEqual([]);
  });
});

test("masked text holds no secret", () => {
  holds(mixOf("token=", "password: ", "Bearer ", "://u:", "@", "sk-", "aB3dE5gH7jK9mN1pQ2sT", "...", "."), (text) => {
    expect(findSecrets(maskSecrets(text).text)).toEqual([]);
  });
});

// At this length, work that grows with the square of it would take minutes.
test.each([" ", "a-", "[", "token=", "<!--"])("a very long run of %j is read", (unit) => {
  const run = unit.repeat(200_000 / unit.length);

  expect(findSecrets(run)).toEqual([]);
  expect(indexDecision(PATH, `# Title\n\n${run}.\n\n## Rejected Alternatives\n\n- a${run}.`).item.title).toBe("Title");
  expect(() => parseDecision(PATH, `---\nstatus: a${run}b\n---\n`)).toThrow(/status/);
  expect(parseQuestions(`- [Q1] a${run}?`)).toHaveLength(1);
  expect(readAdrs({ path: "0001-a.md", text: `# Queue\n\n## Status\n\n${run}.` })[0].title).toBe("Queue");
  expect(parseDiff(`diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n+${run}`)).toHaveLength(1);
});
