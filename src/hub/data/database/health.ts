import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { writeSetting } from "../hub-settings.ts";
import { isOutage } from "./engine.ts";
import type { TeamDatabase } from "./team-database.ts";

/** A trial that has to wait this long is behind a long write, which is no fault. */
const TRIAL_TIMEOUT_MS = 1000;
/** Anyone may ask, so a good answer holds for a moment. */
const FRESH_MS = 1000;
/** Once a write has failed, room for a few bytes is not enough. */
const ROOM_BYTES = 256 * 1024;

/** Whether the database can be read and written. Only a write shows one that is full or read-only. */
export class Health {
  readonly #database: TeamDatabase;
  #trial: Promise<void> | undefined;
  #triedAt = Number.NEGATIVE_INFINITY;

  constructor(database: TeamDatabase) {
    this.#database = database;
  }

  async check(): Promise<"ok" | "database_unreachable" | "database_unwritable"> {
    const database = this.#database;
    const read = database.selectFrom("migrations").select("name").limit(1);
    if (!(await read.execute().then(Boolean, () => false))) return "database_unreachable";
    if (database.hasFailedToWrite || performance.now() - this.#triedAt > FRESH_MS) {
      this.#trial ??= this.#tryWriting().finally(() => (this.#trial = undefined));
      await Promise.race([this.#trial, sleep(TRIAL_TIMEOUT_MS, undefined, { ref: false })]);
    }
    return database.hasFailedToWrite ? "database_unwritable" : "ok";
  }

  async #tryWriting(): Promise<void> {
    const database = this.#database;
    const filler = randomBytes(database.hasFailedToWrite ? ROOM_BYTES : 1).toString("base64");
    const write = async (): Promise<void> => {
      for (const value of [filler, undefined]) await writeSetting(database, "health", value);
    };
    database.hasFailedToWrite = await database.atomically(write, { expendable: true }).then(() => false, isOutage);
    this.#triedAt = performance.now();
  }
}
