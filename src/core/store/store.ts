/** Who asked for a change, and through which door. */
export interface Origin {
  transport: "cli" | "stdio-mcp" | "hosted-mcp" | "hub-api" | "files";
  /** A person's name, or the name that an MCP client gives for itself. */
  client?: string;
  clientVersion?: string;
  /** On a hub, where names can change and repeat. */
  memberId?: string;
}

export interface Cause {
  operation: string;
  origin: Origin;
  /** ISO 8601, UTC. */
  time: string;
}

/** The outcome of a write, kept so that a retry with the same id gets it again. */
export interface Receipt {
  id: string;
  payload: string;
  result: object;
}

/** What history says about an entry besides its documents. */
export interface Note extends Cause {
  summary: string;
  receipt?: Receipt;
  /** The code of the refusal, when the write was turned down. */
  refused?: string;
  /** An event from the journal of a record that was taken over, as it was written. It is no version of its own. */
  event?: object;
}

export interface DocumentChange {
  path: string;
  kind: "added" | "changed" | "removed";
}

export interface HistoryEntry extends Note {
  /** Counts commits and snapshots. A refusal carries the version that it left standing. */
  version: number;
  changes: DocumentChange[];
}

export interface HistoryQuery {
  /** Only entries with a higher version. */
  after?: number;
  /** Only entries at or before this time. */
  until?: string;
  /** Only entries that changed this document, each with that change alone. An import may have thousands. */
  path?: string;
  receiptId?: string;
}

export interface ChangedPaths {
  paths: string[];
  cursor: string;
  /** How many more lie past the limit. */
  remaining: number;
  /** The given cursor means nothing here: forget what was derived and start from these paths. */
  reset: boolean;
}

/** The writes of one commit. Reads do not see them until the commit is done. */
export class Draft {
  /** New text by path; `undefined` removes the document. */
  readonly writes = new Map<string, string | undefined>();
  /** The text that a write started from, where the writer would rather leave it out than replace a newer one. */
  readonly expected = new Map<string, string | undefined>();
  /** Filled by the commit: files that were saved by hand while it ran, and stay as they were saved. */
  readonly overtaken = new Set<string>();
  summary = "";
  receipt: Receipt | undefined;

  write(path: string, text: string): void {
    this.writes.set(path, text);
  }

  remove(path: string): void {
    this.writes.set(path, undefined);
  }
}

/**
 * A record's documents, by path, with their history. A `folder` is a path's first segment, or `""` for the
 * documents at the top.
 */
export interface Store {
  /** Takes in what others changed in these folders, or in all. `list`, `changesSince` and `history` rely on it. */
  refresh(folders?: string[]): Promise<void>;
  /** Fails with `unreadable` if the document exists but is not text. */
  read(path: string): Promise<string | undefined>;
  list(folder?: string): Promise<string[]>;
  /** The documents that history has seen removed, and that have not come back. */
  listRemoved(folder: string): Promise<string[]>;
  /** Paths added, changed or removed since `cursor`, oldest first. */
  changesSince(folder: string, cursor: string | undefined, limit: number): Promise<ChangedPaths>;
  /** Runs `work` with no other writer, then commits its draft whole. If `work` fails nothing is written. */
  transact<Result>(cause: Cause, work: (draft: Draft) => Promise<Result>): Promise<Result>;
  /** Adds an entry that changes no document, a snapshot or a refusal, and returns its version. */
  note(note: Note): Promise<number>;
  version(): Promise<number>;
  /** Newest first, read as far as the caller goes. */
  history(query?: HistoryQuery): AsyncIterable<HistoryEntry>;
  readAt(path: string, version: number): Promise<string | undefined>;
  /** Passes every past text, path and note through these, and returns how many entries changed. */
  rewriteHistory(redaction: Redaction): Promise<number>;
}

export interface Redaction {
  text(text: string): string;
  path(path: string): string;
}
