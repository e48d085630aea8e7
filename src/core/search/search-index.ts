import type { Database } from "../../lib/sqlite.ts";
import { keep } from "./cache-budget.ts";
import { type Countable, impactsOf, type SearchDocument } from "./impacts.ts";
import type { Postings } from "./postings.ts";
import { type Match, type RankOptions, rank } from "./ranking.ts";
import type { Corpus } from "./weigher.ts";

export type { Match, RankOptions, SearchDocument };

/** Raised when analysis or storage changes; the owner of the database then rebuilds it. */
export const SEARCH_FORMAT: number = 5;

/** A term has one row for each block of ids, so adding a document rewrites little however large the index is. */
const BLOCK_SIZE = 2048;
/** A posting is two 16-bit numbers: the id within its block, and the impact in these parts of 1. */
const IMPACT_UNITS = 40_000;
const MIN_DEAD_TO_SWEEP = 256;
const BYTES_PER_TERM = 600;

interface State {
  /** Random, because a counter would repeat itself after a rollback or a rebuild. */
  version: number;
  size: number;
  nextId: number;
  /** Removed documents whose postings are still stored. */
  dead: number;
  /** One bit for each id. */
  live: Uint8Array;
}

interface BlockRow {
  block: number;
  postings: Uint8Array;
}

/** One named index with its postings in SQLite. Several share a database, and several processes may write to it. */
export class SearchIndex {
  static readonly SCHEMA: string = `
    CREATE TABLE search_indexes (
      name TEXT PRIMARY KEY, version INTEGER NOT NULL, size INTEGER NOT NULL, nextId INTEGER NOT NULL,
      dead INTEGER NOT NULL, live BLOB NOT NULL);
    CREATE TABLE search_postings (
      name TEXT NOT NULL, term TEXT NOT NULL, block INTEGER NOT NULL, postings BLOB NOT NULL,
      PRIMARY KEY (name, term, block));`;

  readonly #database: Database;
  readonly #name: string;
  #cached: (Corpus & { version: number }) | undefined;

  constructor(database: Database, name: string) {
    this.#database = database;
    this.#name = name;
  }

  /** Gives each document an id that this index has never used. Call it inside a write transaction. */
  add(documents: Countable[]): number[] {
    if (documents.length === 0) return [];
    const state = this.#state();
    const ids = documents.map((_, index) => state.nextId + index);
    let pending = new Map<string, number[]>();
    documents.forEach((document, index) => {
      const id = state.nextId + index;
      for (const [term, impact] of impactsOf(document)) {
        const numbers = pending.get(term) ?? [];
        if (numbers.length === 0) pending.set(term, numbers);
        numbers.push(id % BLOCK_SIZE, Math.ceil(impact * IMPACT_UNITS));
      }
      if (index === documents.length - 1 || (id + 1) % BLOCK_SIZE === 0) {
        this.#append(Math.floor(id / BLOCK_SIZE), pending);
        pending = new Map();
      }
    });
    const nextId = state.nextId + ids.length;
    const live = new Uint8Array(Math.ceil(nextId / 8));
    live.set(state.live);
    for (const id of ids) flip(live, id);
    this.#save({ ...state, size: state.size + ids.length, nextId, live });
    return ids;
  }

  /** Takes effect at once. The postings are swept out later, when enough are dead to be worth a pass. */
  remove(ids: number[]): void {
    if (ids.length === 0) return;
    const state = this.#state();
    for (const id of ids) {
      if (!isSet(state.live, id)) continue;
      flip(state.live, id);
      state.size--;
      state.dead++;
    }
    if (state.dead >= Math.max(MIN_DEAD_TO_SWEEP, state.size)) {
      this.#sweep(state.live);
      state.dead = 0;
    }
    this.#save(state);
  }

  clear(): void {
    this.#database.run("DELETE FROM search_postings WHERE name = ?", this.#name);
    this.#save({ ...this.#state(), size: 0, dead: 0, live: new Uint8Array(1) });
  }

  rank(query: string, options: RankOptions): Match[] {
    return this.#database.read(() => rank(this.#corpus(), query, options));
  }

