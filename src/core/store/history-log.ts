import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  truncateSync,
} from "node:fs";
import { dirname } from "node:path";
import { applyDelta, type Delta, deltaBetween } from "../../lib/delta.ts";
import { syncFolder, writeDurably } from "../../lib/durable.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import type { Note } from "./store.ts";

const FORMAT = 1;
const HEADER = `${JSON.stringify({ format: FORMAT })}\n`;
const NEWLINE = 10;

/** One version of a document: its text, a delta from the version before, or neither if it was removed. */
export interface LoggedChange {
  path: string;
  hash?: string;
  text?: string;
  delta?: Delta;
}

export interface LoggedEntry extends Note {
  version: number;
  changes: LoggedChange[];
}

export interface Span {
  position: number;
  length: number;
}

/** The version before a change, with the size of the deltas that already lead up to it. */
export interface Previous {
  text: string;
  chainSize: number;
}

/** Stores a delta until the deltas outweigh the text, which bounds both the log and the work to read a version. */
export function encodeChange(path: string, text: string | undefined, previous?: Previous): LoggedChange {
  if (text === undefined) return { path };
  const hash = shortHash(text);
  const delta = previous && deltaBetween(previous.text, text);
  return delta && previous.chainSize + deltaSize(delta) < text.length ? { path, hash, delta } : { path, hash, text };
}

export function decodeChange(
  { path, hash, text, delta }: LoggedChange,
  before: string | undefined,
): string | undefined {
  if (!delta) return text;
  const after = applyDelta(before ?? "", delta);
  if (shortHash(after) === hash) return after;
  throw new PrecedentError("history_damaged", `The history of ${path} has a damaged or missing entry.`, {
    guidance:
      "The current documents are not affected. Bring history/log.jsonl back from a backup to read this version.",
  });
}

export function deltaSize(delta: Delta): number {
  return JSON.stringify(delta).length;
}

/** The append-only file of everything that happened to a record, one JSON entry a line. */
export class HistoryLog {
  readonly #file: string;
  /** An import is one long entry, which would otherwise be parsed again for each of its documents. */
  #last: { key: string; entry: WeakRef<LoggedEntry> } | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  /** A commit has happened exactly when this has put its whole line on the disk. */
  append(entry: LoggedEntry): Span {
    const line = lineOf(entry);
    if (!statSync(this.#file, { throwIfNoEntry: false })?.size) this.replace([]);
    const position = statSync(this.#file).size;
    try {
      writeDurably(this.#file, line, "a");
    } catch (error) {
      truncateSync(this.#file, position);
      throw error;
    }
    return { position, length: Buffer.byteLength(line) };
  }

  replace(entries: Iterable<LoggedEntry>): void {
    const next = `${this.#file}.next`;
    mkdirSync(dirname(next), { recursive: true });
    writeDurably(next, HEADER + Array.from(entries, lineOf).join(""), "w");
    renameSync(next, this.#file);
    syncFolder(dirname(next));
  }

  at({ position, length }: Span): LoggedEntry {
    const descriptor = openSync(this.#file, "r");
    try {
      const { ino, size, ctimeMs } = fstatSync(descriptor);
      const key = [ino, size, ctimeMs, position].join();
      const known = this.#last?.key === key && this.#last.entry.deref();
      if (known) return known;
      const bytes = Buffer.allocUnsafe(length);
      readSync(descriptor, bytes, 0, length, position);
      const entry: LoggedEntry = JSON.parse(bytes.toString());
      this.#last = { key, entry: new WeakRef(entry) };
      return entry;
    } finally {
      closeSync(descriptor);
    }
  }

  /** Every line after the header, oldest first; a damaged one has no entry. `mend` cuts off an unfinished last line. */
  *lines({ mend }: { mend: boolean }): Generator<Span & { entry: LoggedEntry | undefined }> {
    if (!existsSync(this.#file)) return;
    const bytes = readFileSync(this.#file);
    for (let position = 0; position < bytes.length; ) {
      const end = bytes.indexOf(NEWLINE, position) + 1;
      if (end === 0) return mend ? truncateSync(this.#file, position) : undefined;
      const line = parseLine(bytes.toString("utf8", position, end));
      if (position === 0 && line?.format !== undefined) this.#checkFormat(line.format);
      else yield { position, length: end - position, entry: isEntry(line) ? line : undefined };
      position = end;
    }
  }

  #checkFormat(format: unknown): void {
    if (format === FORMAT) return;
    throw new PrecedentError(
      "newer_format",
      `${this.#file} has format ${format}; this version reads format ${FORMAT}.`,
      {
        guidance: "Upgrade Precedent to open this record.",
      },
    );
  }
}

function lineOf(entry: LoggedEntry): string {
  return `${JSON.stringify(entry)}\n`;
}

function parseLine(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isEntry(line: unknown): line is LoggedEntry {
  const entry = line as Partial<LoggedEntry> | undefined;
  return Number.isInteger(entry?.version) && typeof entry?.time === "string" && Array.isArray(entry.changes);
}
