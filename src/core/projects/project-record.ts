import type { Database } from "../../lib/sqlite.ts";
import { Collection, type Kind, type Progress } from "../search/collection.ts";
import type { Redaction, Store } from "../store/store.ts";

/** A store together with the indexes that are derived from it. */
export abstract class ProjectRecord {
  readonly store: Store;
  readonly #index: Database;
  readonly #collections = new Map<string, unknown>();

  constructor(store: Store, index: Database) {
    this.store = store;
    this.#index = index;
  }

  /** Destroys everything that was derived from the store, leaving no trace of its text. The next use rebuilds it. */
  abstract discardIndex(): void;

  /** Takes a text out of what is kept for the record's other checkouts. Returns how many entries of history changed. */
  async purgeCopies(_redaction: Redaction): Promise<number> {
    return 0;
  }

  /** The highest number that was given out in a history which is lost, as a restored hub's is. */
  async highestIssued(_kind: "D" | "Q"): Promise<number> {
    return 0;
  }

  /** The documents of one kind as they are now. */
  async collection<Item>(kind: Kind<Item>, progress?: Progress, batchSize?: number): Promise<Collection<Item>> {
    if (!this.#collections.has(kind.name))
      this.#collections.set(kind.name, new Collection(kind, this.store, this.#index));
    const collection = this.#collections.get(kind.name) as Collection<Item>;
    await collection.refresh(progress, batchSize);
    return collection;
  }

  /** For an index that was emptied while it stays open. */
  protected forgetCollections(): void {
    this.#collections.clear();
  }
}
