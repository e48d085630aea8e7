import { statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { isUnsettled } from "./file-stamp.ts";
import { readJsonFile } from "./text-file.ts";

test("a JSON file is read again after any edit, even one that keeps its size and time", async () => {
  const file = join(scratchFolder(), "config.json");
  writeFileSync(file, '{"round":10}');
  await vi.waitUntil(() => !isUnsettled(statSync(file)), { timeout: 20_000 });
  const { mtime } = statSync(file);

  for (let round = 10; round < 30; round++) {
    expect(readJsonFile(file)).toEqual({ round });
    writeFileSync(file, JSON.stringify({ round: round + 1 }));
    utimesSync(file, mtime, mtime);
  }
});
