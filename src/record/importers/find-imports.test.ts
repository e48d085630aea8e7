import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFile } from "../../../test/support/sandbox.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { findImports } from "./find-imports.ts";

test("each log is found once, and nothing outside the repository is", () => {
  const root = realpathSync(scratchFolder());
  const repo = join(root, "app");
  writeFile(join(repo, "doc/adr/0001-queue.md"), "# Queue");
  writeFile(join(repo, ".adr-dir"), "doc/adr/\n");
  writeFile(join(root, "diary/monday.md"), "# Monday");
  symlinkSync(join(root, "diary"), join(repo, "decisions"));
  symlinkSync("doc", join(repo, "docs"));

  expect(findImports(repo)).toEqual([{ kind: "adr", folder: join(repo, "doc/adr") }]);
});
