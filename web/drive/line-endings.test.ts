import { expect, test } from "vitest";
import { withLineEndingsOf } from "./line-endings.ts";

test.each([
  ["a\r\nb\nc\rd\r\n", "a\nb\nc\nd\n", "a\r\nb\nc\rd\r\n"],
  ["a\r\nb\nc\r\n", "new\na\nb\nC\n", "new\r\na\r\nb\nC\r\n"],
  ["a\r\nb\nc\r\nd", "b\nc\nd\ne", "b\nc\r\nd\r\ne"],
  ["a\r\nb\nc\r\n", "a\nB\nnew\nc\n", "a\r\nB\nnew\r\nc\r\n"],
  ["", "a\nb", "a\nb"],
])("%j, edited to %j, keeps the ends of the lines that stay", (original, typed, saved) => {
  expect(withLineEndingsOf(original, typed)).toBe(saved);
});
