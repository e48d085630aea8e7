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
