import type { Database } from "../../lib/sqlite.ts";
import type { Countable } from "./impacts.ts";
import { type Match, type RankOptions, SearchIndex } from "./search-index.ts";

/** What now stands under a key, such as a path. With no document, the key leaves the index. */
export interface IndexUpdate {
  key: string;
  document?: Countable;
}

/** A search index kept in step with its source, which names documents by keys of its own and says which have changed. */
export class KeyedIndex {
  static readonly SCHEMA: string = `
    CREATE TABLE search_keys (name TEXT, key TEXT, id INTEGER, PRIMARY KEY (name, key), UNIQUE (name, id)) WITHOUT ROWID;`;

  /** For ranking by id. */
  readonly ranker: SearchIndex;
  readonly #database: Database;
  readonly #name: string;

  constructor(database: Database, name: string) {
    this.#database = database;
    this.#name = name;
    this.ranker = new SearchIndex(database, name);
  }

  /** Returns the id that each document now has, by key. Call it inside a write transaction. */
  update(updates: IndexUpdate[]): Map<string, number> {
    const sql = "DELETE FROM search_keys WHERE name = ? AND key IN (SELECT value FROM json_each(?)) RETURNING id";
    const outdated = this.#database.all<{ id: number }>(sql, this.#name, JSON.stringify(updates.map(({ key }) => key)));
    this.ranker.remove(outdated.map(({ id }) => id));

    const present = updates.flatMap(({ key, document }) => (document ? { key, document } : []));
    const added = this.ranker.add(present.map(({ document }) => document));
    const ids = new Map(present.map(({ key }, place) => [key, added[place] as number]));
    this.#database.run(
      "INSERT INTO search_keys SELECT ?, value ->> 0, value ->> 1 FROM json_each(?)",
      this.#name,
      JSON.stringify([...ids]),
    );
    return ids;
  }

  clear(): void {
    this.#database.run("DELETE FROM search_keys WHERE name = ?", this.#name);
    this.ranker.clear();
  }

  has(key: string): boolean {
    return this.#database.get("SELECT 1 FROM search_keys WHERE name = ? AND key = ?", this.#name, key) !== undefined;
  }

  keys(): string[] {
    const sql = "SELECT json_group_array(key) AS keys FROM search_keys WHERE name = ?";
    return JSON.parse(this.#database.get<{ keys: string }>(sql, this.#name)?.keys ?? "[]");
  }

  rank(query: string, { accept, ...options }: KeyedRankOptions): { key: string; match: Match }[] {
    const sql = "SELECT key FROM search_keys WHERE name = ? AND id = ?";
    const keyOf = (id: number): string => this.#database.get<{ key: string }>(sql, this.#name, id)?.key as string;
    return this.#database.read(() =>
      this.ranker
        .rank(query, { ...options, accept: accept && ((id) => accept(keyOf(id))) })
        .map((match) => ({ key: keyOf(match.id), match })),
    );
  }
}

export interface KeyedRankOptions extends Pick<RankOptions, "limit" | "aliases" | "completes"> {
  accept?(key: string): boolean;
}
