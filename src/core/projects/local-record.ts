import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { withLock } from "../../lib/lock.ts";
import { Database, isCorrupt } from "../../lib/sqlite.ts";
import { statIfThere } from "../../lib/stat.ts";
import { Collection } from "../search/collection.ts";
import { SEARCH_FORMAT, SearchIndex } from "../search/search-index.ts";
import { FolderStore, type FolderStoreOptions, mustWrite } from "../store/folder-store.ts";
import { Ledger } from "../store/ledger.ts";
import type { Redaction } from "../store/store.ts";
import type { CheckoutCopies } from "./checkout-copies.ts";
import type { Home } from "./home.ts";
import { ProjectRecord } from "./project-record.ts";

/** Raise it when a table of the index changes. */
const INDEX_FORMAT = 1;
const SCHEMA = [Ledger.SCHEMA, Collection.SCHEMA, SearchIndex.SCHEMA, `PRAGMA user_version = ${INDEX_FORMAT}`].join(
  ";",
);

export interface RecordPlace {
  id: string;
  folder: string;
  isInRepo?: boolean;
}

type RecordUse = Pick<FolderStoreOptions, "watch" | "readOnly" | "detached">;

/** A record in a folder on this machine, with its index and lock under the home folder. */
export class LocalRecord extends ProjectRecord {
  readonly folder: string;
  readonly #store: FolderStore;
  readonly #index: Database;
  /** Nothing for a detached record, whose index is in memory. */
  readonly #indexFile: { path: string; inode: number } | undefined;
  readonly #copies: CheckoutCopies | undefined;
  isDiscarded = false;

  static async open(home: Home, { id, folder, isInRepo }: RecordPlace, use: RecordUse = {}): Promise<LocalRecord> {
    // Each checkout of a record in a repository has its own documents, and so its own index, lock and history.
    const copies = isInRepo ? new (await import("./checkout-copies.ts")).CheckoutCopies(home, id, folder) : undefined;
    const copy = copies?.own ?? "";
    const logFile = copies?.logFile(copy);
    const indexFile = join(home.indexFolder(id), copy, `v${INDEX_FORMAT}.${SEARCH_FORMAT}`, "index.db");
    const lockFile = home.lockFile(id + copy);
    if (use.detached) {
      const index = (await import("./detached-index.ts")).detachedIndex(indexFile, SCHEMA);
      return new LocalRecord(folder, new FolderStore({ folder, index, lockFile, logFile, detached: true }), index);
    }
    if (!use.readOnly) copies?.tidy();
    const index = use.readOnly
      ? peekAtIndex(indexFile)
      : (openIndex(indexFile) ?? (await createIndex(indexFile, lockFile)));
    const store = new FolderStore({ folder, index, lockFile, logFile, ...use });
    return new LocalRecord(folder, store, index, indexFile, copies);
  }

  private constructor(
    folder: string,
    store: FolderStore,
    index: Database,
    indexFile?: string,
    copies?: CheckoutCopies,
  ) {
    super(store, index);
    this.folder = folder;
    this.#store = store;
    this.#index = index;
    this.#copies = copies;
    // Another process may have discarded it just now, which the next call will notice.
    this.#indexFile = indexFile ? { path: indexFile, inode: statIfThere(indexFile)?.ino ?? -1 } : undefined;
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
    const file = this.#indexFile;
    return this.isDiscarded || !file || statIfThere(file.path)?.ino !== file.inode;
  }

  close(): void {
    this.#store.close();
    this.#index.close();
    if (this.isDiscarded && this.#indexFile)
      rmSync(dirname(dirname(this.#indexFile.path)), { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Nothing if the index is missing, unfinished or damaged. */
function openIndex(file: string, busyTimeoutMs?: number): Database | undefined {
  if (!existsSync(file)) return undefined;
  const index = new Database(file, busyTimeoutMs);
  try {
    index.exec("PRAGMA synchronous = NORMAL");
    if (index.get<{ user_version: number }>("PRAGMA user_version")?.user_version === INDEX_FORMAT) return index;
  } catch (error) {
    if (!isCorrupt(error)) {
      index.close();
      throw error;
    }
  }
  index.close();
  return undefined;
}

function peekAtIndex(file: string): Database {
  const index = openIndex(file, 0);
  if (!index) throw mustWrite();
  index.exec("PRAGMA query_only = ON");
  return index;
}

async function createIndex(file: string, lockFile: string): Promise<Database> {
  return withLock(lockFile, () => {
    const madeMeanwhile = openIndex(file);
    if (madeMeanwhile) return madeMeanwhile;
    // A write-ahead log left by a deleted index must not meet the new one.
    rmSync(dirname(file), { recursive: true, force: true });
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const index = new Database(file);
    index.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    index.write(() => index.exec(SCHEMA));
    return index;
  });
}
