import { ProjectRecord } from "../../core/projects/project-record.ts";
import { Collection, type Kind } from "../../core/search/collection.ts";
import { SearchIndex } from "../../core/search/search-index.ts";
import { Database } from "../../lib/sqlite.ts";
import { Turns } from "../../lib/turns.ts";
import type { CopiedLogs } from "./copied-logs.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { SqlStore } from "./sql-store.ts";

// A batch is written to the index without a pause, and other requests wait for that.
const BATCH_SIZE = 200;

/**
 * A record in the hub's database, with this process's index of it. The index is a temporary SQLite file that has no
 * name, so nothing of it outlasts the process. It is closed when the last call that uses the record lets go of it.
 */
export class HubRecord extends ProjectRecord {
  declare readonly store: SqlStore;
  readonly #index: Database;
  readonly #turns = new Turns();
  #copiedLogs: CopiedLogs | undefined;

  constructor(store: SqlStore) {
    const index = new Database("");
    index.exec("PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON; PRAGMA cache_size = -512");
    index.exec(`${Collection.SCHEMA};${SearchIndex.SCHEMA}`);
    super(store, index);
    this.#index = index;
  }

  /** Calls take turns to catch up, so that many arriving together index a change once. */
  override collection<Item>(kind: Kind<Item>): Promise<Collection<Item>> {
    return this.#turns.run(() => super.collection(kind, undefined, BATCH_SIZE));
  }

  /** The followed logs of the project whose record this is. They are dropped with its index. */
  async copiedLogs(database: TeamDatabase, projectId: string): Promise<CopiedLogs> {
    const { CopiedLogs } = await import("./copied-logs.ts");
    this.#copiedLogs ??= new CopiedLogs(database, projectId, this.store);
    return this.#copiedLogs;
  }

  override highestIssued(kind: "D" | "Q"): Promise<number> {
    return this.store.highestIssued(kind);
  }

  discardIndex(): void {
    const tables = this.#index.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
    this.#index.write(() => this.#index.exec(tables.map(({ name }) => `DELETE FROM "${name}";`).join("")));
    this.forgetCollections();
    this.#copiedLogs = undefined;
  }
}
