import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import { writeJsonFile } from "../../lib/write-file.ts";

/** What we did to one file, kept so that it can be given back exactly. */
export interface Receipt {
  file: string;
  /** Our entries in it. */
  entries: string[];
  /** The hash of the text that we last wrote. */
  written: string;
  /** The text before our first change, `null` if there was no file. Dropped once someone else has edited the file. */
  original?: string | null;
  /** The folders above it that are there only for our files, innermost first. */
  folders: string[];
}

export class Receipts {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, "wiring");
  }

  /** A damaged receipt counts as none: entries are then removed by key. */
  read(file: string): Receipt | undefined {
    try {
      return readJsonFile(this.#pathFor(file)) as Receipt | undefined;
    } catch (error) {
      if (hasCode(error, "unreadable")) return undefined;
      throw error;
    }
  }

  write(receipt: Receipt): void {
    // An original may hold other servers' tokens.
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeJsonFile(this.#pathFor(receipt.file), receipt);
  }

  discard(file: string): void {
    rmSync(this.#pathFor(file), { force: true });
  }

  #pathFor(file: string): string {
    return join(this.#folder, `${shortHash(file)}.json`);
  }
}
