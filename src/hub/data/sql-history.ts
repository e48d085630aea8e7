import { decodeChange, type LoggedChange, type LoggedEntry } from "../../core/store/history-log.ts";
import { redactEntries } from "../../core/store/redact-history.ts";
import type { DocumentChange, HistoryEntry, HistoryQuery, Note, Redaction } from "../../core/store/store.ts";
import { chunksOf } from "./database/chunks.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { newMark } from "./sql-lineage.ts";

export interface Revision {
  kind: DocumentChange["kind"];
  logged: LoggedChange;
}

const ENTRIES_PER_READ = 100;

/** The history of one record in the hub's database, encoded as in a folder's log. A writer holds the record's lock. */
export class SqlHistory {
  readonly #database: TeamDatabase;
  readonly #id: string;

  constructor(database: TeamDatabase, id: string) {
    this.#database = database;
    this.#id = id;
  }

  async append(
    { position, version }: { position: number; version: number },
    note: Note,
    revisions: Revision[],
  ): Promise<void> {
    const place = { record_id: this.#id, position, version };
    const entry = {
      ...place,
      time: note.time,
      mark: newMark(),
      receipt_id: note.receipt?.id,
      note: JSON.stringify(note),
    };
    await this.#database.insertInto("entries").values(entry).execute();
    const rows = revisions.map(({ kind, logged }, ordinal) => {
      return { ...place, ordinal, path: logged.path, kind, change: JSON.stringify(logged) };
    });
    for (const some of chunksOf(rows)) await this.#database.insertInto("revisions").values(some).execute();
  }

  async *entries({ after = -1, until, path, receiptId }: HistoryQuery): AsyncIterable<HistoryEntry> {
    let query = this.#entries().select(["position", "version", "note"]).orderBy("position", "desc");
    if (until !== undefined) query = query.where("time", "<=", until);
    if (receiptId !== undefined) query = query.where("receipt_id", "=", receiptId);
    if (path !== undefined)
      query = query.where("position", "in", this.#revisions().select("revisions.position").where("path", "=", path));

    // Reads grow from a few entries, since most callers want only the newest.
    for (let below = Number.MAX_SAFE_INTEGER, count = 4; ; count = Math.min(count * 4, ENTRIES_PER_READ)) {
      const rows = (await query.where("position", "<", below).limit(count).execute()).filter(
        ({ version }) => version > after,
      );
      const changes = new Map(rows.map(({ position }): [number, DocumentChange[]] => [position, []]));
      if (changes.size === 0) return;
      const wanted = path === undefined ? this.#revisions() : this.#revisions().where("path", "=", path);
      const ofRows = wanted.select(["position", "path", "kind"]).where("position", "in", [...changes.keys()]);
      for (const { position, ...change } of await ofRows.orderBy("position").orderBy("ordinal").execute())
        changes.get(position)?.push(change);
      for (const { position, version, note } of rows) {
        yield { version, ...JSON.parse(note), changes: changes.get(position) };
        below = position;
      }
      if (rows.length < count) return;
    }
  }

  async readAt(path: string, version: number): Promise<string | undefined> {
    const newestFirst = this.#revisions()
      .select("change")
      .where("path", "=", path)
      .where("version", "<=", version)
      .orderBy("position", "desc");
    for (let count = 1; ; count *= 8) {
      const chain = (await newestFirst.limit(count).execute()).map(({ change }): LoggedChange => JSON.parse(change));
      const whole = chain.findIndex(({ delta }) => !delta);
      if (whole < 0 && chain.length === count) continue;
      return chain
        .slice(0, whole < 0 ? undefined : whole + 1)
        .reduceRight<string | undefined>((text, change) => decodeChange(change, text), undefined);
    }
  }

  async rewrite(redaction: Redaction): Promise<number> {
    const rows = await this.#entries().select(["position", "version", "note"]).orderBy("position").execute();
    const log = new Map<number, LoggedEntry>(
      rows.map(({ position, version, note }) => [position, { ...JSON.parse(note), version, changes: [] }]),
    );
    const revisions = this.#revisions().select(["position", "change"]).orderBy("position").orderBy("ordinal");
    for (const { position, change } of await revisions.execute()) log.get(position)?.changes.push(JSON.parse(change));
    const { entries, changed } = redactEntries([...log.values()], redaction);
    if (changed === 0) return 0;

    for (const table of ["entries", "revisions"] as const)
      await this.#database.deleteFrom(table).where("record_id", "=", this.#id).execute();
    const existing = new Set<string>();
    const revisionOf = (logged: LoggedChange): Revision => {
      const existed = existing.delete(logged.path);
      if (logged.hash) existing.add(logged.path);
      return { logged, kind: logged.hash ? (existed ? "changed" : "added") : "removed" };
    };
    for (const [index, { version, changes, ...note }] of entries.entries())
      await this.append({ position: index + 1, version }, note, changes.map(revisionOf));
    return changed;
  }

  #entries() {
    return this.#database.selectFrom("entries").where("entries.record_id", "=", this.#id);
  }

  #revisions() {
    return this.#database.selectFrom("revisions").where("revisions.record_id", "=", this.#id);
  }
}
