import { expect, test } from "vitest";
import { rulesIn } from "./rules-file.ts";

const contents = (text) => rulesIn(text).map(({ content }) => content);

test("each bullet and paragraph is a rule, under its heading", () => {
  expect(rulesIn("Be brief.\n\n## `Tests`\n\n- Use real files\n  - even on CI\n- No timers\n")).toMatchObject([
    { content: "Be brief.", category: undefined },
    { content: "Use real files\n- even on CI", category: "tests" },
    { content: "No timers", category: "tests" },
  ]);
});

test("what only makes sense together stays together", () => {
  const parts = ["**Never:**\n\n- force-push\n- skip hooks", "Build it\n\n```\n- make\n```", "1. Tag\n2. Publish"];
  expect(contents(parts.join("\n\n"))).toEqual(parts);
});

test.each([
  ["globs: *.tsx\nalwaysApply: false", "*.tsx"],
  ["# For the app\nglobs:\n  - app/**\n  - web/**\nalwaysApply: false", "app/**, web/**"],
  ["paths:\n- src/api/**", "src/api/**"],
  ["applyTo: **/*.py", "**/*.py"],
  ["description: Writing a migration\nglobs:\nalwaysApply: false", "Writing a migration"],
  ["description: Style\nglobs: *.tsx\nalwaysApply: true", undefined],
  ["description: Style\nglobs: []", undefined],
])("a rule under %j says what it is limited to", (frontMatter, reach) => {
  expect(contents(`---\n${frontMatter}\n---\n- Use hooks\n`)).toEqual([
    reach ? `Use hooks\n\nApplies to ${reach}` : "Use hooks",
  ]);
});

test("the items under a heading that forbids them keep that heading", () => {
  expect(contents("## Don't\n\n- Use eval\n\n### In tests\n\n- Sleep\n\n## Style\n\n- Be brief\n")).toEqual([
    "Don't: Use eval",
    "Don't: In tests: Sleep",
    "Be brief",
  ]);
});

test("comments are left out, but not the words beside one or the definition of a link", () => {
  expect(contents("<!-- To do -->\n\nRead [the guide].\n\n[the guide]: /guide\n\n<!-- New --> Be brief")).toEqual([
    "Read [the guide].\n\n[the guide]: /guide",
    "<!-- New --> Be brief",
  ]);
});

test.each(["> ", "- ", "[", "*a "])("a very long run of %j is one rule", (unit) => {
  expect(contents(`${unit.repeat(20_000)}end`)).toEqual([expect.stringMatching(/end$/)]);
});
