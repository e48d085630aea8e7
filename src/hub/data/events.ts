import type { Scope } from "./access.ts";
import type { TeamDatabase } from "./database/team-database.ts";

/** A hint that something changed: ids and keys, never content. Whoever hears it reads the thing with their own rights. */
export interface Occurrence {
  /** Such as `record.changed` or `task.moved`. */
  type: string;
  /** Only credentials with this scope hear it. */
  scope: Scope | "every";
  /** Only those who can see this project hear it. */
  projectId?: string;
  /** Only this member hears it. */
  memberId?: string;
  data?: Record<string, unknown>;
}

export interface HubEvent extends Occurrence {
  id: number;
  time: string;
}

export type Listener = (events: HubEvent[]) => void;

const POLL_INTERVAL_MS = 100;
export const EVENTS_PER_READ = 500;

/** A feed of changes that every hub process sees, in one order, through a table that each polls while anyone listens. */
export class Events {
  readonly #database: TeamDatabase;
  readonly #listeners = new Set<Listener>();
  #seen: number | undefined;
  #isPolling = false;
  #wake = (): void => {};

  constructor(database: TeamDatabase) {
    this.#database = database;
  }

  /** Inside a transaction it is heard only if that commits. */
  publish(occurrence: Occurrence): Promise<void> {
    return this.#database.atomically(async () =>
      this.#database.whenDone({ beforeCommit: () => this.#append(occurrence), afterCommit: () => this.#wake() }),
    );
  }

  /** The listener gets every event committed from now on, unfiltered. Returns the function that stops it. */
  async subscribe(listener: Listener): Promise<() => void> {
    if (this.#seen === undefined) {
      const newest = await this.newestId();
      this.#seen ??= newest;
    }
    this.#listeners.add(listener);
    if (!this.#isPolling) void this.#poll();
    return () => void this.#listeners.delete(listener);
  }

  async newestId(): Promise<number> {
    const counter = this.#database.selectFrom("counters").select("value").where("name", "=", "events");
    return (await counter.executeTakeFirst())?.value ?? 0;
  }

  async after(id: number): Promise<HubEvent[]> {
    const query = this.#database.selectFrom("events").selectAll().where("id", ">", id).orderBy("id");
    return (await query.limit(EVENTS_PER_READ).execute()).map(({ body, ...row }) => ({ ...JSON.parse(body), ...row }));
  }

  close(): void {
    this.#listeners.clear();
    this.#wake();
  }

  /**
   * The counter's row stays locked until the commit, so ids become visible in order and a reader never skips one. It
   * is the last lock that a transaction takes, so it is held briefly and cannot be part of a deadlock.
   */
  async #append(occurrence: Occurrence): Promise<void> {
    const { value: id } = await this.#database
      .insertInto("counters")
      .values({ name: "events", value: 1 })
      .onConflict((conflict) =>
        conflict.column("name").doUpdateSet((row) => ({ value: row("counters.value", "+", 1) })),
      )
      .returning("value")
      .executeTakeFirstOrThrow();
    const row = { id, time: new Date().toISOString(), body: JSON.stringify(occurrence) };
    await this.#database.insertInto("events").values(row).execute();
  }

  async #poll(): Promise<void> {
    this.#isPolling = true;
    while (this.#listeners.size > 0) {
      const pause = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      // A failed read loses nothing: the next starts from the same place.
      const events = await this.after(this.#seen ?? 0).catch(() => []);
      this.#seen = events.at(-1)?.id ?? this.#seen;
      if (events.length > 0) for (const listener of this.#listeners) listener(events);
      const timer = setTimeout(this.#wake, events.length === EVENTS_PER_READ ? 0 : POLL_INTERVAL_MS);
      await pause;
      clearTimeout(timer);
    }
    [this.#isPolling, this.#seen] = [false, undefined];
  }
}
