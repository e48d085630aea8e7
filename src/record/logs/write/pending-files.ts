import { rmSync } from "node:fs";
import { join } from "node:path";
import { linkOnTheWay } from "../../../core/projects/pointer.ts";
import { checkWritable } from "../../../core/store/writable.ts";
import { Refusal } from "../../../lib/errors.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { writeTextFile } from "../../../lib/write-file.ts";

/** The changes that one call makes to a checkout's files. None is made until the whole call has succeeded. */
export class PendingFiles {
  readonly #root: string;
  readonly #before = new Map<string, string | undefined>();
  readonly #after = new Map<string, string | undefined>();

  constructor(root: string) {
    this.#root = root;
  }

  /** With this call's changes. */
  read(path: string): string | undefined {
    if (this.#after.has(path)) return this.#after.get(path);
    if (!this.#before.has(path)) this.#before.set(path, this.#onDisk(path));
    return this.#before.get(path);
  }

  /** `undefined` removes the file. Tells whether that is a change. */
  set(path: string, text: string | undefined): boolean {
    if (this.read(path) === text) return false;
    checkWritable(path, text);
    this.#after.set(path, text);
    return true;
  }

  /**
   * Writes them in the order they were set, and tells whether there were any. A new ADR comes first and says what it
   * supersedes, so the log is right even if a crash comes before the old one is marked.
   */
  write(): boolean {
    for (const path of this.#after.keys()) {
      if (this.#onDisk(path) !== this.#before.get(path))
        throw new Refusal("changed_meanwhile", `${path} was saved at the same moment. Nothing was written; try again.`);
    }
    const written: string[] = [];
    try {
      for (const [path, text] of this.#after) {
        this.#put(path, text);
        written.push(path);
      }
    } catch (error) {
      for (const path of written) this.#put(path, this.#before.get(path));
      throw error;
    }
    return written.length > 0;
  }

  #put(path: string, text: string | undefined): void {
    if (text === undefined) rmSync(join(this.#root, path), { force: true });
    else writeTextFile(join(this.#root, path), text);
  }

  #onDisk(path: string): string | undefined {
    const link = linkOnTheWay(this.#root, path);
    if (link) throw new Refusal("invalid_path", `${link} is a symbolic link, which could lead out of the repository.`);
    return readTextFile(join(this.#root, path), path);
  }
}
