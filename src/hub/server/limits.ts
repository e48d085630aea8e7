import { LRUCache } from "lru-cache";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubConfig } from "./config.ts";
import { HttpError } from "./http-error.ts";

const WINDOW_MS = 60_000;
// A process takes this share of an allowance at a time, so that few requests cost a write. The limit is never passed;
// with several processes a caller may be stopped short of it by what the others have taken and not used.
const SHARE = 0.01;

interface Lease {
  endsAt: number;
  left: number;
  /** Nothing more can be had until the window ends. */
  isLast: boolean;
}

/** Limits per minute, counted in the database so that they hold across processes. Each fails with a 429. */
export class Limits {
  readonly #database: TeamDatabase;
  readonly #config: HubConfig;
  readonly #leases = new LRUCache<string, Lease>({ max: 20_000 });
  readonly #renewals = new Map<string, Promise<void>>();

  constructor(database: TeamDatabase, config: HubConfig) {
    this.#database = database;
    this.#config = config;
  }

  countAddress(address: string): Promise<void> {
    return this.count(`address ${address}`, this.#config.addressLimit, "requests from this address");
  }

  countCredential(credential: string): Promise<void> {
    return this.count(credential, this.#config.tokenLimit, "requests with this credential");
  }

  /** Counts a refused credential. */
  countGuess(address: string): Promise<void> {
    return this.count(`guess ${address}`, this.#config.guessLimit, GUESSES);
  }

  /** For a secret that could be guessed, such as a password: call it before looking at the secret. */
  async checkMayGuess(address: string): Promise<void> {
    const window = await this.#database
      .selectFrom("rate_windows")
      .selectAll()
      .where("key", "=", `guess ${address}`)
      .where("ends_at", ">", Date.now())
      .executeTakeFirst();
    if (window && window.used >= this.#config.guessLimit) throw tooMany(GUESSES, window.ends_at);
  }

  /** Counts one against `key`, which may have `limit` a minute. `what` completes "Too many ...". */
  async count(key: string, limit: number, what: string): Promise<void> {
    if (limit === 0) return;
    for (;;) {
      const lease = this.#leases.get(key);
      if (lease && lease.endsAt > Date.now()) {
        if (lease.left > 0) return void lease.left--;
        if (lease.isLast) throw tooMany(what, lease.endsAt);
      }
      const renewal = this.#renewals.get(key) ?? this.#renew(key, limit).finally(() => this.#renewals.delete(key));
      this.#renewals.set(key, renewal);
      await renewal;
    }
  }

  async #renew(key: string, limit: number): Promise<void> {
    const { sql } = this.#database;
    const [now, size] = [Date.now(), Math.ceil(limit * SHARE)];
    const isOver = sql`rate_windows.ends_at <= ${now}`;
    const take = this.#database
      .insertInto("rate_windows")
      .values({ key, ends_at: now + WINDOW_MS, used: size })
      .onConflict((conflict) =>
        conflict.column("key").doUpdateSet({
          ends_at: sql`case when ${isOver} then excluded.ends_at else rate_windows.ends_at end`,
          used: sql`excluded.used + case when ${isOver} then 0 else rate_windows.used end`,
        }),
      )
      .returning(["ends_at", "used"]);
    const window = await this.#database.atomically(() => take.executeTakeFirstOrThrow(), { expendable: true });
    const left = Math.min(size, limit - (window.used - size));
    this.#leases.set(key, { endsAt: window.ends_at, left, isLast: window.used >= limit });
  }
}

const GUESSES = "refused credentials from this address";

function tooMany(what: string, endsAt: number): HttpError {
  const seconds = Math.max(1, Math.ceil((endsAt - Date.now()) / 1000));
  return new HttpError(429, "rate_limited", `Too many ${what}.`, {
    guidance: `Try again in ${seconds} seconds.`,
    headers: { "Retry-After": String(seconds) },
  });
}
