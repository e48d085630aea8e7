import { LRUCache } from "lru-cache";
import { type IndexUpdate, KeyedIndex, type KeyedRankOptions } from "../../core/search/keyed-index.ts";
import { type Match, type SearchDocument, SearchIndex } from "../../core/search/search-index.ts";
import { Database } from "../../lib/sqlite.ts";
import { Turns } from "../../lib/turns.ts";
import { chunksOf } from "./database/chunks.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { giveWay } from "./database/time-slices.ts";
import { recordIdOf } from "./records.ts";

/** Rows of the hub's database, as the ranker needs them. */
export interface RowSource {
  /** Differs whenever any row does. */
  stamp: string;
  /** Each row's key. It must change with what is indexed of the row. */
  keys(): Promise<string[]>;
  /** By key, for those that are still there. */
  documents(keys: string[]): AsyncIterable<[string, SearchDocument]>;
}

const MAX_OPEN = 100;
const CHARACTERS_PER_WRITE = 200_000;
const open = new LRUCache<string, RowIndex>({ max: MAX_OPEN });

/** Ranks rows with this process's index of that name, after indexing those that changed since it was last used. */
export function rankRows(
  name: string,
  source: RowSource,
  query: string,
  options: KeyedRankOptions,
): Promise<{ key: string; match: Match }[]> {
  const index = open.get(name) ?? new RowIndex();
  open.set(name, index);
  return index.turns.run(async () => {
    await index.catchUp(source);
    return index.rows.rank(query, { ...options, completes: true });
  });
}

/** For a purge. Other processes drop what was purged when they next catch up, which is before they answer. */
export async function discardRowIndex(name: string): Promise<void> {
  const index = open.get(name);
  open.delete(name);
  await index?.turns.run(async () => index.close());
}

/** For keys that hold a counter. A restored backup counts again, and gives the project's record a new epoch. */
export async function epochOf(database: TeamDatabase, projectId: string): Promise<string | undefined> {
  const record = database.selectFrom("records").where("id", "=", recordIdOf({ kind: "project", id: projectId }));
  return (await record.select("epoch").executeTakeFirst())?.epoch;
}

class RowIndex {
  readonly turns = new Turns();
  readonly rows: KeyedIndex;
  /** A temporary file that has no name. */
  readonly #database = new Database("");
  #stamp: string | undefined;

  constructor() {
    this.#database.exec(
      `PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON; PRAGMA cache_size = -512; ${SearchIndex.SCHEMA}${KeyedIndex.SCHEMA}`,
    );
    this.rows = new KeyedIndex(this.#database, "rows");
  }

  async catchUp(source: RowSource): Promise<void> {
    if (source.stamp === this.#stamp) return;
    this.#stamp = undefined;
    const missing = new Set(await source.keys());
    this.#update(this.rows.keys().flatMap((key) => (missing.delete(key) ? [] : { key })));

    let [batch, length] = [[] as IndexUpdate[], 0];
    for (const keys of chunksOf([...missing])) {
      for await (const [key, document] of source.documents(keys)) {
        batch.push({ key, document });
        length += document.title.length + document.body.length;
        if (length < CHARACTERS_PER_WRITE) continue;
        this.#update(batch);
        [batch, length] = [[], 0];
        await giveWay();
      }
    }
    this.#update(batch);
    this.#stamp = source.stamp;
  }

  close(): void {
    this.#database.close();
  }

  #update(updates: IndexUpdate[]): void {
    this.#database.write(() => this.rows.update(updates));
  }
}
