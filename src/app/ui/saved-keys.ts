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

  /** The hash of what was saved under this key, if anything was. */
  payloadOf(key: string): string | undefined {
    const start = `${sha256(key)} `;
    return this.#lines()
      .find((line) => line.startsWith(start))
      ?.slice(start.length);
  }

  add(key: string, payload: string): void {
    writeTextFile(this.#file, [...this.#lines(), `${sha256(key)} ${payload}`].slice(-REMEMBERED_WRITES).join("\n"));
  }

  #lines(): string[] {
    return readTextFile(this.#file)?.split("\n") ?? [];
  }
}
