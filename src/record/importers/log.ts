import type { Adr } from "../logs/read/read-adr.ts";
import { findSuccessors } from "../logs/read/successors.ts";
import { firstCommitDates } from "./git-dates.ts";
import { markOf } from "./provenance.ts";

export interface LogEntry extends Adr {
  /** A hash of its source text. */
  mark: string;
}

/** The decisions of one folder, in their own order. */
export interface Log {
  id: string;
  entries: LogEntry[];
  successors: Map<LogEntry, LogEntry>;
  /** The day on which an entry's file was first committed, if git knows it. */
  firstCommitted(entry: LogEntry): string | undefined;
}

export function logOf(root: string, entries: LogEntry[]): Log {
  let dates: Map<string, string> | undefined;
  return {
    id: markOf(root),
    entries,
    successors: findSuccessors(entries),
    firstCommitted({ span }) {
      dates ??= firstCommitDates(root);
      return dates.get(span.file);
    },
  };
}
