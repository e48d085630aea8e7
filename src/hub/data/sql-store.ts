import { randomUUID } from "node:crypto";
import { deltaSize, encodeChange } from "../../core/store/history-log.ts";
import { checkPath, folderOf } from "../../core/store/paths.ts";
import {
  type Cause,
  type ChangedPaths,
  type DocumentChange,
  Draft,
  type HistoryEntry,
  type HistoryQuery,
  type Note,
  type Redaction,
  type Store,
} from "../../core/store/store.ts";
import { checkWritable } from "../../core/store/writable.ts";
import { chunksOf } from "./database/chunks.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { highestIssued, seriesOf } from "./issued.ts";
import { type Revision, SqlHistory } from "./sql-history.ts";
import { SqlLineage } from "./sql-lineage.ts";
import type { RecordTables } from "./tables/records.ts";

type Head = RecordTables["records"];

export interface Commit extends Note {
  version: number;
  changes: (DocumentChange & { before: string | undefined; after: string | undefined })[];
}

/** A record kept in the hub's database. Its row in `records` is its lock. */
export class SqlStore implements Store {
  readonly id: string;
  readonly lineage: SqlLineage;
  readonly #database: TeamDatabase;
  readonly #history: SqlHistory;
  readonly #onCommit: ((commit: Commit) => Promise<void>) | undefined;

  /** `onCommit` runs inside the transaction of each commit that changed a document. */
  constructor(database: TeamDatabase, id: string, onCommit?: (commit: Commit) => Promise<void>) {
    this.id = id;
    this.#database = database;
    this.#history = new SqlHistory(database, id);
    this.lineage = new SqlLineage(database, id);
    this.#onCommit = onCommit;
  }

  /** Every query sees the latest commit already. */
  async refresh(): Promise<void> {}

