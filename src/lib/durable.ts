import { closeSync, fsync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { hasCode } from "./errors.ts";

/** Up to this many files, waiting for each in turn costs less than starting Node's threads. */
const FEW_FILES = 8;
const OPEN_AT_ONCE = 128;

/** Returns once the text is on the disk. */
export function writeDurably(file: string, text: string | Buffer, flag: "w" | "a"): void {
  const descriptor = openSync(file, flag);
  try {
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Resolves once every text is on the disk. Their waits overlap, so the file system can flush many in one go. */
export async function writeAllDurably(files: { file: string; text: string }[]): Promise<void> {
  if (files.length <= FEW_FILES) {
    for (const { file, text } of files) writeDurably(file, text, "w");
    return;
  }
  const sync = promisify(fsync);
  for (let start = 0; start < files.length; start += OPEN_AT_ONCE) {
    const descriptors: number[] = [];
    try {
      for (const { file, text } of files.slice(start, start + OPEN_AT_ONCE)) {
        const descriptor = openSync(file, "w");
        descriptors.push(descriptor);
        writeFileSync(descriptor, text);
      }
      const syncs = descriptors.map((descriptor) => sync(descriptor));
      // None may be closed while it is in use, even after another has failed.
      await Promise.allSettled(syncs);
      await Promise.all(syncs);
    } finally {
      for (const descriptor of descriptors) closeSync(descriptor);
    }
  }
}

/** Makes the renames in a folder survive a power cut. */
export function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals renames by itself.
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Some network and virtual-machine mounts cannot sync a folder at all.
    if (!hasCode(error, "EINVAL", "EBADF", "ENOTSUP")) throw error;
  } finally {
    closeSync(descriptor);
  }
}
