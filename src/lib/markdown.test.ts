import { expect, test } from "vitest";
import { fencedLines, splitFrontMatter } from "./markdown.ts";

test.each([
  ["---\n", "a: 1\n", "---\n"],
  ["\n\n---\n", "a: 1\n", "...\n"],
  ["\uFEFF--- \r\n", "a: 1\r\n", "---\t\r\n"],
  ["---\n", "", "---\n"],
  ["---\n", "a: ---\n----\n...b\nc: \u2028---\n", "---\n"],
])("front matter is found in %j %j %j", (opening, yaml, closing) => {
  const [head, body] = [opening + yaml + closing, "Text\n---\nMore\n"];
  expect(splitFrontMatter(head + body)).toEqual({ opening, yaml, closing, head, body });
});

test.each(["Text\n---\na: 1\n---\n", "---\na: 1\n", "----\na: 1\n---\n", ""])("%j is all body", (text) => {
  expect(splitFrontMatter(text)).toMatchObject({ head: "", body: text });
});

test("only a bare fence of the same kind, at least as long, ends a block", () => {
  const code = ["````md", "```", "~~~~", "```` x", "    ````", "`````"];
  const prose = ["```inline``` code", "    ```", "text"];
  expect(fencedLines([...code, ...prose, "~~~ `a`", "open"])).toEqual([
    ...code.map(() => true),
    ...prose.map(() => false),
    true,
    true,
  ]);
});
