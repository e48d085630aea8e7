import { randomUUID } from "node:crypto";
import { hasCode, messageOf, PrecedentError } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { statIfThere } from "../../lib/stat.ts";
import type { FolderLayout } from "./folder-layout.ts";
import {
  decodeChange,
  deltaSize,
  encodeChange,
  HistoryLog,
  type LoggedChange,
  type LoggedEntry,
  type Span,
} from "./history-log.ts";
import type { Ledger } from "./ledger.ts";
import { redactLog } from "./redact-history.ts";
import { Staging } from "./staging.ts";
import type { DocumentChange, Draft, HistoryEntry, HistoryQuery, Note, Redaction } from "./store.ts";
import { stampToKeep, UNSETTLED } from "./sweep.ts";
import { checkWritable } from "./writable.ts";

const FILES_PER_ENTRY = 500;

/**
 * Keeps a folder, its history log and its ledger in agreement. The caller holds the lock for every write. A command
 * that finds nothing changed never loads this module.
 */
export class FolderHistory {
  readonly #layout: FolderLayout;
  readonly #ledger: Ledger;
  readonly #log: HistoryLog;
  readonly #staging: Staging;
  readonly #detached: boolean;

  /** `detached` is for a reader without the lock: `recover` and `takeIn` then change the ledger alone. */
  constructor(layout: FolderLayout, ledger: Ledger, detached: boolean) {
    this.#detached = detached;
    this.#layout = layout;
    this.#ledger = ledger;
    this.#log = new HistoryLog(layout.logFile);
    this.#staging = new Staging(layout.root, layout.stagingFolder);
  }

