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
