import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { candidatesFor } from "../src/app/cli/completion.ts";
import { findOffered, offeredNames } from "../src/app/cli/offered.ts";
import { EXECUTABLE, sandbox } from "./support/sandbox.ts";

test.each([
  ["check-d", ["check-decision", "check-diff"]],
  ["hub to", ["token"]],
  ["config ", ["list", "get", "set", "unset"]],
  ["list-decisions --inc", ["--include-superseded"]],
  ["list-decisions --status re", ["rejected", "retired"]],
  ["check-diff --format s", ["sarif"]],
  ["check-diff --format=s", ["--format=sarif"]],
  ["check-diff --format = s", ["sarif"]],
  ["graph --format =", ["html", "json"]],
  ["help check-de", ["check-decision"]],
  ["config set decisions.app", ["decisions.approval"]],
  ["import --adr ", []],
])("%j completes to %j", async (line, expected) => {
  expect(await candidatesFor({ names: offeredNames, find: findOffered }, line.split(" "))).toEqual(expected);
});

test("bash completes through the printed script", () => {
  const box = sandbox();
  const bin = join(box.root, "bin");
  mkdirSync(bin);
  symlinkSync(EXECUTABLE, join(bin, "precedent"));
  const script =
    'eval "$(precedent completion bash)"; COMP_WORDS=(precedent hub serve --po); COMP_CWORD=3; _precedent; echo $COMPREPLY';

  expect(
    execFileSync("bash", ["-c", script], {
      env: { ...box.env, PATH: bin + delimiter + box.env.PATH },
      encoding: "utf8",
    }),
  ).toBe("--port\n");
});
