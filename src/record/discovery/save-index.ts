import { join } from "node:path";
import { isUnwritable } from "../../lib/sqlite.ts";
import { writeTextFile } from "../../lib/write-file.ts";

export function saveIndexFile(folder: string, name: "history.json" | "findings.json", content: object): void {
  try {
    // One that a crash damages is made again.
    writeTextFile(join(folder, name), JSON.stringify(content), { fsync: false });
  } catch (error) {
    // In a sandbox the findings are still good, though they cannot be kept.
    if (!isUnwritable(error)) throw error;
  }
}
