import { mkdirSync, statSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { PrecedentError } from "./errors.ts";
import { Database, isBusy, isCorrupt } from "./sqlite.ts";
import { statIfThere } from "./stat.ts";

const WAIT_LIMIT_MS = 60_000;

/**
 * Keeps other processes out. It is SQLite's lock on an empty database, which the operating system frees when the
 * holder dies. Callers in one process share it.
 */
export class FileLock {
  readonly #file: string;
  #database: Database | undefined;
  #inode: number | undefined;
  #holders = 0;
  #isTaken = false;

  constructor(file: string) {
    this.#file = file;
  }

  async hold<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const giveUpAt = Date.now() + WAIT_LIMIT_MS;
    while (!this.#enter()) {
      if (Date.now() > giveUpAt) {
        throw new PrecedentError("locked", `Another process has held ${this.#file} for over a minute.`, {
          guidance: "Try again when it is done. The lock is freed as soon as that process ends.",
        });
      }
      await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 8));
    }
    try {
      return await work();
    } finally {
      if (--this.#holders === 0) this.#database?.run("ROLLBACK");
    }
  }

  /** Takes the lock until `close`, unless another holds it. */
  tryTake(): boolean {
    this.#isTaken = this.#enter();
    return this.#isTaken;
  }

  close(): void {
    // A connection whose statements have not been collected outlives `close`, and would keep the lock until they are.
    if (this.#isTaken) this.#database?.run("ROLLBACK");
    this.#isTaken = false;
    this.#database?.close();
    this.#database = undefined;
  }

  #enter(): boolean {
    if (this.#holders === 0) {
      try {
        this.#database ??= this.#open();
        this.#database.run("BEGIN IMMEDIATE");
        if (statIfThere(this.#file)?.ino !== this.#inode) {
          // The file was deleted, and others now lock a new one.
          this.#database.run("ROLLBACK");
          this.close();
          return this.#enter();
        }
      } catch (error) {
        if (isBusy(error)) return false;
        if (!isCorrupt(error)) throw error;
        // Nobody can hold a file that is no database, and it is meant to be empty.
        this.close();
        truncateSync(this.#file);
        return false;
      }
    }
    this.#holders++;
    return true;
  }

  #open(): Database {
    mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    const database = new Database(this.#file, 0);
    try {
      database.exec("PRAGMA journal_mode = MEMORY");
      this.#inode = statSync(this.#file).ino;
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }
}

/** Holds a lock for one piece of work, and keeps nothing open afterwards. */
export async function withLock<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  const lock = new FileLock(file);
  try {
    return await lock.hold(work);
  } finally {
    lock.close();
  }
}
