import { purgesOf } from "../../record/history/fingerprint.ts";
import { type Answer, type Cursor, type Feed, MAX_PAST, type Purge } from "../../record/replicas/protocol.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { SqlStore } from "../data/sql-store.ts";
import { sealOf } from "./seals.ts";

/** What replicas need to know of one record's past. */
export class RecordFeed {
  readonly store: SqlStore;
  readonly #database: TeamDatabase;

  constructor(database: TeamDatabase, store: SqlStore) {
    this.#database = database;
    this.store = store;
  }

  async epoch(): Promise<string> {
    return (await this.store.head())?.epoch ?? "";
  }

  /** False after a purge, and after a restore by any means, even a copied database file that kept the epoch. */
  async continues({ record, epoch, position, mark }: Cursor): Promise<boolean> {
    if (record !== this.store.id) return false;
    return position === 0 || (epoch === (await this.epoch()) && mark === (await this.#markAt(position)));
  }

  /** What changed after the cursor or, without one, everything. Nothing if the cursor is void. */
  async since(cursor: Cursor | undefined): Promise<Feed | undefined> {
    const { epoch = "", position = 0, version = 0 } = (await this.store.head()) ?? {};
    const time = new Date().toISOString();
    const isKnown = cursor && cursor.position > 0;
    const documents = cursor?.position === position ? [] : await this.#documentsAfter(cursor);
    const next = { record: this.store.id, epoch, position, version, mark: await this.#markAt(position), time };
    // Checked last, since a purge renumbers positions and may have come between.
    if (cursor && !(await this.continues(cursor))) return undefined;
    const purges = isKnown || position === 0 ? [] : await this.purges();
    return { cursor: cursor?.position === position ? cursor : next, documents, whole: !cursor, purges };
  }

  async divergence(): Promise<NonNullable<Answer["diverged"]>> {
    const epoch = await this.epoch();
    const rows = await this.#documents().select(["path", "hash"]).execute();
    const hashes = rows.flatMap(({ path, hash }): [string, string][] => (hash ? [[path, hash]] : []));
    return { epoch, hashes, purges: await this.purges() };
  }

  /** The newest version that a replica with this void cursor had seen, of those that were written without marks. */
  async lastUnmarked({ version, mark, time }: Cursor): Promise<number> {
    const seen = this.#entries().select("version").where("mark", "is", null).where("version", "<=", version);
    // A cursor from before marks has a time in place of one, and nothing better to go by.
    const shared = mark.includes(":") ? seen.where("time", "<=", time) : seen;
    return (await shared.orderBy("position", "desc").limit(1).executeTakeFirst())?.version ?? 0;
  }

  /** The last version that gave the document this text. */
  async lastHad(path: string, hash: string): Promise<number | undefined> {
    const start = JSON.stringify({ path, hash }).slice(0, -1);
    const { sql } = this.#database;
    const revisions = this.#revisions().select("version").where("path", "=", path).orderBy("position", "desc");
    const same = revisions.where(sql<string>`substr(change, 1, ${sql.lit([...start].length)})`, "=", start);
    return (await same.limit(1).executeTakeFirst())?.version;
  }

  /** Other documents in the folder whose names differ from this one only in letter case. */
  async namesakes(path: string, folder: string): Promise<string[]> {
    const { sql } = this.#database;
    const live = this.#documents().select("path").where("folder", "=", folder).where("hash", "is not", null);
    const rows = await live.where(sql<boolean>`lower(path) = lower(${path})`).execute();
    return rows.map((row) => row.path).filter((other) => other !== path);
  }

  async purges(): Promise<Purge[]> {
    const purges: Purge[] = [];
    const record = this.store.id;
    for (const fingerprint of await purgesOf(this.store))
      purges.push({ ...fingerprint, record, seal: await sealOf(this.#database, record, fingerprint) });
    return purges;
  }

  async #documentsAfter(cursor: Cursor | undefined): Promise<Feed["documents"]> {
    // In the same statement as the text, so that no commit comes between the two.
    const marks = this.#database.sql<string | null>`(
      select string_agg(mark, ' ' order by version, ordinal) from lineage
      where record_id = documents.record_id and path = documents.path and version > ${cursor?.version ?? 0})`;
    const all = this.#documents().select(["path", "text", marks.as("marks")]);
    const changed = this.#revisions()
      .select("revisions.path")
      .where("position", ">", cursor?.position ?? 0);
    const wanted = cursor ? all.where("path", "in", changed) : all.where("hash", "is not", null);
    return (await wanted.execute()).map(({ path, text, marks }) => {
      return { path, text: text ?? undefined, past: marks?.split(" ").slice(-MAX_PAST) };
    });
  }

  async #markAt(position: number): Promise<string> {
    const entry = await this.#entries().select(["mark", "time"]).where("position", "=", position).executeTakeFirst();
    return entry?.mark ?? entry?.time ?? "";
  }

  #documents() {
    return this.#database.selectFrom("documents").where("documents.record_id", "=", this.store.id);
  }

  #entries() {
    return this.#database.selectFrom("entries").where("record_id", "=", this.store.id);
  }

  #revisions() {
    return this.#database.selectFrom("revisions").where("revisions.record_id", "=", this.store.id);
  }
}
