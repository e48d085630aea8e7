import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { writeTree } from "../../../test/support/tree.ts";
import { checkLauncher, durableNode } from "./launcher.ts";

test("a lasting link to the running Node is preferred, and one made for a single shell is not", () => {
  const root = scratchFolder();
  writeTree(root, { "Cellar/22.1/node": "", "other/node": "" });
  const running = join(root, "Cellar/22.1/node");
  for (const folder of ["fnm_multishells/17", "bin"]) {
    mkdirSync(join(root, folder), { recursive: true });
    symlinkSync(running, join(root, folder, "node"));
  }
  const path = (...folders) => folders.map((folder) => join(root, folder)).join(delimiter);
  expect(durableNode(running, path("other", "fnm_multishells/17", "bin"))).toBe(join(root, "bin/node"));
  expect(durableNode(running, path("other", "fnm_multishells/17"))).toBe(running);
});

test("a command that does not start is refused with its error", () => {
  const command = [process.execPath, join(scratchFolder(), "gone.cjs")];
  expect(() => checkLauncher({ command }, "0.1.0")).toThrow("Cannot find module");
});
