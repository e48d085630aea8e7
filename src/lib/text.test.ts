import { expect, test } from "vitest";
import { clip, clipBetweenWords, someOf, withRest } from "./text.ts";

test("a cut stays within its length, and splits no character", () => {
  expect(clip("ab😀cd", 4)).toBe("ab…");
  expect(clipBetweenWords("queue jobs in PostgreSQL", 18, 0.5)).toBe("queue jobs in…");
  expect(clipBetweenWords("a PostgreSQL", 8, 0.5)).toBe("a Postg…");
});

test("a list that is cut counts the rest", () => {
  expect(someOf(["a", "b"], 2)).toBe("a, b");
  expect(someOf(["a", "b", "c"], 2, 9)).toBe("a, b and 7 more");
  expect(withRest(["a"], 3, (rest) => `- ${rest}`)).toEqual(["a", "- and 2 more"]);
});
