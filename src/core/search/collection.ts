import { hasCode, reasonFor } from "../../lib/errors.ts";
import type { Database } from "../../lib/sqlite.ts";
import type { ChangedPaths, Store } from "../store/store.ts";
import { keep } from "./cache-budget.ts";
import type { Vectors } from "./embeddings/vectors.ts";
import { KeyedIndex } from "./keyed-index.ts";
import type { Match, RankOptions, SearchDocument } from "./search-index.ts";
import type { Cues } from "./strength.ts";

/** What the index keeps of one document. */
export interface Indexed<Item> {
  /** Enough to list the document and show it as a hit without opening it. Stored as JSON. */
  item: Item;
  document: SearchDocument;
  /** Lists give the highest first. */
  order: number;
  /** Exact values to find and count it by, such as `status:active`. */
  labels: string[];
  /** Something wrong with the document that did not stop it being read. */
  fault?: string;
}

/** Returns `undefined` for a file that is none of this kind, and fails with `unreadable` for a broken one. */
export type Reader<Item> = (path: string, text: string) => Indexed<Item> | undefined;

export interface Kind<Item> {
  name: string;
  folder: string;
  /** Raise it when the reader's output changes. */
  format: number;
  /** Loaded only when a document has changed, which keeps parsers out of a command's start-up. */
  loadReader(): Promise<Reader<Item>>;
}

export interface Problem {
  path: string;
  reason: string;
}

export type Progress = (label: string, done: number, total: number) => void;

export interface Ranked<Item> {
  item: Item;
  match: Match;
}

export interface CollectionRankOptions<Item> extends Omit<RankOptions, "accept" | "cuesOf" | "without" | "settleTie"> {
  accept?: (item: Item) => boolean;
  cuesOf?: (item: Item) => Cues;
  /** Ranks as if the documents with this label were not there, so that they do not overshadow others either. */
  withoutLabel?: string;
}

export const EVERY_ITEM = "";

// Each batch is kept, so a hook that gives up at its deadline still leaves less to do.
const BATCH_SIZE = 500;

interface Reading<Item> {
  path: string;
  indexed?: Indexed<Item>;
  problem?: string;
}

export type DocumentSource = Pick<Store, "refresh" | "changesSince" | "read">;

/** The documents of one kind, indexed for listing and ranking, and kept in step with a store change by change. */
export class Collection<Item> {
  static readonly SCHEMA = `${KeyedIndex.SCHEMA}
    CREATE TABLE collections (name TEXT PRIMARY KEY, format INTEGER, cursor TEXT) WITHOUT ROWID;
    CREATE TABLE items (collection TEXT, id INTEGER, path TEXT, item TEXT, UNIQUE (collection, id), UNIQUE (collection, path));
    CREATE TABLE labels (collection TEXT, label TEXT, rank REAL, id INTEGER, PRIMARY KEY (collection, label, rank, id)) WITHOUT ROWID;
    CREATE INDEX labels_by_item ON labels (collection, id);
    CREATE TABLE vectors (collection TEXT, id INTEGER, digest TEXT, vector BLOB, UNIQUE (collection, id));
    CREATE INDEX vectors_by_digest ON vectors (digest);
    CREATE TABLE problems (collection TEXT, path TEXT, reason TEXT, PRIMARY KEY (collection, path)) WITHOUT ROWID;`;

  readonly #kind: Kind<Item>;
  readonly #store: DocumentSource;
  readonly #database: Database;
  readonly #index: KeyedIndex;
  readonly #items = new Map<number, Item>();
  readonly #remembered = new Map<string, unknown>();
  #cursor: string | undefined;

  constructor(kind: Kind<Item>, store: DocumentSource, database: Database) {
    this.#kind = kind;
    this.#store = store;
    this.#database = database;
    this.#index = new KeyedIndex(database, kind.name);
  }

