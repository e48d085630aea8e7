import { belongsTo, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export interface MindmapChangeTables {
  mindmap_changes: {
    map_id: string;
    /** The revision of the map that it made. */
    revision: number;
    author_id: string;
    time: string;
    /** What it did, as JSON. */
    steps: string;
    /** 1 for an undo. Undoing an undo is a redo, which has 0 again. */
    is_undo: number;
    /** The revision that took it back. */
    undone_by: number | null;
  };
}

export async function createMindmapChanges({ schema }: TeamDatabase): Promise<void> {
  await schema
    .createTable("mindmap_changes")
    .addColumn("map_id", "text", belongsTo("mindmaps.id"))
    .addColumn("revision", "integer", required)
    .addColumn("author_id", "text", required)
    .addColumn("time", "text", required)
    .addColumn("steps", "text", required)
    .addColumn("is_undo", "integer", required)
    .addColumn("undone_by", "integer")
    .addPrimaryKeyConstraint("mindmap_changes_key", ["map_id", "revision"])
    .execute();
}
