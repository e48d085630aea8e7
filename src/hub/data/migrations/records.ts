import type { DocumentChange } from "../../../core/store/store.ts";
import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export interface RecordTables {
  records: {
    id: string;
    version: number;
    /** Counts changes to documents. Cursors hold it. */
    sequence: number;
    /** Counts history's entries, refusals included. */
    position: number;
    /** Changes when history is rewritten or restored, which voids the cursors given out. */
    epoch: string;
  };
  /** A removed document stays, without text, so that `changesSince` can name it. */
  documents: {
    record_id: string;
    path: string;
    folder: string;
    sequence: number;
    hash: string | null;
    chain_size: number;
    text: string | null;
  };
  entries: {
    record_id: string;
    position: number;
    version: number;
    time: string;
    /** Tells it from an entry in the same place of another history. Null in those from before `lineage`. */
    mark: string | null;
    receipt_id: string | null;
    /** A `Note` as JSON. */
    note: string;
  };
  revisions: {
    record_id: string;
    position: number;
    /** Its place among the changes of its entry. */
    ordinal: number;
    version: number;
    path: string;
    kind: DocumentChange["kind"];
    /** A `LoggedChange` as JSON. */
    change: string;
  };
  /** Where each member's `diff_since_last_session` counts from. */
  visits: { member_id: string; record_id: string; version: number; previous: number | null; time: string };
}

export async function createRecords({ schema }: TeamDatabase): Promise<void> {
  const statements = [
    schema
      .createTable("records")
      .addColumn("id", "text", key)
      .addColumn("version", "bigint", required)
      .addColumn("sequence", "bigint", required)
      .addColumn("position", "bigint", required)
      .addColumn("epoch", "text", required),
    schema
      .createTable("documents")
      .addColumn("record_id", "text", belongsTo("records.id"))
      .addColumn("path", "text", required)
      .addColumn("folder", "text", required)
      .addColumn("sequence", "bigint", required)
      .addColumn("hash", "text")
      .addColumn("chain_size", "integer", required)
      .addColumn("text", "text")
      .addPrimaryKeyConstraint("documents_key", ["record_id", "path"]),
    schema.createIndex("documents_in_order").on("documents").columns(["record_id", "folder", "sequence"]),
    schema
      .createTable("entries")
      .addColumn("record_id", "text", belongsTo("records.id"))
      .addColumn("position", "bigint", required)
      .addColumn("version", "bigint", required)
      .addColumn("time", "text", required)
      .addColumn("receipt_id", "text")
      .addColumn("note", "text", required)
      .addPrimaryKeyConstraint("entries_key", ["record_id", "position"]),
    schema.createIndex("entries_by_receipt").on("entries").columns(["record_id", "receipt_id", "position"]),
    schema
      .createTable("revisions")
      .addColumn("record_id", "text", belongsTo("records.id"))
      .addColumn("position", "bigint", required)
      .addColumn("ordinal", "integer", required)
      .addColumn("version", "bigint", required)
      .addColumn("path", "text", required)
      .addColumn("kind", "text", required)
      .addColumn("change", "text", required)
      .addPrimaryKeyConstraint("revisions_key", ["record_id", "position", "ordinal"]),
    schema.createIndex("revisions_by_path").on("revisions").columns(["record_id", "path", "position"]),
    schema
      .createTable("visits")
      .addColumn("member_id", "text", belongsTo("members.id"))
      .addColumn("record_id", "text", required)
      .addColumn("version", "bigint", required)
      .addColumn("previous", "bigint")
      .addColumn("time", "text", required)
      .addPrimaryKeyConstraint("visits_key", ["member_id", "record_id"]),
  ];
  for (const statement of statements) await statement.execute();
}
