import { belongsTo, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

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
