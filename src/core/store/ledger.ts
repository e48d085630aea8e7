import { STAMP_MODULUS } from "../../lib/file-stamp.ts";
import type { Database } from "../../lib/sqlite.ts";
import type { Span } from "./history-log.ts";
import { folderOf } from "./paths.ts";
import type { ChangedPaths, DocumentChange, HistoryQuery } from "./store.ts";

export interface Head {
  /** Changes whenever the ledger is rebuilt, which voids the cursors that it gave out. */
  epoch: string;
  /** The history log as it stood when the ledger last took it in. */
  logStamp: string;
  version: number;
}

export interface FileState {
  /** 0 once the file is gone. */
  stamp: number;
  /** Of the newest version in history; null if there is none, or it was removed. */
  hash: string | null;
  chainSize: number;
  unreadable: number;
}

export interface EntryRow extends Span {
  version: number;
  time: string;
  receiptId: string | null;
}

/** What a folder store knows of its files and its history log, for quick answers. All of it can be derived again. */
export class Ledger {
  static readonly SCHEMA = `
    CREATE TABLE head (epoch TEXT, logStamp TEXT, version INTEGER);
    CREATE TABLE folders (folder TEXT PRIMARY KEY, digest INTEGER, sequence INTEGER) WITHOUT ROWID;
    CREATE TABLE files (path TEXT PRIMARY KEY, folder TEXT, stamp INTEGER, hash TEXT, chainSize INTEGER,
      unreadable INTEGER, sequence INTEGER) WITHOUT ROWID;
    CREATE INDEX files_in_order ON files (folder, sequence);
    CREATE TABLE entries (position INTEGER PRIMARY KEY, length INTEGER, version INTEGER, time TEXT, receiptId TEXT);
    CREATE INDEX entries_by_receipt ON entries (receiptId) WHERE receiptId IS NOT NULL;
    CREATE TABLE versions (path TEXT, position INTEGER, kind TEXT, PRIMARY KEY (path, position)) WITHOUT ROWID;`;

  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  write(work: () => void): void {
    this.#database.write(work);
  }

  head(): Head {
    return this.#database.get<Head>("SELECT * FROM head") ?? { epoch: "", logStamp: "", version: 0 };
  }

  setHead({ epoch, logStamp, version }: Head): void {
    this.#database.run(
      "REPLACE INTO head (rowid, epoch, logStamp, version) VALUES (1, ?, ?, ?)",
      epoch,
      logStamp,
      version,
    );
  }

  clear(): void {
    for (const table of ["head", "folders", "files", "entries", "versions"])
      this.#database.exec(`DELETE FROM ${table}`);
  }

  folders(): string[] {
    return this.#database.all<{ folder: string }>("SELECT folder FROM folders").map(({ folder }) => folder);
  }

  folder(folder: string): { digest: number; sequence: number } {
    const sql = "SELECT digest, sequence FROM folders WHERE folder = ?";
    return this.#database.get(sql, folder) ?? { digest: 0, sequence: 0 };
  }

  stamps(folder: string): Map<string, number> {
    const sql = "SELECT path, stamp FROM files WHERE folder = ? AND stamp > 0";
    return new Map(
      this.#database.all<{ path: string; stamp: number }>(sql, folder).map((row) => [row.path, row.stamp]),
    );
  }

  removed(folder: string): string[] {
    // The plus sign has the table scanned, which is quicker than looking up a whole folder through its index.
    const sql = `SELECT path FROM files WHERE +folder = ? AND hash IS NULL AND stamp = 0
      AND EXISTS (SELECT 1 FROM versions WHERE versions.path = files.path)`;
    return this.#database.all<{ path: string }>(sql, folder).map(({ path }) => path);
  }

  file(path: string): FileState {
    const sql = "SELECT stamp, hash, chainSize, unreadable FROM files WHERE path = ?";
    return this.#database.get<FileState>(sql, path) ?? { stamp: 0, hash: null, chainSize: 0, unreadable: 0 };
  }

  setFile(path: string, update: Partial<FileState>): void {
    const before = this.file(path);
    const after = { ...before, ...update };
    const name = folderOf(path);
    const folder = this.folder(name);
    const digest = (folder.digest - before.stamp + after.stamp + STAMP_MODULUS) % STAMP_MODULUS;
    // Why a file is unreadable may change with every save, so each one counts.
    if (after.hash !== before.hash || after.unreadable || before.unreadable) {
      const values = [path, name, after.stamp, after.hash, after.chainSize, after.unreadable, ++folder.sequence];
      this.#database.run("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?)", ...values);
    } else {
      this.#database.run("UPDATE files SET stamp = ? WHERE path = ?", after.stamp, path);
    }
    this.#database.run("REPLACE INTO folders VALUES (?, ?, ?)", name, digest, folder.sequence);
  }

  changesSince(folder: string, cursor: string | undefined, limit: number): ChangedPaths {
    const sql = "SELECT epoch, coalesce((SELECT sequence FROM folders WHERE folder = ?), 0) AS newest FROM head";
    const { epoch, newest } = this.#database.get<{ epoch: string; newest: number }>(sql, folder) ?? { newest: 0 };
    const reset = !cursor?.startsWith(`${epoch} `);
    const after = reset ? 0 : Number(cursor?.split(" ")[1]);
    if (after === newest) return { paths: [], cursor: `${epoch} ${newest}`, remaining: 0, reset };

    const range = "FROM files WHERE folder = ? AND sequence > ?";
    const select = `SELECT path, sequence ${range} ORDER BY sequence LIMIT ?`;
    const rows = this.#database.all<{ path: string; sequence: number }>(select, folder, after, limit);
    const last = rows.at(-1)?.sequence ?? newest;
    const remaining =
      this.#database.get<{ total: number }>(`SELECT count(*) AS total ${range}`, folder, last)?.total ?? 0;
    return { paths: rows.map(({ path }) => path), cursor: `${epoch} ${last}`, remaining, reset };
  }

  addEntry({ position, length, version, time, receiptId }: EntryRow, changes: DocumentChange[]): void {
    this.#database.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", position, length, version, time, receiptId);
    for (const { path, kind } of changes)
      this.#database.run("REPLACE INTO versions VALUES (?, ?, ?)", path, position, kind);
  }

  /** Newest first. */
  entries({ after = -1, until, path, receiptId }: HistoryQuery): EntryRow[] {
    const filters = Object.entries({
      "version > ?": after,
      "time <= ?": until,
      "position IN (SELECT position FROM versions WHERE path = ?)": path,
      "receiptId = ?": receiptId,
    }).filter((filter): filter is [string, string | number] => filter[1] !== undefined);
    const sql = `SELECT * FROM entries WHERE ${filters.map(([test]) => test).join(" AND ")} ORDER BY position DESC`;
    return this.#database.all(sql, ...filters.map(([, value]) => value));
  }

  changesAt(position: number, paths: string[]): DocumentChange[] {
    const sql = `SELECT value AS path, coalesce(kind, 'changed') AS kind FROM json_each(?) AS asked
      LEFT JOIN versions ON versions.path = value AND position = ? ORDER BY asked.key`;
    return this.#database
      .all<DocumentChange>(sql, JSON.stringify(paths), position)
      .map(({ path, kind }) => ({ path, kind }));
  }
}
