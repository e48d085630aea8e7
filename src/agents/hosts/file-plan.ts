import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, relative } from "node:path";
import { hasCode, messageOf, PrecedentError, Refusal } from "../../lib/errors.ts";
import { sha256 } from "../../lib/hash.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { writeTextFile } from "../../lib/write-file.ts";
import { isInside } from "./inside.ts";
import type { ManagedEntry } from "./managed-entry.ts";
import { type Receipt, Receipts } from "./receipts.ts";

export interface FileChange {
  file: string;
  action: "create" | "update" | "delete";
  /** The names of the entries that change. */
  entries: string[];
  backup?: string;
}

/** A file that was left alone. It is `kept` when that was the right thing to do, and nothing needs mending. */
export interface Skipped {
  file: string;
  reason: string;
  kept: boolean;
}

interface PlannedFile {
  before: string | null;
  after: string | null;
  changed: Set<string>;
  receipt: Receipt;
  /** Whether the file is as we last wrote it. */
  untouched: boolean;
  backup?: string;
}

/** Changes to files, worked out in memory. Nothing is written before `apply`. */
export class FilePlan {
  readonly skipped: Skipped[] = [];
  readonly #receipts: Receipts;
  readonly #checkout: string | undefined;
  readonly #files = new Map<string, PlannedFile>();

  /** Links are followed in a person's own dotfiles, but never inside `checkout`, where a clone may have put them. */
  constructor(home: string, checkout?: string) {
    this.#receipts = new Receipts(home);
    this.#checkout = checkout;
  }

  /** The file as it will be. Fails if it cannot be read. */
  text(file: string): string {
    return this.#open(file).after ?? "";
  }

  /** What `read` finds in the file. One that cannot be read gives nothing, and is not reported. */
  peek<Found>(file: string, read: (text: string) => Found): Found | undefined {
    const { length } = this.skipped;
    const found = this.attempt(file, () => read(this.text(file)));
    this.skipped.length = length;
    return found;
  }

  /** Whether the entry is there in some form. */
  holds({ file, wholeFile, remove }: ManagedEntry): boolean {
    return this.peek(file, (text) => text !== "" && (wholeFile || remove(text) !== text)) ?? false;
  }

  /** Returns whether the entry will be in place. */
  add(entry: ManagedEntry, { backUp = true } = {}): boolean {
    const added = this.attempt(entry.file, () => {
      const planned = this.#open(entry.file);
      const text = entry.add(planned.after ?? "");
      if (text === (planned.after ?? (entry.wholeFile ? null : ""))) return true;
      this.#change(planned, entry, text);
      if (entry.wholeFile && backUp && planned.before && !planned.untouched)
        planned.backup = freeBackupName(entry.file);
      planned.receipt.entries = [...new Set([...planned.receipt.entries, idOf(entry)])];
      return true;
    });
    return added ?? false;
  }

  /** Whether it was this machine's setup that added the entry. */
  hasReceiptFor(entry: ManagedEntry): boolean {
    return this.#receipts.read(entry.file)?.entries.includes(idOf(entry)) ?? false;
  }

  remove(entry: ManagedEntry): void {
    if (entry.needsReceipt && !this.hasReceiptFor(entry)) return;
    this.attempt(entry.file, () => {
      const planned = this.#open(entry.file);
      const { receipt, after } = planned;
      const others = receipt.entries.filter((id) => id !== idOf(entry));
      if (receipt.entries.length === 1 && others.length === 0 && receipt.original !== undefined) {
        this.#change(planned, entry, receipt.original);
      } else if (after !== null) {
        const rest = entry.wholeFile && planned.untouched ? "" : entry.remove(after);
        if (rest !== after) this.#change(planned, entry, isBlank(rest) && !isLink(entry.file) ? null : rest);
        else if (entry.wholeFile) this.skip(entry.file, "It has been edited, so it stays.", true);
      }
      receipt.entries = others;
    });
  }

