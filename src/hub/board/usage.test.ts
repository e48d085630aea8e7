import { expect, test } from "vitest";
import { NO_USAGE, usageText } from "./usage.ts";

test("tokens with no cost do not read as free", () => {
  expect(usageText({ ...NO_USAGE, tokens_in: 900 })).toMatch(/^cost not reported, 900 tokens in/);
  expect(usageText(NO_USAGE)).toMatch(/^\$0\.00/);
});
