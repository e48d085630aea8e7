import { join } from "node:path";
import { hasCode } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { isUnwritable } from "../../lib/sqlite.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import { writeJsonFile } from "../../lib/write-file.ts";
import type { Home } from "./home.ts";
import type { Located } from "./resolve.ts";

/** The version of the record that an MCP server last knew in one checkout. */
export class SessionMark {
  readonly #file: string;
  /** Where the mark stood before this process; `undefined` if no server has run here. */
  readonly previous: number | undefined;
  #current: number | undefined;

  constructor(home: Home, { project, checkout }: Located) {
    this.#file = join(home.stateFolder(project.id), "marks", `${shortHash(checkout?.root ?? "")}.json`);
    this.previous = this.#read();
    this.#current = this.previous;
  }

  get current(): number | undefined {
    return this.#current;
  }

  moveTo(version: number): void {
    this.#current = version;
  }

  save(): void {
    try {
      if (this.#current !== this.#read()) writeJsonFile(this.#file, { version: this.#current });
    } catch (error) {
      // The next session is then told some things twice.
      if (!isUnwritable(error)) throw error;
    }
  }

  #read(): number | undefined {
    try {
      const version = readJsonFile(this.#file)?.version;
      return typeof version === "number" ? version : undefined;
    } catch (error) {
      // A damaged mark costs one diff, and the next server writes a new one.
      if (hasCode(error, "unreadable")) return undefined;
      throw error;
    }
  }
}
