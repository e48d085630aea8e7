import { shortHash } from "../../../lib/hash.ts";
import type { Database } from "../../../lib/sqlite.ts";
import type { SearchDocument } from "../impacts.ts";
import { embeddedTextOf, vectorOf } from "./embedded-text.ts";

export interface Embedder {
  /** A vector of length 1. */
  embed(text: string): Float32Array;
}

/** No number in the model's vectors comes near a half, so a byte each covers them finely enough. */
const BYTE_UNITS = 254;

/** The embeddings of one collection's documents. It holds for one state of the collection. */
export class Vectors {
  readonly #database: Database;
  readonly #name: string;
  readonly #documentAt: (path: string) => Promise<SearchDocument | undefined>;
  #isComplete = false;
  #loaded: { id: number; vector: Int8Array }[] | undefined;

  constructor(database: Database, name: string, documentAt: (path: string) => Promise<SearchDocument | undefined>) {
    this.#database = database;
    this.#name = name;
    this.#documentAt = documentAt;
  }

  /**
   * Embeds up to `limit` of the documents that have no vector, newest first, and returns how many are left.
   * Each is saved at once, so work that is cut short is kept. A text that was embedded before costs nothing.
   */
  async update(embedder: Embedder, limit: number, progress?: (done: number, total: number) => void): Promise<number> {
    if (this.#isComplete) return 0;
    const sql = `SELECT id, path FROM items WHERE collection = ?1
      AND id NOT IN (SELECT id FROM vectors WHERE collection = ?1) ORDER BY id DESC`;
    const missing = this.#database.all<{ id: number; path: string }>(sql, this.#name);
    this.#loaded = undefined;
    let embedded = 0;
    for (const [done, { id, path }] of missing.entries()) {
      if (embedded >= limit) return missing.length - done;
      // A file that has just gone will be out of the index at the next call.
      const document = await this.#documentAt(path);
      if (document && this.#save(id, document, embedder)) embedded++;
      if (missing.length > 1) progress?.(done + 1, missing.length);
    }
    if (missing.length > 0) {
      const gone =
        "DELETE FROM vectors WHERE collection = ?1 AND id NOT IN (SELECT id FROM items WHERE collection = ?1)";
      this.#database.run(gone, this.#name);
    }
    this.#isComplete = true;
    return 0;
  }

  /** The cosine of `query` with each embedded document, by id. */
  similarities(query: Float32Array): Map<number, number> {
    this.#loaded ??= this.#database
      .all<{ id: number; vector: Uint8Array }>(
        "SELECT id, vector FROM vectors JOIN items USING (collection, id) WHERE collection = ?",
        this.#name,
      )
      .map(({ id, vector }) => ({ id, vector: new Int8Array(vector.buffer, vector.byteOffset, vector.length) }));
    return new Map(this.#loaded.map(({ id, vector }) => [id, dot(query, vector) / BYTE_UNITS]));
  }

  /** Returns whether the model had to run. */
  #save(id: number, document: SearchDocument, embedder: Embedder): boolean {
    const digest = shortHash([embeddedTextOf(document), ...(document.phrases ?? [])].join("\n"));
    const known = this.#database.get<{ vector: Uint8Array }>("SELECT vector FROM vectors WHERE digest = ?", digest);
    const vector = known?.vector ?? toBytes(vectorOf(document, (text) => embedder.embed(text)));
    this.#database.run("REPLACE INTO vectors VALUES (?, ?, ?, ?)", this.#name, id, digest, vector);
    return !known;
  }
}

function toBytes(vector: Float32Array): Uint8Array {
  return Uint8Array.from(vector, (value) => Math.max(-127, Math.min(127, Math.round(value * BYTE_UNITS))));
}

function dot(query: Float32Array, vector: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += (query[at] as number) * (vector[at] as number);
  return sum;
}
