import { expect, test } from "vitest";
import { isDirective, triggersIn } from "./rule-triggers.ts";
import { globsIn } from "./rules-file.ts";

test.each([
  ["Never use `moment`.", ["moment"]],
  ["**Do not** add Redis: one database is enough.", ["Redis"]],
  ["Use pnpm, not npm.", ["npm"]],
  ["Prefer `httpx` over `requests` for new code", ["requests"]],
  ["Use vitest for unit tests instead of jest", ["jest"]],
  ["Don't use long names.", []],
  ["Do not import `pg` directly.", []],
  ["Never use Redis unless the user asks.", []],
  ["Do NOT add `rbac.go` here", []],
  ["Do not remove lodash.", []],
])("%j rules out %j", (rule, names) => {
  expect(triggersIn(rule, []).avoid).toEqual(names);
});

test("only narrow globs become paths", () => {
  const globs = globsIn(
    '---\nglobs: **/*.{ts,tsx}, src/**/*.ts, "src/api/**", migrations/*.sql\n---\n\nKeep it short.\n',
  );
  expect(triggersIn("Keep it short.", globs).files_affected).toEqual(["src/api/**", "migrations/*.sql"]);
});

test("a description is no rule", () => {
  expect(["This repository holds the shop.", "@AGENTS.md", "Run the tests first."].map(isDirective)).toEqual([
    false,
    false,
    true,
  ]);
});
