import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { withLock } from "../../lib/lock.ts";
import { Database, isCorrupt } from "../../lib/sqlite.ts";
import { statIfThere } from "../../lib/stat.ts";
import { type FolderStoreOptions, mustWrite } from "../store/folder-store.ts";

export type RecordUse = Pick<FolderStoreOptions, "watch" | "readOnly" | "detached">;

/** `file` lies in a folder of its own. `format` is raised when a table changes. */
interface IndexPlace {
  file: string;
  lockFile: string;
  schema: string;
  format: number;
}

/** A disposable database under the home folder, which any process may delete at any time. */
export class IndexFile {
  readonly database: Database;
  /** Nothing for a detached one, which is in memory. */
  readonly path: string | undefined;
  readonly #inode: number | undefined;

  static async open(place: IndexPlace, { readOnly, detached }: RecordUse): Promise<IndexFile> {
    if (detached) return new IndexFile((await import("./detached-index.ts")).detachedIndex(place.file, place.schema));
    return new IndexFile(readOnly ? peekAt(place) : (openIfWhole(place) ?? (await create(place))), place.file);
  }

  private constructor(database: Database, path?: string) {
    this.database = database;
    this.path = path;
    // Another process may have discarded it just now, which the next call will notice.
    this.#inode = path ? (statIfThere(path)?.ino ?? -1) : undefined;
  }

  /** Whether this should be closed and opened again. */
  isLost(): boolean {
    return !this.path || statIfThere(this.path)?.ino !== this.#inode;
  }
}

/** Nothing if the index is missing, unfinished or damaged. */
function openIfWhole({ file, format }: IndexPlace, busyTimeoutMs?: number): Database | undefined {
  if (!existsSync(file)) return undefined;
  const index = new Database(file, busyTimeoutMs);
  try {
    index.exec("PRAGMA synchronous = NORMAL");
    if (index.get<{ user_version: number }>("PRAGMA user_version")?.user_version === format) return index;
  } catch (error) {
    if (!isCorrupt(error)) {
      index.close();
      throw error;
    }
  }
  index.close();
  return undefined;
}

function peekAt(place: IndexPlace): Database {
  const index = openIfWhole(place, 0);
  if (!index) throw mustWrite();
  index.exec("PRAGMA query_only = ON");
  return index;
}

async function create(place: IndexPlace): Promise<Database> {
  const { file, lockFile, schema, format } = place;
  return withLock(lockFile, () => {
    const madeMeanwhile = openIfWhole(place);
    if (madeMeanwhile) return madeMeanwhile;
    // A write-ahead log left by a deleted index must not meet the new one.
    rmSync(dirname(file), { recursive: true, force: true });
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const index = new Database(file);
    index.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    index.write(() => index.exec(`${schema}; PRAGMA user_version = ${format}`));
    return index;
  });
}
