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
