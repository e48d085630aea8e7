import { belongsTo, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";
import { writeSetting } from "../hub-settings.ts";

/** The setting whose value seals the fingerprints that replicas keep. */
export const PURGE_KEY = "purge key";

export async function createLineage(database: TeamDatabase): Promise<void> {
  const { schema } = database;
  await schema.alterTable("entries").addColumn("mark", "text").execute();
  await schema
    .createTable("lineage")
    .addColumn("record_id", "text", belongsTo("records.id"))
    .addColumn("mark", "text", required)
    .addColumn("path", "text", required)
    .addColumn("version", "bigint", required)
    .addColumn("ordinal", "integer", required)
    .addColumn("text", "text")
    .addPrimaryKeyConstraint("lineage_key", ["record_id", "mark"])
    .execute();
  await schema.createIndex("lineage_by_path").on("lineage").columns(["record_id", "path", "version"]).execute();
  await writeSetting(database, PURGE_KEY, crypto.randomUUID());
}
