import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createMindmaps({ schema }: TeamDatabase): Promise<void> {
  const statements = [
    schema
      .createTable("mindmaps")
      .addColumn("id", "text", key)
      .addColumn("project_id", "text", belongsTo("projects.id"))
      .addColumn("name", "text", required)
      .addColumn("name_key", "text", required)
      .addColumn("revision", "integer", required)
      .addColumn("size", "integer", required)
      .addColumn("last_node", "integer", required)
      .addColumn("author_id", "text", required)
      .addColumn("updated_at", "text", required)
      .addColumn("deleted_at", "text"),
    schema.createIndex("mindmaps_by_project").on("mindmaps").column("project_id"),
    schema
      .createTable("mindmap_nodes")
      .addColumn("map_id", "text", belongsTo("mindmaps.id"))
      .addColumn("id", "integer", required)
      .addColumn("parent", "integer")
      .addColumn("position", "double precision", required)
      .addColumn("text", "text", required)
      .addColumn("note", "text", required)
      .addColumn("links", "text", required)
      .addColumn("revision", "integer", required)
      .addColumn("removed_with", "integer", required)
      .addPrimaryKeyConstraint("mindmap_nodes_key", ["map_id", "id"]),
    schema.createIndex("mindmap_nodes_by_parent").on("mindmap_nodes").columns(["map_id", "parent", "position"]),
    schema.createIndex("mindmap_nodes_by_revision").on("mindmap_nodes").columns(["map_id", "revision"]),
  ];
  for (const statement of statements) await statement.execute();
}
