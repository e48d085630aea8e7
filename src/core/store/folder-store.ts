import { PrecedentError } from "../../lib/errors.ts";
import { FileLock } from "../../lib/lock.ts";
import type { Database } from "../../lib/sqlite.ts";
import { lstatIfThere } from "../../lib/stat.ts";
import type { FolderHistory } from "./folder-history.ts";
import { FolderLayout } from "./folder-layout.ts";
import { Ledger } from "./ledger.ts";
import {
  type Cause,
  type ChangedPaths,
  Draft,
  type HistoryEntry,
  type HistoryQuery,
  type Note,
  type Redaction,
  type Store,
} from "./store.ts";
import { foldersOf, sweep } from "./sweep.ts";
import { Watcher } from "./watcher.ts";

export interface FolderStoreOptions {
  folder: string;
  /** A disposable database that holds `Ledger.SCHEMA`. */
  index: Database;
  lockFile: string;
  /** Where history is kept, if not in the folder. */
  logFile?: string;
  /** For a process that lives long enough to gain from watching the folder. */
  watch?: boolean;
  /** For a process with a deadline: it fails instead of taking the lock, even to take in an edit. */
  readOnly?: boolean;
  /** For where nothing can be written: `index` is this process's own, and edits are seen without entering history. */
  detached?: boolean;
}

export function mustWrite(): PrecedentError {
  return new PrecedentError(
    "must_write",
    "This needs to write to the record or its index, which were opened read-only.",
  );
}

/** A record kept as a folder of files that people and other programs may change at any time. */
export class FolderStore implements Store {
  readonly #layout: FolderLayout;
  readonly #ledger: Ledger;
  readonly #lock: FileLock;
  readonly #watcher: Watcher | undefined;
  readonly #readOnly: boolean;
  readonly #detached: boolean;
  #history: FolderHistory | undefined;
  #epoch = "";
  #lastWriter: Promise<unknown> = Promise.resolve();
  #committing: Promise<void> | undefined;

  constructor({ folder, index, lockFile, logFile, watch, readOnly = false, detached = false }: FolderStoreOptions) {
    this.#layout = new FolderLayout(folder, logFile);
    this.#ledger = new Ledger(index);
    this.#lock = new FileLock(lockFile);
    this.#readOnly = readOnly;
    this.#detached = detached;
    this.#watcher = watch && Watcher.isReliableAt(folder) ? new Watcher(folder) : undefined;
  }

  async refresh(folders?: string[]): Promise<void> {
    if (folders?.length !== 0) await this.#watcher?.drain();
    let head = this.#ledger.head();
    if (head.logStamp !== this.#layout.logStamp()) head = await this.#locked(() => this.#ledger.head());
    if (head.epoch !== this.#epoch) this.#watcher?.forget();
    this.#epoch = head.epoch;

    for (const folder of folders ?? new Set([...foldersOf(this.#layout.root), ...this.#ledger.folders()])) {
      const touched = this.#watcher?.take(folder);
      const { suspects, unlisted } = touched ? { suspects: touched, unlisted: [] } : this.#sweep(folder);
      if (suspects.length === 0) continue;
      try {
        await this.#locked((history) => history.takeIn(suspects, this.#stillUnlisted(folder, unlisted)));
      } catch (error) {
        // The watcher has handed these over, and they were not taken in.
        this.#watcher?.forget(folder);
        throw error;
      }
    }
  }

  async read(path: string): Promise<string | undefined> {
    return this.#layout.read(path);
  }

  async list(folder?: string): Promise<string[]> {
    const folders = folder === undefined ? this.#ledger.folders() : [folder];
    return folders.flatMap((name) => [...this.#ledger.stamps(name).keys()]).sort();
  }

  async listRemoved(folder: string): Promise<string[]> {
    return this.#ledger.removed(folder);
  }

  async changesSince(folder: string, cursor: string | undefined, limit: number): Promise<ChangedPaths> {
    return this.#ledger.changesSince(folder, cursor, limit);
  }

  transact<Result>(cause: Cause, work: (draft: Draft) => Promise<Result>): Promise<Result> {
    return this.#asWriter(async (history) => {
      const draft = new Draft();
      const result = await work(draft);
      this.#committing = history.commit({ ...cause, summary: draft.summary, receipt: draft.receipt }, draft);
      await this.#committing.finally(() => {
        this.#committing = undefined;
      });
      return result;
    });
  }

  note(note: Note): Promise<number> {
    return this.#asWriter((history) => history.note(note));
  }

  async version(): Promise<number> {
    return this.#ledger.head().version;
  }

  async *history(query: HistoryQuery = {}): AsyncIterable<HistoryEntry> {
    yield* (await this.#loadHistory()).entries(query);
  }

  async readAt(path: string, version: number): Promise<string | undefined> {
    return (await this.#loadHistory()).readAt(path, version);
  }

  rewriteHistory(redaction: Redaction): Promise<number> {
    return this.#asWriter((history) => history.rewrite(redaction));
  }

  close(): void {
    this.#watcher?.forget();
    this.#lock.close();
  }

  /** The files whose stamps are not the ones in the ledger, and those among them that the folder no longer lists. */
  #sweep(folder: string): { suspects: string[]; unlisted: string[] } {
    const found = sweep(this.#layout.root, folder, this.#watcher?.restart(folder));
    if (found.digest === this.#ledger.folder(folder).digest) return { suspects: [], unlisted: [] };
    const known = this.#ledger.stamps(folder);
    const differing = found.paths.filter((path, index) => {
      const stamp = known.get(path);
      known.delete(path);
      return stamp !== found.stamps[index];
    });
    return { suspects: [...differing, ...known.keys()], unlisted: [...known.keys()] };
  }

  /** Where letter case is ignored, as on macOS and Windows, a file renamed from `A.md` to `a.md` opens under both. */
  #stillUnlisted(folder: string, paths: string[]): Set<string> {
    const { root } = this.#layout;
    const unlisted = new Set(paths);
    if (paths.some((path) => lstatIfThere(`${root}/${path}`)))
      for (const path of sweep(root, folder).paths) unlisted.delete(path);
    return unlisted;
  }

  /** The lock keeps other processes out; the queue does the same for writers in this one. */
  #asWriter<Result>(work: (history: FolderHistory) => Result | Promise<Result>): Promise<Result> {
    if (this.#detached) return Promise.reject(mustWrite());
    const result = this.#lastWriter.then(() => this.#locked(work));
    this.#lastWriter = result.catch(() => {});
    return result;
  }

  async #locked<Result>(work: (history: FolderHistory) => Result | Promise<Result>): Promise<Result> {
    if (this.#readOnly) throw mustWrite();
    const history = await this.#loadHistory();
    const recoverAndWork = async () => {
      // Readers in this process share the lock, and one that has found an edit would enter it in history.
      while (this.#committing) await this.#committing.catch(() => {});
      history.recover();
      return work(history);
    };
    return this.#detached ? recoverAndWork() : this.#lock.hold(recoverAndWork);
  }

  async #loadHistory(): Promise<FolderHistory> {
    this.#history ??= new (await import("./folder-history.ts")).FolderHistory(
      this.#layout,
      this.#ledger,
      this.#detached,
    );
    return this.#history;
  }
}
