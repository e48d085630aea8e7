import type { Redaction } from "../../core/store/store.ts";
import { chunksOf } from "./database/chunks.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { LineageTables } from "./tables/lineage.ts";

export type Ancestor = LineageTables["lineage"];

/** Names one commit or one text. A restored hub gives out its versions again, and its clock may be anywhere. */
export function newMark(): string {
  return Buffer.from(crypto.getRandomValues(new Uint8Array(9))).toString("base64url");
}

/** Which texts each document of a record descends from, in this history or in one that a restore cut off. */
export class SqlLineage {
  readonly #database: TeamDatabase;
  readonly #id: string;

  constructor(database: TeamDatabase, id: string) {
    this.#database = database;
    this.#id = id;
  }

  /** Marks the texts that these documents have at this version. */
  extend(paths: string[], version: number): Promise<void> {
    return this.#insert(paths.map((path) => ({ mark: newMark(), path, version, ordinal: 0, text: null })));
  }

  /** Notes that the document at this version has taken in a text with this past, oldest first. */
  absorb(path: string, version: number, past: string[], text: string | undefined): Promise<void> {
    const rows = past.map((mark, index) => {
      const ordinal = index - past.length;
      return { mark, path, version, ordinal, text: ordinal === -1 ? (text ?? null) : null };
    });
    return this.#insert(rows);
  }

  /** Those of these marks that are known here, the last one first. */
  async known(past: string[]): Promise<Ancestor[]> {
    const rows = new Map<string, Ancestor>();
    const all = this.#database.selectFrom("lineage").selectAll().where("record_id", "=", this.#id);
    for (const some of chunksOf(past))
      for (const row of await all.where("mark", "in", some).execute()) rows.set(row.mark, row);
    return past.flatMap((mark) => rows.get(mark) ?? []).reverse();
  }

  async redact(redaction: Redaction): Promise<void> {
    const rows = this.#database.selectFrom("lineage").where("record_id", "=", this.#id);
    const update = this.#database.updateTable("lineage").where("record_id", "=", this.#id);
    for (const { path } of await rows.select("path").distinct().execute()) {
      const clean = redaction.path(path);
      if (clean !== path) await update.set({ path: clean }).where("path", "=", path).execute();
    }
    for (const { mark, text } of await rows.select(["mark", "text"]).where("text", "is not", null).execute()) {
      const clean = redaction.text(text ?? "");
      if (clean !== text) await update.set({ text: clean }).where("mark", "=", mark).execute();
    }
  }

  async #insert(rows: Omit<Ancestor, "record_id">[]): Promise<void> {
    for (const some of chunksOf(rows.map((row) => ({ ...row, record_id: this.#id })))) {
      const insert = this.#database.insertInto("lineage").values(some);
      await insert.onConflict((conflict) => conflict.doNothing()).execute();
    }
  }
}
