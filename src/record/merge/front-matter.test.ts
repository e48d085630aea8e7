import { expect, test } from "vitest";
import { mergeDocument } from "./merge-document.ts";
import { withReferences } from "./references.ts";

test.each([
  ["a blank line before it", "\n---\n", "---\n"],
  ["dots that close it", "---\n", "...\n"],
  ["spaces after its marks", "--- \n", "--- \n"],
])("front matter with %s is renumbered, and merged by key", (_, opening, closing) => {
  const file = (yaml) => `${opening}${yaml}\n${closing}# 005 — Title\n\n## Decision\n\nSo.\n`;
  expect(withReferences(file("supersedes: 3"), () => 4)).toBe(file("supersedes: 4"));
  const [base, ours, theirs] = ["a: 1\nb: 1", "a: 2\nb: 1", "a: 1\nb: 2"].map(file);
  expect(mergeDocument("decisions/005-title.md", { base, ours, theirs }).text).toBe(file("a: 2\nb: 2"));
});

test("a fence inside a longer one does not end the code", () => {
  const text = (id) => ["````", "```", "See D003", "````", `See ${id}`].join("\n");
  expect(withReferences(text("D003"), () => 4)).toBe(text("D004"));
});