  #corpus(): Corpus {
    const row = this.#database.get<Pick<State, "version">>(
      "SELECT version FROM search_indexes WHERE name = ?",
      this.#name,
    );
    if (this.#cached && this.#cached.version === row?.version) return this.#cached;
    const { version, size, nextId, dead, live } = this.#state();
    const cache = new Map<string, Postings>();
    const postings = (term: string) => {
      const known = cache.get(term);
      if (known) return known;
      const found = decode(this.#rowsOf(term), dead > 0 ? live : undefined);
      return keep(cache, term, found, BYTES_PER_TERM + found.ids.byteLength * 2);
    };
    this.#cached = { version, size, idLimit: nextId, postings, termsFrom: (start) => this.#termsFrom(start) };
    return this.#cached;
  }

  #termsFrom(start: string): string[] {
    const sql = "SELECT DISTINCT term FROM search_postings WHERE name = ? AND term >= ? AND term < ?";
    return this.#database.all<{ term: string }>(sql, this.#name, start, `${start}\u{10ffff}`).map(({ term }) => term);
  }

  #rowsOf(term: string): BlockRow[] {
    const sql = "SELECT block, postings FROM search_postings WHERE name = ? AND term = ? ORDER BY block";
    return this.#database.all<BlockRow>(sql, this.#name, term);
  }

  #append(block: number, pending: Map<string, number[]>): void {
    const sql = `INSERT INTO search_postings VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET postings = CAST(postings || excluded.postings AS BLOB)`;
    for (const [term, numbers] of pending) this.#database.run(sql, this.#name, term, block, encode(numbers));
  }

  #sweep(live: Uint8Array): void {
    const sql = "SELECT rowid, block, postings FROM search_postings WHERE name = ?";
    for (const { rowid, block, postings } of this.#database.all<BlockRow & { rowid: number }>(sql, this.#name)) {
      const kept = numbersOf(postings).filter((_, at, all) =>
        isSet(live, block * BLOCK_SIZE + (all[at & ~1] as number)),
      );
      if (kept.length === 0) this.#database.run("DELETE FROM search_postings WHERE rowid = ?", rowid);
      else if (kept.byteLength < postings.length) {
        this.#database.run("UPDATE search_postings SET postings = ? WHERE rowid = ?", encode(kept), rowid);
      }
    }
  }

  #state(): State {
    const sql = "SELECT version, size, nextId, dead, live FROM search_indexes WHERE name = ?";
    return (
      this.#database.get<State>(sql, this.#name) ?? { version: 0, size: 0, nextId: 1, dead: 0, live: new Uint8Array(1) }
    );
  }

  #save({ size, nextId, dead, live }: State): void {
    const sql = "INSERT OR REPLACE INTO search_indexes VALUES (?, random() >> 12, ?, ?, ?, ?)";
    this.#database.run(sql, this.#name, size, nextId, dead, live);
  }
}

function isSet(bits: Uint8Array, id: number): boolean {
  return ((bits[id >> 3] ?? 0) & (1 << (id & 7))) !== 0;
}

function flip(bits: Uint8Array, id: number): void {
  bits[id >> 3] = (bits[id >> 3] as number) ^ (1 << (id & 7));
}

function encode(numbers: ArrayLike<number>): Uint8Array {
  return new Uint8Array(new Uint16Array(numbers).buffer);
}

function numbersOf(bytes: Uint8Array): Uint16Array {
  return new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
}

function decode(rows: BlockRow[], live: Uint8Array | undefined): Postings {
  const ids = new Uint32Array(rows.reduce((sum, { postings }) => sum + postings.length / 4, 0));
  const impacts = new Float32Array(ids.length);
  let length = 0;
  for (const { block, postings } of rows) {
    const numbers = numbersOf(postings);
    for (let at = 0, end = numbers.length; at < end; at += 2) {
      const id = block * BLOCK_SIZE + (numbers[at] as number);
      if (live && !isSet(live, id)) continue;
      ids[length] = id;
      impacts[length++] = (numbers[at + 1] as number) / IMPACT_UNITS;
    }
  }
  return { ids: ids.subarray(0, length), impacts: impacts.subarray(0, length) };
}
