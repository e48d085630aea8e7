import { sha256 } from "../../lib/hash.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { writeTextFile } from "../../lib/write-file.ts";

export const REMEMBERED_WRITES = 1000;

/** The keys of the latest writes, on disk: a page may send one again after `precedent ui` has been restarted. */
export class SavedKeys {
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  has(key: string): boolean {
    return this.#read().includes(sha256(key));
  }

  add(key: string): void {
    writeTextFile(this.#file, [...this.#read(), sha256(key)].slice(-REMEMBERED_WRITES).join("\n"));
  }

  #read(): string[] {
    return readTextFile(this.#file)?.split("\n") ?? [];
  }
}
