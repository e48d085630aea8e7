import type { DocumentSource, Kind } from "../../../core/search/collection.ts";
import type { ChangedPaths } from "../../../core/store/store.ts";
import { shortHash } from "../../../lib/hash.ts";
import type { Database } from "../../../lib/sqlite.ts";
import type { DecisionSummary } from "../../decisions/decisions.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import type { BrokenEntry, Entry } from "./entry.ts";

export const ENTRIES: Kind<DecisionSummary> = {
  ...DECISIONS,
  loadReader: async () => (await import("./entry.ts")).indexStoredEntry,
};

/** What each source file was last read as, and the entries that were made of them all. Both are JSON. */
export class EntryTable {
  static readonly SCHEMA = `
    CREATE TABLE sources_state (state TEXT);
    CREATE TABLE readings (key TEXT PRIMARY KEY, stamp INTEGER, reading TEXT);
    CREATE TABLE entries (path TEXT PRIMARY KEY, sequence INTEGER, hash TEXT, entry TEXT);
    CREATE INDEX entries_in_order ON entries (sequence)`;

  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Names the files and settings that the entries were made from. */
  state(): string | undefined {
    return this.#database.get<{ state: string }>("SELECT state FROM sources_state")?.state;
  }

  readings(): Map<string, { stamp: number; reading: string }> {
    const rows = this.#database.all<{ key: string; stamp: number; reading: string }>("SELECT * FROM readings");
    return new Map(rows.map((row) => [row.key, row]));
  }

  keepReadings(readings: { key: string; stamp: number; reading: string }[], gone: Iterable<string> = []): void {
    this.#database.write(() => {
      for (const key of gone) this.#database.run("DELETE FROM readings WHERE key = ?", key);
      for (const { key, stamp, reading } of readings)
        this.#database.run("REPLACE INTO readings VALUES (?, ?, ?)", key, stamp, reading);
    });
  }

  entry(path: string): string | undefined {
    return this.#database.get<{ entry: string }>("SELECT entry FROM entries WHERE path = ?", path)?.entry ?? undefined;
  }

  /** Makes these the only entries. One that is as it was does not count as changed. */
  replaceEntries(state: string, entries: (Entry | BrokenEntry)[]): void {
    const database = this.#database;
    database.write(() => {
      const sql = "SELECT path, hash FROM entries WHERE hash IS NOT NULL";
      const known = new Map(database.all<{ path: string; hash: string }>(sql).map(({ path, hash }) => [path, hash]));
      let sequence = this.#newest();
      const put = (path: string, hash: string | null, entry: string | null): void =>
        database.run("REPLACE INTO entries VALUES (?, ?, ?, ?)", path, ++sequence, hash, entry);
      for (const one of entries) {
        const { path } = one;
        const entry = JSON.stringify(one);
        const hash = shortHash(entry);
        if (known.get(path) !== hash) put(path, hash, entry);
        known.delete(path);
      }
      for (const path of known.keys()) put(path, null, null);
      database.run("REPLACE INTO sources_state (rowid, state) VALUES (1, ?)", state);
    });
  }

  /** What a collection of `ENTRIES` reads. `refresh` brings the entries up to date. */
  asSource(refresh: () => Promise<void>): DocumentSource {
    return {
      refresh,
      changesSince: async (_folder, cursor, limit) => this.#changesSince(cursor, limit),
      read: async (path) => this.entry(path),
    };
  }

  #changesSince(cursor: string | undefined, limit: number): ChangedPaths {
    const after = Number(cursor ?? 0);
    const sql = "SELECT path, sequence FROM entries WHERE sequence > ? ORDER BY sequence LIMIT ?";
    const rows = this.#database.all<{ path: string; sequence: number }>(sql, after, limit);
    const last = rows.at(-1)?.sequence ?? after;
    const remaining = rows.length < limit ? 0 : this.#newest() - last;
    return { paths: rows.map(({ path }) => path), cursor: String(last), remaining, reset: cursor === undefined };
  }

  #newest(): number {
    return this.#database.get<{ newest: number }>("SELECT max(sequence) AS newest FROM entries")?.newest ?? 0;
  }
}
