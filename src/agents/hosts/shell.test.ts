import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { posixCommand, powerShellCommand, windowsCommand } from "./shell.ts";

test("a shell reads every word back as it was", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a é'\"\\$`!*~;&|<>(){}#\n") });
  const words = fc.sample(word, { seed: 4, numRuns: 300 });
  const printed = execFileSync("sh", ["-c", posixCommand(["printf", "%s\\0", ...words])], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});

test("a typographic apostrophe does not end a PowerShell string", () => {
  expect(powerShellCommand(["C:\\O’Neil\\node.exe", "hook", "--home"])).toBe("& 'C:\\O’’Neil\\node.exe' hook '--home'");
});

test("a path that a Windows shell would expand is refused by name", () => {
  expect(() => windowsCommand(["C:\\%TEMP%\\node.exe"])).toThrow("C:\\%TEMP%\\node.exe");
});
