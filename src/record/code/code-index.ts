import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Progress } from "../../core/search/collection.ts";
import { KeyedIndex, type KeyedRankOptions } from "../../core/search/keyed-index.ts";
import { type Match, SEARCH_FORMAT, SearchIndex } from "../../core/search/search-index.ts";
import { shortHash } from "../../lib/hash.ts";
import { Database } from "../../lib/sqlite.ts";
import { readTextFile } from "../../lib/text-file.ts";
import type { CodeSymbol } from "./chunks.ts";
import { languageOf } from "./languages.ts";
import { documentOf, readSource } from "./source-file.ts";
import { type Known, type Stamps, Tree } from "./tree.ts";

/** Raise it when a table, a file's document or its symbols change. */
const CODE_FORMAT = 2;
/** Each batch is kept, so an interrupted build goes on where it stopped. */
const BATCH_SIZE = 2048;

// A file that cannot be served is listed too, so that it is not read again. `symbols` is filled on first use.
const SCHEMA = `
  CREATE TABLE files (path TEXT PRIMARY KEY, stamp INTEGER) WITHOUT ROWID;
  CREATE TABLE symbols (path TEXT PRIMARY KEY, digest TEXT, symbols TEXT);
  CREATE TABLE shape (path TEXT PRIMARY KEY, stamp INTEGER) WITHOUT ROWID;`;

export interface Source {
  path: string;
  text: string;
  symbols: CodeSymbol[];
}

const open = new Map<string, CodeIndex>();

/** The words of one checkout's files, kept in step with it. It holds no source text: that is read when it is shown. */
export class CodeIndex {
  readonly #root: string;
  readonly #inode: number;
  readonly #database: Database;
  readonly #words: KeyedIndex;
  readonly #tree: Tree;

  /** Stays open for the life of the process, unless its file is deleted. */
  static of(root: string, cacheFolder: string, isServer: boolean): CodeIndex {
    const file = join(cacheFolder, "code", shortHash(root), `v${CODE_FORMAT}.${SEARCH_FORMAT}.db`);
    const known = open.get(file);
    if (known && known.#inode === statSync(file, { throwIfNoEntry: false })?.ino) return known;
    open.delete(file);
    if (known) known.#close();
    const index = new CodeIndex(root, file, isServer);
    open.set(file, index);
    return index;
  }

  private constructor(root: string, file: string, isServer: boolean) {
    if (!existsSync(file)) prepareFolder(dirname(file), root);
    this.#root = root;
    this.#database = new Database(file);
    this.#inode = statSync(file).ino;
    this.#words = new KeyedIndex(this.#database, "code");
    this.#tree = new Tree(root, join(dirname(file), "repository"), isServer);
    this.#createTables();
  }

  async refresh(progress?: Progress): Promise<void> {
    const known: Known = {
      files: () => this.#stamps("files"),
      shape: () => this.#stamps("shape"),
      hasFile: (path) => this.#database.get("SELECT 1 FROM files WHERE path = ?", path) !== undefined,
    };
    try {
      const { changed, gone, shape } = await this.#tree.differences(known);
      if (gone.length > 0) this.#database.write(() => this.#remove(gone));
      for (let done = 0; done < changed.length; done += BATCH_SIZE) {
        if (changed.length > BATCH_SIZE) await report(progress, done, changed.length);
        this.#database.write(() => this.#add(changed.slice(done, done + BATCH_SIZE)));
      }
      if (changed.length > BATCH_SIZE) await report(progress, changed.length, changed.length);
      if (shape) this.#database.write(() => this.#saveShape(shape));
    } catch (error) {
      this.#tree.forget();
      throw error;
    }
  }

  rank(query: string, options: KeyedRankOptions): { path: string; match: Match }[] {
    return this.#words.rank(query, options).map(({ key, match }) => ({ path: key, match }));
  }

  /** Nothing unless the index holds the file, so no path leads out of the checkout or to what is withheld. */
  async source(path: string): Promise<Source | undefined> {
    if (!this.#words.has(path)) return undefined;
    const text = readSource(join(this.#root, path));
    return text === undefined ? undefined : { path, text, symbols: await this.#symbolsOf(path, text) };
  }

  async #symbolsOf(path: string, text: string): Promise<CodeSymbol[]> {
    const language = languageOf(path);
    if (!language) return [];
    const digest = shortHash(text);
    const sql = "SELECT symbols FROM symbols WHERE path = ? AND digest = ?";
    const kept = this.#database.get<{ symbols: string }>(sql, path, digest);
    if (kept) return JSON.parse(kept.symbols);
    const { symbolsOf } = await import("./symbols.ts");
    const symbols = await symbolsOf(text, language);
    this.#database.run("REPLACE INTO symbols VALUES (?, ?, ?)", path, digest, JSON.stringify(symbols));
    return symbols;
  }

  /** Reads under the write lock, so that of two processes the later to write has also read later. */
  #add(paths: string[]): void {
    const updates = paths.map((path) => {
      this.#database.run("REPLACE INTO files VALUES (?, ?)", path, this.#tree.stampToKeep(path));
      const text = readSource(`${this.#root}/${path}`);
      return { key: path, document: text === undefined ? undefined : documentOf(path, text) };
    });
    this.#words.update(updates);
  }

  #remove(paths: string[]): void {
    this.#words.update(paths.map((key) => ({ key })));
    for (const table of ["files", "symbols"])
      for (const path of paths) this.#database.run(`DELETE FROM ${table} WHERE path = ?`, path);
  }

  #saveShape(shape: Stamps): void {
    this.#database.run("DELETE FROM shape");
    this.#database.run(
      "INSERT INTO shape SELECT key, value FROM json_each(?)",
      JSON.stringify(Object.fromEntries(shape)),
    );
  }

  /** As two arrays in one row, since the driver takes longer over each row than `lstat` does over each file. */
  #stamps(table: "files" | "shape"): Stamps {
    const sql = `SELECT json_group_array(path) AS paths, json_group_array(stamp) AS stamps FROM ${table}`;
    const row = this.#database.get<{ paths: string; stamps: string }>(sql);
    const [paths, stamps]: [string[], number[]] = [JSON.parse(row?.paths ?? "[]"), JSON.parse(row?.stamps ?? "[]")];
    return new Map(paths.map((path, index) => [path, stamps[index] as number]));
  }

  #createTables(): void {
    const database = this.#database;
    const isReady = (): boolean => database.get("SELECT 1 FROM sqlite_schema WHERE name = 'files'") !== undefined;
    database.exec("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536");
    if (isReady()) return;
    database.exec("PRAGMA journal_mode = WAL");
    database.write(() => isReady() || database.exec(SCHEMA + SearchIndex.SCHEMA + KeyedIndex.SCHEMA));
  }

  #close(): void {
    this.#tree.forget();
    this.#database.close();
  }
}

/** Lets the event loop turn, so that the report gets out before the next batch. */
async function report(progress: Progress | undefined, done: number, total: number): Promise<void> {
  progress?.("Indexing code", done, total);
  await nextTurn();
}

/** Worktrees come and go, so each new index clears away those of checkouts that no longer exist. */
function prepareFolder(folder: string, root: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, "root"), root);
  for (const name of readdirSync(dirname(folder))) {
    const other = readTextFile(join(dirname(folder), name, "root"));
    if (other && !existsSync(other)) rmSync(join(dirname(folder), name), { recursive: true, force: true });
  }
}
