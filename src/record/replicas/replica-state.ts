import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Redaction } from "../../core/store/store.ts";
import { shortHash } from "../../lib/hash.ts";
import { Database } from "../../lib/sqlite.ts";
import type { GitCopy } from "./git-copy/protocol.ts";
import {
  type Cursor,
  type LastTask,
  MAX_PAST,
  type Move,
  type Purge,
  type Push,
  type SharedScope,
  type UnconfirmedWrite,
} from "./protocol.ts";

/** A file that may differ from the hub's. */
export interface Pending {
  path: string;
  /** The text that it started from. */
  base: string | undefined;
  /** What last touched it: a hand edit, one back to an earlier text, a command that wrote or removed it, or a backup. */
  kind: "edit" | "revert" | "write" | "removal" | "older";
}

export interface Values {
  cursors: Partial<Record<"project" | "ahead" | SharedScope, Cursor>>;
  /** The last entry of the folder's own history that was looked through for changes. */
  scanned: { version: number; time: string };
  /** A push that has had no answer. It is sent again as it is before any other. */
  outbox: Push;
  doubts: UnconfirmedWrite[];
  /** A step whose commit to the folder may not have happened. */
  intent: { receiptId: string; step: Step };
  /** What the member has yet to be told. */
  notices: string[];
  moves: Move[];
  /** The salts of the fingerprints that were purged here. */
  purged: string[];
  /** Those purges, and the board's last key, for a hub that loses them. */
  purges: Purge[];
  lastTask: LastTask;
  syncedAt: string;
  /** The hub's copy of the decisions in git, as it was last heard of. */
  copy: GitCopy;
  /** A write does not wait for a hub that hung a moment ago. */
  offlineUntil: number;
}

/** Changes to the state that hold together. `null` takes a value out, and a document without a text is gone. */
export interface Step {
  values?: { [Key in keyof Values]?: Values[Key] | null };
  documents?: { path: string; text?: string; past?: string[] }[];
  settled?: string[];
  pending?: Pending[];
  seen?: string[];
}

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT);
  CREATE TABLE IF NOT EXISTS documents (path TEXT PRIMARY KEY, text TEXT);
  CREATE TABLE IF NOT EXISTS pasts (path TEXT PRIMARY KEY, marks TEXT);
  CREATE TABLE IF NOT EXISTS pending (path TEXT PRIMARY KEY, base TEXT, kind TEXT);
  CREATE TABLE IF NOT EXISTS seen (digest TEXT PRIMARY KEY) WITHOUT ROWID;`;

export function digestOf(path: string, text: string): string {
  return shortHash(`${path}\n${text}`);
}

/**
 * What a replica knows of its hub: every document as last pulled, and the files that have moved on since. It lies
 * outside the record's folder, so that a folder brought back from a backup can be told from an edited one.
 */
export class ReplicaState {
  readonly #database: Database;

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#database = new Database(join(folder, "sync.db"));
    this.#database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; ${SCHEMA}`);
  }

  get<Key extends keyof Values>(name: Key): Values[Key] | undefined {
    const row = this.#database.get<{ value: string }>("SELECT value FROM state WHERE name = ?", name);
    return row && JSON.parse(row.value);
  }

  set(values: Step["values"]): void {
    this.take({ values });
  }

  hubText(path: string): string | undefined {
    return this.#database.get<{ text: string }>("SELECT text FROM documents WHERE path = ?", path)?.text;
  }

  /** The marks of the texts that the hub's descends from, oldest first. */
  pastOf(path: string): string[] {
    return JSON.parse(
      this.#database.get<{ marks: string }>("SELECT marks FROM pasts WHERE path = ?", path)?.marks ?? "[]",
    );
  }

  hubPaths(): string[] {
    return this.#database.all<{ path: string }>("SELECT path FROM documents").map(({ path }) => path);
  }

  pending(): Pending[] {
    const rows = this.#database.all<Pending>("SELECT * FROM pending ORDER BY path");
    return rows.map(({ path, base, kind }) => ({ path, base: base ?? undefined, kind }));
  }

  /** Whether the file has had this text before. */
  hasSeen(digest: string): boolean {
    return this.#database.get("SELECT 1 FROM seen WHERE digest = ?", digest) !== undefined;
  }

  take({ values = {}, documents = [], settled = [], pending = [], seen = [] }: Step): void {
    const database = this.#database;
    database.write(() => {
      for (const [name, value] of Object.entries(values)) {
        if (value === null) database.run("DELETE FROM state WHERE name = ?", name);
        else if (value !== undefined) database.run("REPLACE INTO state VALUES (?, ?)", name, JSON.stringify(value));
      }
      for (const { path, text, past = [] } of documents) {
        if (text === undefined || past.length === 0) database.run("DELETE FROM pasts WHERE path = ?", path);
        else database.run("REPLACE INTO pasts VALUES (?, ?)", path, JSON.stringify(past.slice(-MAX_PAST)));
        if (text === undefined) database.run("DELETE FROM documents WHERE path = ?", path);
        else database.run("REPLACE INTO documents VALUES (?, ?)", path, text);
      }
      for (const path of settled) database.run("DELETE FROM pending WHERE path = ?", path);
      for (const { path, base = null, kind } of pending)
        database.run("REPLACE INTO pending VALUES (?, ?, ?)", path, base, kind);
      const pulled = documents.flatMap(({ path, text }) => (text === undefined ? [] : digestOf(path, text)));
      for (const digest of [...seen, ...pulled]) database.run("REPLACE INTO seen VALUES (?)", digest);
    });
  }

  /** Passes every text and path through these, and leaves no trace of what they took out. */
  redact({ text, path }: Redaction): void {
    const clean = (value: string | undefined): string | undefined => value && text(value);
    const documents = this.hubPaths().flatMap((old) => {
      const before = this.hubText(old);
      const after = { path: path(old), text: clean(before) };
      return after.path === old && after.text === before ? [] : [{ path: old }, { ...after, past: this.pastOf(old) }];
    });
    const [pending, outbox] = [this.pending(), this.get("outbox")];
    const changes = outbox?.changes.map((change) => {
      const from = change.from && path(change.from);
      return { ...change, path: path(change.path), from, base: clean(change.base), text: clean(change.text) };
    });
    const moves = this.get("moves")?.map(({ number }) => ({ number }));
    this.take({
      values: {
        outbox: outbox && changes && { ...outbox, changes },
        notices: this.get("notices")?.map((notice) => path(text(notice))),
        moves,
      },
      documents,
      settled: pending.map((row) => row.path),
      pending: pending.map((row) => ({ ...row, path: path(row.path), base: clean(row.base) })),
    });
    this.#database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  }

  close(): void {
    this.#database.close();
  }
}
