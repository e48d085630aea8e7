import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Collection } from "../search/collection.ts";
import { SEARCH_FORMAT, SearchIndex } from "../search/search-index.ts";
import { FolderStore } from "../store/folder-store.ts";
import { Ledger } from "../store/ledger.ts";
import type { Redaction } from "../store/store.ts";
import type { CheckoutCopies } from "./checkout-copies.ts";
import type { Home } from "./home.ts";
import { IndexFile, type RecordUse } from "./index-file.ts";
import { ProjectRecord } from "./project-record.ts";

/** Raise it when a table of the index changes. */
const INDEX_FORMAT = 1;
const SCHEMA = [Ledger.SCHEMA, Collection.SCHEMA, SearchIndex.SCHEMA].join(";");

export interface RecordPlace {
  id: string;
  folder: string;
  isInRepo?: boolean;
}

/** A record in a folder on this machine, with its index and lock under the home folder. */
export class LocalRecord extends ProjectRecord {
  readonly folder: string;
  readonly #store: FolderStore;
  readonly #index: IndexFile;
  readonly #copies: CheckoutCopies | undefined;
  isDiscarded = false;

  static async open(home: Home, { id, folder, isInRepo }: RecordPlace, use: RecordUse = {}): Promise<LocalRecord> {
    // Each checkout of a record in a repository has its own documents, and so its own index, lock and history.
    const copies = isInRepo ? new (await import("./checkout-copies.ts")).CheckoutCopies(home, id, folder) : undefined;
    const copy = copies?.own ?? "";
    const logFile = copies?.logFile(copy);
    const file = join(home.indexFolder(id), copy, `v${INDEX_FORMAT}.${SEARCH_FORMAT}`, "index.db");
    const lockFile = home.lockFile(id + copy);
    if (!use.readOnly && !use.detached) copies?.tidy();
    const index = await IndexFile.open({ file, lockFile, schema: SCHEMA, format: INDEX_FORMAT }, use);
    const options = use.detached ? { detached: true } : use;
    const store = new FolderStore({ folder, index: index.database, lockFile, logFile, ...options });
    return new LocalRecord(folder, store, index, use.detached ? undefined : copies);
  }

  private constructor(folder: string, store: FolderStore, index: IndexFile, copies?: CheckoutCopies) {
    super(store, index.database);
    this.folder = folder;
    this.#store = store;
    this.#index = index;
    this.#copies = copies;
  }

  /** It takes effect on `close`. Other processes that have the index open notice, and open the new one. */
  discardIndex(): void {
    this.isDiscarded = true;
  }

  override async purgeCopies(redaction: Redaction): Promise<number> {
    return (await this.#copies?.purgeOthers(redaction)) ?? 0;
  }

  /** Whether this should be closed and opened again. */
  hasLostIndex(): boolean {
    return this.isDiscarded || this.#index.isLost();
  }

  close(): void {
    this.#store.close();
    this.#index.database.close();
    if (this.isDiscarded && this.#index.path)
      rmSync(dirname(dirname(this.#index.path)), { recursive: true, force: true, maxRetries: 3 });
  }
}