  async refresh(progress?: Progress, batchSize: number = BATCH_SIZE): Promise<void> {
    const { name, folder } = this.#kind;
    await this.#store.refresh([folder]);
    for (let done = 0; ; ) {
      const cursor = this.#storedCursor();
      const changes = await this.#store.changesSince(folder, cursor, batchSize);
      if (changes.cursor === cursor) return this.#standAt(cursor);
      // A kind that a record has never had needs no write, so a read-only hook can answer.
      if (changes.paths.length === 0 && this.#wasNeverIndexed()) return this.#standAt(changes.cursor);
      this.#apply(cursor, changes, await this.#read(changes.paths));
      done += changes.paths.length;
      if (done >= BATCH_SIZE) progress?.(`Indexing ${name}`, done, done + changes.remaining);
    }
  }

  /** Highest order first. */
  find(label: string, limit = -1, offset = 0): Item[] {
    const sql = `SELECT item FROM labels JOIN items USING (collection, id) WHERE collection = ? AND label = ?
      ORDER BY rank DESC, path LIMIT ? OFFSET ?`;
    const rows = this.#database.all<{ item: string }>(sql, this.#kind.name, label, limit, offset);
    return rows.map(({ item }) => JSON.parse(item));
  }

  /** What follows this beginning in any label. */
  labelEndings(prefix: string): string[] {
    // One row of JSON crosses from SQLite far faster than thousands of rows.
    const sql = `SELECT json_group_array(substr(label, ?)) AS endings
      FROM (SELECT DISTINCT label FROM labels WHERE collection = ? AND label BETWEEN ? AND ?)`;
    const range = [prefix, `${prefix}\u{10FFFF}`];
    const row = this.#database.get<{ endings: string }>(sql, prefix.length + 1, this.#kind.name, ...range);
    return JSON.parse(row?.endings ?? "[]");
  }

  /** The labels with this beginning that more than one item has. */
  sharedLabels(prefix: string): string[] {
    const sql = `SELECT label FROM labels WHERE collection = ? AND label BETWEEN ? AND ?
      GROUP BY label HAVING count(*) > 1`;
    return this.remember(`shared ${prefix}`, () =>
      this.#database
        .all<{ label: string }>(sql, this.#kind.name, prefix, `${prefix}\u{10FFFF}`)
        .map(({ label }) => label),
    );
  }

  count(label: string): number {
    const sql = "SELECT count(*) AS total FROM labels WHERE collection = ? AND label = ?";
    return this.remember(
      `count ${label}`,
      () => this.#database.get<{ total: number }>(sql, this.#kind.name, label)?.total ?? 0,
    );
  }

  /** A tool ranks through `searcherOf`, which adds the project's aliases and embeddings. */
  rank(query: string, { withoutLabel, cuesOf: cuesOfItem, ...options }: CollectionRankOptions<Item>): Ranked<Item>[] {
    const without = withoutLabel === undefined ? [] : this.#idsLabelled(withoutLabel);
    const accept = (id: number): boolean => {
      const item = this.#itemOf(id);
      return item !== undefined && (options.accept?.(item) ?? true);
    };
    const withItem = (match: Match): Ranked<Item> => ({ item: this.#itemOf(match.id) as Item, match });
    const cuesOf = cuesOfItem && ((id: number): Cues => cuesOfItem(this.#itemOf(id) as Item));
    const settleTie = (ids: number[]): number[] => this.#byPath(ids);
    return this.#database.read(() =>
      this.#index.ranker.rank(query, { ...options, accept, cuesOf, without, settleTie }).map(withItem),
    );
  }

  async vectors(): Promise<Vectors> {
    const { Vectors } = await import("./embeddings/vectors.ts");
    const documentAt = async (path: string) => (await this.#read([path]))[0]?.indexed?.document;
    return this.remember("vectors", () => new Vectors(this.#database, this.#kind.name, documentAt));
  }

  problems(): Problem[] {
    const sql = "SELECT path, reason FROM problems WHERE collection = ? ORDER BY path";
    return this.remember("problems", () => this.#database.all<Problem>(sql, this.#kind.name));
  }

  /** Keeps a value that was derived from this collection until any of its documents changes. */
  remember<Value>(key: string, derive: () => Value): Value {
    if (!this.#remembered.has(key)) this.#remembered.set(key, derive());
    return this.#remembered.get(key) as Value;
  }

  #standAt(cursor: string): void {
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    this.#items.clear();
    this.#remembered.clear();
  }

  #wasNeverIndexed(): boolean {
    return !this.#database.get("SELECT 1 FROM collections WHERE name = ?", this.#kind.name);
  }

  #storedCursor(): string | undefined {
    const sql = "SELECT cursor FROM collections WHERE name = ? AND format = ?";
    return this.#database.get<{ cursor: string }>(sql, this.#kind.name, this.#kind.format)?.cursor;
  }

  #idsLabelled(label: string): number[] {
    const sql = "SELECT id FROM labels WHERE collection = ? AND label = ?";
    return this.#database.all<{ id: number }>(sql, this.#kind.name, label).map(({ id }) => id);
  }

  #byPath(ids: number[]): number[] {
    const sql =
      "SELECT items.id FROM json_each(?) CROSS JOIN items ON collection = ? AND items.id = value ORDER BY items.path";
    return this.#database.all<{ id: number }>(sql, JSON.stringify(ids), this.#kind.name).map(({ id }) => id);
  }

  #itemOf(id: number): Item | undefined {
    if (!this.#items.has(id)) {
      const sql = "SELECT item FROM items WHERE collection = ? AND id = ?";
      const row = this.#database.get<{ item: string }>(sql, this.#kind.name, id);
      if (row) keep(this.#items, id, JSON.parse(row.item), row.item.length * 2);
    }
    return this.#items.get(id);
  }

  async #read(paths: string[]): Promise<Reading<Item>[]> {
    const readings: Reading<Item>[] = [];
    if (paths.length === 0) return readings;
    const read = await this.#kind.loadReader();
    for (const path of paths) {
      try {
        const text = await this.#store.read(path);
        const indexed = text === undefined ? undefined : read(path, text);
        readings.push({ path, indexed, problem: indexed?.fault });
      } catch (error) {
        if (!hasCode(error, "unreadable", "invalid_path")) throw error;
        readings.push({ path, problem: reasonFor(error, path) });
      }
    }
    return readings;
  }

  #apply(from: string | undefined, { cursor, reset }: ChangedPaths, readings: Reading<Item>[]): void {
    const { name, format } = this.#kind;
    const database = this.#database;
    database.write(() => {
      // Another process got there first.
      if (this.#storedCursor() !== from) return;
      if (reset) this.#clear();
      else for (const { path } of readings) this.#remove(path);

      const ids = this.#index.update(readings.map(({ path, indexed }) => ({ key: path, document: indexed?.document })));
      for (const { path, item, order, labels } of readings.flatMap(({ path, indexed }) =>
        indexed ? { path, ...indexed } : [],
      )) {
        const id = ids.get(path) as number;
        database.run("INSERT INTO items VALUES (?, ?, ?, ?)", name, id, path, JSON.stringify(item));
        for (const label of [EVERY_ITEM, ...labels])
          database.run("REPLACE INTO labels VALUES (?, ?, ?, ?)", name, label, order, id);
      }
      for (const { path, problem } of readings) {
        if (problem) database.run("INSERT INTO problems VALUES (?, ?, ?)", name, path, problem);
      }
      database.run("REPLACE INTO collections VALUES (?, ?, ?)", name, format, cursor);
    });
  }

  #remove(path: string): void {
    const { name } = this.#kind;
    this.#database.run("DELETE FROM problems WHERE collection = ? AND path = ?", name, path);
    const sql = "DELETE FROM items WHERE collection = ? AND path = ? RETURNING id";
    const [removed] = this.#database.all<{ id: number }>(sql, name, path);
    if (removed) this.#database.run("DELETE FROM labels WHERE collection = ? AND id = ?", name, removed.id);
  }

  #clear(): void {
    for (const table of ["items", "labels", "problems"]) {
      this.#database.run(`DELETE FROM ${table} WHERE collection = ?`, this.#kind.name);
    }
    this.#index.clear();
  }
}
