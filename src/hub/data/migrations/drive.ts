import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

/** What a version of a file holds. A folder has none of it, and a size of 0. */
interface ContentColumns {
  version: number;
  blob_id: string | null;
  size: number;
  /** SHA-256, in hex. */
  hash: string | null;
  is_text: number;
  author_id: string;
  updated_at: string;
}

export interface DriveTables {
  /** Its stamp is new after each change, which tells every process that its index is behind. */
  drives: { project_id: string; stamp: string };
  /** Files and folders. A file's row repeats its newest version. */
  drive_entries: ContentColumns & {
    id: string;
    project_id: string;
    kind: "file" | "folder";
    path: string;
    /** The path, and that of its folder, as they are compared. */
    path_key: string;
    folder_key: string;
    /** Empty, or the id of the entry whose deletion took this one to the trash. */
    trashed_with: string;
    trashed_at: string | null;
  };
  drive_versions: ContentColumns & { entry_id: string };
  /** Bytes that never change. One that no version names is an upload under way, or what is left of one. */
  drive_blobs: { id: string; project_id: string; created_at: string };
  drive_chunks: { blob_id: string; position: number; bytes: Uint8Array };
}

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