  async read(path: string): Promise<string | undefined> {
    checkPath(path);
    const [row] = await this.#database.prepared("document", [this.id, path], (id, wanted) =>
      this.#documents(id).select("text").where("path", "=", wanted),
    );
    return row?.text ?? undefined;
  }

  async list(folder?: string): Promise<string[]> {
    const all = this.#documents().select("path").where("hash", "is not", null);
    const rows = await (folder === undefined ? all : all.where("folder", "=", folder)).execute();
    // Sorted here, since the databases' collations differ.
    return rows.map(({ path }) => path).sort();
  }

  async listRemoved(folder: string): Promise<string[]> {
    const rows = await this.#removed().select("path").where("folder", "=", folder).execute();
    return rows.map(({ path }) => path).sort();
  }

  async changesSince(folder: string, cursor: string | undefined, limit: number): Promise<ChangedPaths> {
    const [head] = await this.#database.prepared("folder's head", [this.id, folder], (id, wanted) => {
      const inFolder = this.#documents(id)
        .select(({ fn }) => fn.max("documents.sequence").as("newest"))
        .where("folder", "=", wanted);
      return this.#database
        .selectFrom("records")
        .select(["epoch", inFolder.as("newest")])
        .where("id", "=", id);
    });
    const [epoch, newest] = [head?.epoch ?? "none", head?.newest ?? 0];
    const reset = !cursor?.startsWith(`${epoch} `);
    const after = reset ? 0 : Number(cursor?.split(" ")[1]);
    const unchanged = { paths: [], cursor: `${epoch} ${after}`, remaining: 0, reset };
    if (after >= newest) return unchanged;

    const past = (sequence: number) => this.#documents().where("folder", "=", folder).where("sequence", ">", sequence);
    const rows = await past(after).select(["path", "sequence"]).orderBy("sequence").limit(limit).execute();
    const last = rows.at(-1)?.sequence ?? after;
    const count = past(last).select(({ fn }) => fn.countAll<number>().as("total"));
    const remaining = rows.length < limit ? 0 : (await count.executeTakeFirstOrThrow()).total;
    return { paths: rows.map(({ path }) => path), cursor: `${epoch} ${last}`, remaining, reset };
  }

  transact<Result>(cause: Cause, work: (draft: Draft) => Promise<Result>): Promise<Result> {
    return this.#asWriter(async () => {
      const draft = new Draft();
      const result = await work(draft);
      await this.#commit({ ...cause, summary: draft.summary, receipt: draft.receipt }, draft.writes);
      return result;
    });
  }

  note(note: Note): Promise<number> {
    return this.#asWriter(async () => (await this.#enter(note, [])).version);
  }

  async version(): Promise<number> {
    return (await this.head())?.version ?? 0;
  }

  history(query: HistoryQuery = {}): AsyncIterable<HistoryEntry> {
    return this.#history.entries(query);
  }

  readAt(path: string, version: number): Promise<string | undefined> {
    return this.#history.readAt(path, version);
  }

  async rewriteHistory(redaction: Redaction): Promise<number> {
    const database = this.#database;
    const changed = await this.#asWriter(async () => {
      // What is left of a removed document is its path, which may hold the text too.
      for (const row of await this.#removed().selectAll().execute()) {
        const path = redaction.path(row.path);
        if (path === row.path) continue;
        await database.deleteFrom("documents").where("record_id", "=", this.id).where("path", "=", row.path).execute();
        const renamed = database.insertInto("documents").values({ ...row, path });
        await renamed.onConflict((conflict) => conflict.doNothing()).execute();
      }
      await database.updateTable("records").set({ epoch: randomUUID() }).where("id", "=", this.id).execute();
      await this.lineage.redact(redaction);
      return this.#history.rewrite(redaction);
    });
    await database.scrub(["documents", "entries", "revisions", "lineage"]);
    return changed;
  }

  highestIssued(kind: "D" | "Q"): Promise<number> {
    return highestIssued(this.#database, seriesOf(kind, this.id));
  }

  /** Nothing until the record is first written to. */
  async head(): Promise<Head | undefined> {
    const database = this.#database;
    const [head] = await database.prepared("head", [this.id], (id) =>
      database.selectFrom("records").selectAll().where("id", "=", id),
    );
    return head;
  }

  #documents(id: string = this.id) {
    return this.#database.selectFrom("documents").where("record_id", "=", id);
  }

  #removed() {
    return this.#documents().where("hash", "is", null);
  }

  #asWriter<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#database.atomically(async () => {
      await this.#database
        .insertInto("records")
        .values({ id: this.id, version: 0, sequence: 0, position: 0, epoch: randomUUID() })
        .onConflict((conflict) => conflict.column("id").doUpdateSet((row) => ({ version: row.ref("records.version") })))
        .execute();
      return work();
    });
  }

  async #commit(note: Note, writes: Draft["writes"]): Promise<void> {
    for (const [path, text] of writes) {
      checkPath(path);
      checkWritable(path, text);
    }
    const changes: (Commit["changes"][number] & Revision & { chainSize: number })[] = [];
    for (const some of chunksOf([...writes])) {
      const paths = some.map(([path]) => path);
      const rows = await this.#documents().select(["path", "text", "chain_size"]).where("path", "in", paths).execute();
      const current = new Map(rows.map((row) => [row.path, row]));
      for (const [path, after] of some) {
        const [before, chainSize] = [current.get(path)?.text ?? undefined, current.get(path)?.chain_size ?? 0];
        if (before === after) continue;
        const logged = encodeChange(path, after, before === undefined ? undefined : { text: before, chainSize });
        const kind = after === undefined ? "removed" : before === undefined ? "added" : "changed";
        const chain = logged.delta ? chainSize + deltaSize(logged.delta) : 0;
        changes.push({ path, kind, before, after, logged, chainSize: chain });
      }
    }
    if (changes.length === 0 && !note.receipt) return;

    const { version, sequence } = await this.#enter(note, changes);
    const documents = changes.map(({ path, after, logged, chainSize }, index) => ({
      record_id: this.id,
      path,
      folder: folderOf(path),
      sequence: sequence - changes.length + index + 1,
      hash: logged.hash ?? null,
      chain_size: chainSize,
      text: after ?? null,
    }));
    for (const some of chunksOf(documents)) await this.#putDocuments(some);
    await this.lineage.extend(
      changes.map(({ path }) => path),
      version,
    );
    if (changes.length > 0) await this.#onCommit?.({ ...note, version, changes });
  }

  async #putDocuments(documents: RecordTables["documents"][]): Promise<void> {
    await this.#database
      .insertInto("documents")
      .values(documents)
      .onConflict((conflict) =>
        conflict.columns(["record_id", "path"]).doUpdateSet(({ ref }) => ({
          sequence: ref("excluded.sequence"),
          hash: ref("excluded.hash"),
          chain_size: ref("excluded.chain_size"),
          text: ref("excluded.text"),
        })),
      )
      .execute();
  }

  async #enter(note: Note, revisions: Revision[]): Promise<Head> {
    const head = await this.#database
      .updateTable("records")
      .set((row) => ({
        version: row("version", "+", note.refused ? 0 : 1),
        position: row("position", "+", 1),
        sequence: row("sequence", "+", revisions.length),
      }))
      .where("id", "=", this.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    await this.#history.append(head, note, revisions);
    return head;
  }
}
