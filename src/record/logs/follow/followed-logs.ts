import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Home } from "../../../core/projects/home.ts";
import { IndexFile, type RecordUse } from "../../../core/projects/index-file.ts";
import { VERSION } from "../../../core/projects/installation.ts";
import { Collection, type Progress } from "../../../core/search/collection.ts";
import { SEARCH_FORMAT, SearchIndex } from "../../../core/search/search-index.ts";
import { mustWrite } from "../../../core/store/folder-store.ts";
import type { Draft } from "../../../core/store/store.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { shortHash } from "../../../lib/hash.ts";
import { normalized, readTextFile } from "../../../lib/text-file.ts";
import type { Decisions } from "../../decisions/decisions.ts";
import type { DecisionForm, LogOverlay } from "../../decisions/form.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import type { PendingFiles } from "../write/pending-files.ts";
import type { Entry } from "./entry.ts";
import { ENTRIES, EntryTable } from "./entry-table.ts";
import { type FollowedPlace, SourceFiles } from "./source-files.ts";

/** Raise it when a table changes, or what the ADR reader makes of a file. Each release reads the files again anyway. */
const FORMAT = 3;
const SCHEMA = [EntryTable.SCHEMA, Collection.SCHEMA, SearchIndex.SCHEMA].join(";");

interface Opened {
  index: IndexFile;
  table: EntryTable;
  decisions: Decisions;
}

/** The decisions of one checkout that follows logs: its ADRs, and those of the project's own record beside them. */
export class FollowedLogs implements LogOverlay {
  readonly kind = DECISIONS.name;
  readonly place: FollowedPlace;
  readonly #use: RecordUse;
  readonly #folder: string;
  readonly #lockFile: string;
  readonly #files: SourceFiles;
  readonly #pending = new WeakMap<Draft, PendingFiles>();
  #opened: Opened | undefined;
  #progress: Progress | undefined;

  constructor(home: Home, projectId: string, place: FollowedPlace, use: RecordUse) {
    this.place = place;
    this.#use = use;
    this.#folder = join(home.indexFolder(projectId), "logs", shortHash(place.root));
    this.#lockFile = home.lockFile(`${projectId}-logs`);
    this.#files = new SourceFiles(place, use.watch);
  }

  async collection(progress?: Progress): Promise<Decisions> {
    const { decisions } = await this.#open();
    this.#progress = progress;
    await decisions.refresh(progress);
    return decisions;
  }

  /** As it was when `collection` was last called. */
  async table(): Promise<EntryTable> {
    return (await this.#open()).table;
  }

  async textOf(path: string): Promise<string | undefined> {
    const entry: Partial<Entry> = JSON.parse(this.#opened?.table.entry(path) ?? "{}");
    const { file, start, end } = entry.adr?.span ?? {};
    return file && normalized(readTextFile(join(this.place.root, file), file) ?? "").slice(start, end);
  }

  async form(context: ToolContext): Promise<DecisionForm> {
    const [{ LogForm }, { PendingFiles }] = await Promise.all([
      import("../write/log-form.ts"),
      import("../write/pending-files.ts"),
    ]);
    return new LogForm(context, this.place, await this.table(), (draft) => {
      const files = this.#pending.get(draft) ?? new PendingFiles(this.place.root);
      this.#pending.set(draft, files);
      return files;
    });
  }

  commit(draft: Draft): boolean {
    return this.#pending.get(draft)?.write() ?? false;
  }

  /** Whether this should be closed and opened again. */
  hasLostIndex(): boolean {
    return this.#opened?.index.isLost() ?? false;
  }

  close({ discardIndex = false } = {}): void {
    this.#files.close();
    this.#opened?.index.database.close();
    this.#opened = undefined;
    if (discardIndex) rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async #open(): Promise<Opened> {
    if (this.#opened) return this.#opened;
    const file = join(this.#folder, `v${FORMAT}.${SEARCH_FORMAT}.${VERSION}`, "index.db");
    const isNew = !existsSync(file);
    const index = await IndexFile.open({ file, lockFile: this.#lockFile, schema: SCHEMA, format: FORMAT }, this.#use);
    if (isNew && index.path) this.#tidy();
    const table = new EntryTable(index.database);
    const source = table.asSource(() => this.#catchUp(table));
    this.#opened = { index, table, decisions: new Collection(ENTRIES, source, index.database) };
    return this.#opened;
  }

  async #catchUp(table: EntryTable): Promise<void> {
    const state = `${await this.#files.digest()} ${JSON.stringify(this.place.logs)}`;
    if (state === table.state()) return;
    if (this.#use.readOnly) throw mustWrite();
    (await import("./catch-up.ts")).catchUp(this.place, this.#files.list(), table, state, this.#progress);
  }

  /** Worktrees come and go, so each new one clears away the indexes of those that have gone. */
  #tidy(): void {
    const all = dirname(this.#folder);
    writeFileSync(join(this.#folder, "checkout"), this.place.root);
    for (const name of readdirSync(all)) {
      const root = readTextFile(join(all, name, "checkout"));
      if (root && !existsSync(root)) rmSync(join(all, name), { recursive: true, force: true });
    }
  }
}
