import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { writeTextFile } from "../../lib/write-file.ts";

const fileIn = (home: Home) => join(home.path, "hooks", "last-failure.txt");

/** Hosts hide what a hook says when it exits 0, so the reason is kept for `doctor`. */
export function recordFailure(home: Home, failure: string): void {
  try {
    if (existsSync(home.path)) writeTextFile(fileIn(home), `${new Date().toISOString()} ${failure}\n`);
  } catch {
    // The home folder itself may be what is wrong.
  }
}

/** The last failure since this was last asked. */
export function takeLastFailure(home: Home): string | undefined {
  const failure = readTextFile(fileIn(home))?.trim();
  rmSync(fileIn(home), { force: true });
  return failure;
}
