export interface LineageTables {
  /** A random mark for each text that a document descends from. Revisions from before this table have none. */
  lineage: {
    record_id: string;
    mark: string;
    path: string;
    version: number;
    /** Below 0 for a text from a lost history, oldest lowest. From 0 for the document's own text at this version. */
    ordinal: number;
    /** A text from a lost history, if a replica handed that very one back. */
    text: string | null;
  };
}
