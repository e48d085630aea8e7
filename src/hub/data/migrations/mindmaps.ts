import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export interface MindmapTables {
  mindmaps: {
    id: string;
    project_id: string;
    /** The root's text. */
    name: string;
    name_key: string;
    /** Counts changes. */
    revision: number;
    /** How many nodes it has, and the highest id that it has given out. */
    size: number;
    last_node: number;
    author_id: string;
    updated_at: string;
    deleted_at: string | null;
  };
  mindmap_nodes: {
    map_id: string;
    id: number;
    /** Null for the root. */
    parent: number | null;
    /** Orders siblings. */
    position: number;
    text: string;
    note: string;
    /** As JSON. */
    links: string;
    /** The map's revision when this row last changed. */
    revision: number;
    /** 0, or the id of the node whose removal took this one along. */
    removed_with: number;
  };
}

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
