import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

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
