import type { DocumentChange } from "../../../core/store/store.ts";

export interface RecordTables {
  records: {
    id: string;
    version: number;
    /** Counts changes to documents. Cursors hold it. */
    sequence: number;
    /** Counts history's entries, refusals included. */
    position: number;
    /** Changes when history is rewritten or restored, which voids the cursors given out. */
    epoch: string;
  };
  /** A removed document stays, without text, so that `changesSince` can name it. */
  documents: {
    record_id: string;
    path: string;
    folder: string;
    sequence: number;
    hash: string | null;
    chain_size: number;
    text: string | null;
  };
  entries: {
    record_id: string;
    position: number;
    version: number;
    time: string;
    /** Tells it from an entry in the same place of another history. Null in those from before `lineage`. */
    mark: string | null;
    receipt_id: string | null;
    /** A `Note` as JSON. */
    note: string;
  };
  revisions: {
    record_id: string;
    position: number;
    /** Its place among the changes of its entry. */
    ordinal: number;
    version: number;
    path: string;
    kind: DocumentChange["kind"];
    /** A `LoggedChange` as JSON. */
    change: string;
  };
  /** Where each member's `diff_since_last_session` counts from. */
  visits: { member_id: string; record_id: string; version: number; previous: number | null; time: string };
}