  /** After a crash, a restored backup or a deleted index: finishes the last commit and derives the ledger again. */
  recover(): void {
    if (this.#ledger.head().logStamp === this.#layout.logStamp()) return;
    this.#ledger.write(() => {
      this.#ledger.clear();
      let last: { entry: LoggedEntry; span: Span } | undefined;
      for (const { entry, ...span } of this.#log.lines({ mend: !this.#detached })) {
        if (!entry) continue;
        if (last) this.#enter(last.entry, last.span);
        last = { entry, span };
      }
      if (!this.#detached) {
        // A file edited by hand since the crash stays as it is; history holds what the commit meant to write.
        if (last) this.#staging.apply(last.entry, ({ path }) => this.#isAsRecorded(path, this.#tryRead(path).text));
        this.#staging.clear();
      }
      if (last) this.#enter(last.entry, last.span);
      this.#ledger.setHead({
        epoch: randomUUID(),
        logStamp: this.#layout.logStamp(),
        version: last?.entry.version ?? 0,
      });
    });
  }

  /** Looks at these files, and enters in history those that someone else changed. Those in `gone` count as removed. */
  takeIn(paths: string[], gone?: Set<string>): void {
    for (let start = 0; start < paths.length; start += FILES_PER_ENTRY) {
      const files = paths.slice(start, start + FILES_PER_ENTRY).map((path) => {
        if (gone?.has(path)) return { path, stamp: 0, text: undefined, unreadable: false };
        return { path, stamp: stampToKeep(this.#layout.root, path) ?? 0, ...this.#tryRead(path) };
      });
      const edited = files.filter(({ path, text, unreadable }) => !unreadable && !this.#isAsRecorded(path, text));
      const changes = edited.map(({ path, text }) => encodeChange(path, text));
      this.#ledger.write(() => {
        if (this.#detached) for (const { path, hash = null } of changes) this.#ledger.setFile(path, { hash });
        else if (changes.length > 0) this.#append(this.#entryOf(this.#outsideEdit(changes), changes));
        for (const { path, stamp, unreadable } of files)
          this.#ledger.setFile(path, { stamp, unreadable: Number(unreadable) });
      });
    }
  }

  /** Until it settles, the caller lets nothing else write: its version is taken before it waits for the disk. */
  async commit(note: Note, { writes, expected, overtaken }: Draft): Promise<void> {
    const current = new Map<string, string | undefined>();
    for (const path of writes.keys()) {
      const text = this.#layout.read(path);
      if (expected.has(path) && expected.get(path) !== text) overtaken.add(path);
      else current.set(path, text);
    }
    this.takeIn([...current].filter(([path, text]) => !this.#isAsRecorded(path, text)).map(([path]) => path));
    const changes = [...current].flatMap(([path, before]) => {
      const text = writes.get(path);
      checkWritable(path, text);
      if (before === text) return [];
      const { chainSize } = this.#ledger.file(path);
      // A file that was saved twice just now has entered history with its later text.
      const isBase = before !== undefined && this.#isAsRecorded(path, before);
      return encodeChange(path, text, isBase ? { text: before, chainSize } : undefined);
    });
    if (changes.length === 0 && !note.receipt) return;

    const entry = this.#entryOf(note, changes);
    this.#staging.clear();
    await this.#staging.stage(entry, writes);
    const span = this.#log.append(entry);
    try {
      // Staging and the log wait for the disk, which is long enough for an editor to save.
      this.#staging.apply(entry, ({ path }) => {
        const { text, unreadable } = this.#tryRead(path);
        if (unreadable || text !== current.get(path)) overtaken.add(path);
        return !overtaken.has(path);
      });
    } catch (cause) {
      // As on Windows, which does not replace a file that another program has open.
      throw new PrecedentError("not_in_place", `The write is saved, but not yet in its files: ${messageOf(cause)}.`, {
        guidance: "Do not send it again. The next call puts it in place, once nothing holds those files.",
        cause,
      });
    }
    if (overtaken.size > 0) this.#staging.clear();
    try {
      this.#ledger.write(() => this.#advance(entry, span));
    } catch {
      // The commit stands. The ledger now lags behind the log, so the next call derives it again.
    }
  }

  note(note: Note): number {
    const entry = this.#entryOf(note, []);
    this.#ledger.write(() => this.#append(entry));
    return entry.version;
  }

  *entries(query: HistoryQuery): Generator<HistoryEntry> {
    for (const row of this.#ledger.entries(query)) {
      const entry = this.#log.at(row);
      const paths = query.path === undefined ? entry.changes.map(({ path }) => path) : [query.path];
      yield { ...entry, changes: this.#ledger.changesAt(row.position, paths) };
    }
  }

  readAt(path: string, version: number): string | undefined {
    const chain: LoggedChange[] = [];
    for (const row of this.#ledger.entries({ path })) {
      if (row.version > version) continue;
      const change = this.#log.at(row).changes.find((logged) => logged.path === path);
      if (change) chain.push(change);
      if (!change?.delta) break;
    }
    return chain.reduceRight<string | undefined>((text, change) => decodeChange(change, text), undefined);
  }

  rewrite(redaction: Redaction): number {
    this.#staging.clear();
    const changed = redactLog(this.#log, redaction);
    this.recover();
    return changed;
  }

  #entryOf(note: Note, changes: LoggedChange[]): LoggedEntry {
    return { version: this.#ledger.head().version + (note.refused ? 0 : 1), ...note, changes };
  }

  /** Dated when the files were saved, which may be long before anything looked. */
  #outsideEdit(changes: LoggedChange[]): Note {
    const savedAt = changes.map(({ path }) => statIfThere(`${this.#layout.root}/${path}`)?.ctimeMs ?? Date.now());
    const summary = changes.length === 1 ? (changes[0]?.path ?? "") : `${changes.length} files`;
    return {
      operation: "edit",
      origin: { transport: "files" },
      time: new Date(Math.max(...savedAt)).toISOString(),
      summary,
    };
  }

  #append(entry: LoggedEntry): void {
    this.#advance(entry, this.#log.append(entry));
  }

  #advance(entry: LoggedEntry, span: Span): void {
    this.#enter(entry, span);
    this.#ledger.setHead({ ...this.#ledger.head(), logStamp: this.#layout.logStamp(), version: entry.version });
  }

  #enter({ version, time, receipt, changes }: LoggedEntry, span: Span): void {
    const kinds = changes.map(({ path, hash = null, delta }): DocumentChange => {
      const before = this.#ledger.file(path);
      const chainSize = delta ? before.chainSize + deltaSize(delta) : 0;
      this.#ledger.setFile(path, { hash, chainSize, stamp: hash ? UNSETTLED : 0, unreadable: 0 });
      if (!hash) return { path, kind: "removed" };
      return { path, kind: before.hash ? "changed" : "added" };
    });
    this.#ledger.addEntry({ ...span, version, time, receiptId: receipt?.id ?? null }, kinds);
  }

  #isAsRecorded(path: string, text: string | undefined): boolean {
    return (text === undefined ? null : shortHash(text)) === this.#ledger.file(path).hash;
  }

  #tryRead(path: string): { text?: string; unreadable: boolean } {
    try {
      return { text: this.#layout.read(path), unreadable: false };
    } catch (error) {
      if (hasCode(error, "unreadable", "invalid_path")) return { unreadable: true };
      throw error;
    }
  }
}
