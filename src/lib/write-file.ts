import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Replaces a file outside the record whole or not at all, keeping its permissions. */
export function writeTextFile(file: string, text: string, options: { fsync?: boolean } = {}): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, text, options);
}

export function writeJsonFile(file: string, value: object): void {
  writeTextFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
