import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createDrive({ schema }: TeamDatabase): Promise<void> {
  const withContent = (table: string) =>
    schema
      .createTable(table)
      .addColumn("version", "integer", required)
      .addColumn("blob_id", "text")
      .addColumn("size", "bigint", required)
      .addColumn("hash", "text")
      .addColumn("is_text", "integer", required)
      .addColumn("author_id", "text", required)
      .addColumn("updated_at", "text", required);
  const statements = [
    schema
      .createTable("drives")
      .addColumn("project_id", "text", belongsTo("projects.id"))
      .addColumn("stamp", "text", required)
      .addPrimaryKeyConstraint("drives_key", ["project_id"]),
    withContent("drive_entries")
      .addColumn("id", "text", key)
      .addColumn("project_id", "text", belongsTo("projects.id"))
      .addColumn("kind", "text", required)
      .addColumn("path", "text", required)
      .addColumn("path_key", "text", required)
      .addColumn("folder_key", "text", required)
      .addColumn("trashed_with", "text", required)
      .addColumn("trashed_at", "text")
      .addUniqueConstraint("drive_entries_by_path", ["project_id", "trashed_with", "path_key"]),
    schema.createIndex("drive_entries_by_folder").on("drive_entries").columns(["project_id", "folder_key"]),
    withContent("drive_versions")
      .addColumn("entry_id", "text", belongsTo("drive_entries.id"))
      .addPrimaryKeyConstraint("drive_versions_key", ["entry_id", "version"]),
    schema.createIndex("drive_versions_by_blob").on("drive_versions").column("blob_id"),
    schema
      .createTable("drive_blobs")
      .addColumn("id", "text", key)
      .addColumn("project_id", "text", belongsTo("projects.id"))
      .addColumn("created_at", "text", required),
    schema
      .createTable("drive_chunks")
      .addColumn("blob_id", "text", belongsTo("drive_blobs.id"))
      .addColumn("position", "integer", required)
      .addColumn("bytes", "bytea", required)
      .addPrimaryKeyConstraint("drive_chunks_key", ["blob_id", "position"]),
  ];
  for (const statement of statements) await statement.execute();
}