  /** Runs `work`. If the file stands in its way, the file is listed as skipped instead. */
  attempt<Result>(file: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof PrecedentError) this.skip(file, error.message, error instanceof Refusal);
      else if (error instanceof RangeError) this.skip(file, "It is nested too deeply.", false);
      else if (error instanceof Error && "syscall" in error) this.skip(file, `${messageOf(error)}.`, false);
      else throw error;
      return undefined;
    }
  }

  skip(file: string, reason: string, kept: boolean): void {
    if (!this.skipped.some((other) => other.file === file && other.reason === reason))
      this.skipped.push({ file, reason, kept });
  }

  get changes(): FileChange[] {
    return [...this.#files]
      .filter(([, { before, after }]) => before !== after)
      .map(([file, { before, after, changed, backup }]) => ({
        file,
        action: before === null ? "create" : after === null ? "delete" : "update",
        entries: [...changed],
        ...(backup && { backup }),
      }));
  }

  /** Each file is replaced whole or not at all. One that fails joins `skipped`, and the others go ahead. */
  apply(): void {
    for (const [file, planned] of this.#files) {
      if (!this.attempt(file, () => this.#write(file, planned))) planned.after = planned.before;
    }
    this.#removeEmptiedFolders();
  }

  /** Writes every file and then runs `finish`. If any of that fails, all files are put back as they were. */
  applyAllOrNone(finish: () => void): void {
    const undos: [file: string, undo: () => void][] = [];
    try {
      for (const [file, planned] of this.#files) {
        undos.unshift([file, this.#undoFor(file, planned)]);
        this.#write(file, planned);
      }
      finish();
    } catch (error) {
      for (const [file, undo] of undos) this.attempt(file, undo);
      throw error;
    }
    this.#removeEmptiedFolders();
  }

  #undoFor(file: string, { before, after }: PlannedFile): () => void {
    const receipt = this.#receipts.read(file);
    const mode = statSync(file, { throwIfNoEntry: false })?.mode;
    const newFolders = missingFoldersAbove(file);
    return () => {
      // What another program wrote meanwhile stays.
      if (before !== after && this.#read(file) === after) {
        if (before === null) rmSync(file);
        else writeTextFile(file, before);
      }
      if (mode !== undefined) chmodSync(file, mode);
      if (receipt) this.#receipts.write(receipt);
      else this.#receipts.discard(file);
      for (const folder of newFolders) removeIfEmpty(folder);
    };
  }

  #removeEmptiedFolders(): void {
    const deleted = [...this.#files.values()].filter(({ after }) => after === null);
    const folders = new Set(deleted.flatMap(({ receipt }) => receipt.folders));
    for (const folder of [...folders].sort().reverse()) removeIfEmpty(folder);
  }

  #open(file: string): PlannedFile {
    const known = this.#files.get(file);
    if (known) return known;
    const before = this.#read(file);
    const kept = this.#receipts.read(file);
    const untouched = before !== null && kept?.written === sha256(before);
    const receipt: Receipt =
      kept && before !== null
        ? { ...kept, original: untouched ? kept.original : undefined }
        : { file, entries: [], written: "", original: before, folders: kept?.folders ?? [] };
    const planned = { before, after: before, changed: new Set<string>(), receipt, untouched };
    this.#files.set(file, planned);
    return planned;
  }

  #read(file: string): string | null {
    const checkout = this.#checkout;
    if (checkout && isInside(checkout, file)) {
      const link = [file, ...foldersAbove(file)].find((path) => isInside(checkout, path) && isLink(path));
      if (link)
        throw new PrecedentError(
          "symbolic_link",
          `${relative(checkout, link)} is a symbolic link, which is never followed.`,
        );
    }
    return readTextFile(existsSync(file) ? realpathSync(file) : file, "It") ?? null;
  }

  #change(planned: PlannedFile, entry: ManagedEntry, text: string | null): void {
    // Replacing by rename would get past a read-only file's permissions.
    if (planned.before !== null) accessSync(entry.file, constants.W_OK);
    planned.after = text;
    planned.changed.add(entry.name);
  }

  #write(file: string, { before, after, receipt, backup }: PlannedFile): true {
    if (before !== after) {
      if (this.#read(file) !== before)
        throw new PrecedentError("changed", "Another program changed it meanwhile. Run this again.");
      if (backup) writeFileSync(backup, before ?? "", { flag: "wx" });
      if (after === null) rmSync(file);
      else {
        receipt.folders.push(...missingFoldersAbove(file));
        if (receipt.entries.length > 0) this.#receipts.write({ ...receipt, written: sha256(after) });
        writeTextFile(file, after);
        // Hosts and people go on to put tokens in these files.
        if (before === null && !isInside(this.#checkout, file)) chmodSync(file, 0o600);
      }
    }
    if (receipt.entries.length === 0) this.#receipts.discard(file);
    return true;
  }
}

const idOf = ({ name, key }: ManagedEntry) => (key ? `${name}: ${key}` : name);
// OpenCode adds `$schema` to a file that it reads, which is no setting.
const isBlank = (text: string) => /^(?:\{(?:"\$schema":"[^"]*",?)?\})?$/.test(text.replace(/\s/g, ""));
const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

export function missingFoldersAbove(path: string): string[] {
  return foldersAbove(path).filter((folder) => !existsSync(folder));
}

function freeBackupName(file: string): string {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? `${file}.bak` : `${file}.${copy}.bak`;
    if (!existsSync(name)) return name;
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (error) {
    if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT", "ENOTDIR")) throw error;
  }
}
