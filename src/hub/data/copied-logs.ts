import { setImmediate as nextTurn } from "node:timers/promises";
import { Collection } from "../../core/search/collection.ts";
import { SearchIndex } from "../../core/search/search-index.ts";
import { shortHash } from "../../lib/hash.ts";
import { Database } from "../../lib/sqlite.ts";
import { normalized } from "../../lib/text-file.ts";
import { Turns } from "../../lib/turns.ts";
import { DECISIONS_FOLDER } from "../../record/decisions/decision.ts";
import type { DecisionSummary, Decisions } from "../../record/decisions/decisions.ts";
import type { DecisionText } from "../../record/decisions/form.ts";
import { entriesOf } from "../../record/logs/follow/entries.ts";
import { adrTextOf, type Entry } from "../../record/logs/follow/entry.ts";
import { ENTRIES, EntryTable } from "../../record/logs/follow/entry-table.ts";
import { jobsFor, type Reading, readSource } from "../../record/logs/follow/readings.ts";
import type { GitCopy } from "../../record/replicas/git-copy/protocol.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { SqlStore } from "./sql-store.ts";

const BATCH_SIZE = 200;
const EVERY_CHANGE = 1_000_000;

/** A project's followed logs as the hub has copied them, read by the code that reads a checkout's, so ids agree. */
export class CopiedLogs {
  readonly #database: TeamDatabase;
  readonly #projectId: string;
  readonly #store: SqlStore;
  readonly #table: EntryTable;
  readonly #decisions: Decisions;
  readonly #turns = new Turns();
  /** The record's own decisions, by path. */
  readonly #own = new Map<string, Reading>();
  /** By a hash of all that each was read from. */
  #readings = new Map<string, Reading>();
  #arrivals = new Map<string, number>();
  #stamp: string | undefined;
  #cursor: string | undefined;

  constructor(database: TeamDatabase, projectId: string, store: SqlStore) {
    const index = new Database("");
    index.exec("PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON; PRAGMA cache_size = -512");
    index.exec([EntryTable.SCHEMA, Collection.SCHEMA, SearchIndex.SCHEMA].join(";"));
    this.#database = database;
    this.#projectId = projectId;
    this.#store = store;
    this.#table = new EntryTable(index);
    this.#decisions = new Collection(
      ENTRIES,
      this.#table.asSource(() => this.#catchUp()),
      index,
    );
  }

  async collection(): Promise<Decisions> {
    await this.#turns.run(() => this.#decisions.refresh(undefined, BATCH_SIZE));
    return this.#decisions;
  }

  /** Nothing for a path that was no ADR's when `collection` was last called. */
  async read({ path, files }: Pick<DecisionSummary, "path" | "files">): Promise<DecisionText | undefined> {
    const entry: Partial<Entry> = JSON.parse(this.#table.entry(path) ?? "{}");
    if (!entry.adr) return undefined;
    const row = await this.#files().select("text").where("path", "=", entry.adr.span.file).executeTakeFirst();
    return adrTextOf(entry as Required<Entry>, normalized(row?.text ?? ""), files);
  }

  async #catchUp(): Promise<void> {
    const copies = this.#database.selectFrom("git_copies").select(["copy", "stamp"]);
    const { copy, stamp } = await copies.where("project_id", "=", this.#projectId).executeTakeFirstOrThrow();
    const { paths, cursor, reset } = await this.#store.changesSince(DECISIONS_FOLDER, this.#cursor, EVERY_CHANGE);
    if (stamp === this.#stamp && cursor === this.#cursor) return;

    const { logs }: GitCopy = JSON.parse(copy);
    if (stamp !== this.#stamp) await this.#readLogs(logs);
    if (reset) this.#own.clear();
    for (const path of paths) {
      const text = await this.#store.read(path);
      if (text === undefined) this.#own.delete(path);
      else
        this.#own.set(
          path,
          readSource({ source: { kind: "own", path }, setting: "" }, () => text),
        );
    }
    const entries = entriesOf([...this.#readings.values(), ...this.#own.values()], logs, () => this.#arrivals);
    this.#table.replaceEntries(stamp, entries);
    [this.#stamp, this.#cursor] = [stamp, cursor];
  }

  async #readLogs(logs: GitCopy["logs"]): Promise<void> {
    const files = await this.#files().select(["kind", "path", "text", "arrival"]).execute();
    const texts = new Map(files.map(({ path, text }) => [path, text]));
    const readings = new Map<string, Reading>();
    for (const job of jobsFor(files, logs)) {
      const key = shortHash(JSON.stringify([job.source.path, job.source.text, job.sidecar?.text, job.setting]));
      const known = this.#readings.get(key);
      readings.set(key, known ?? readSource(job, ({ path }) => texts.get(path)));
      // Other requests are answered meanwhile.
      if (!known) await nextTurn();
    }
    this.#readings = readings;
    this.#arrivals = new Map(files.map(({ path, arrival }) => [path, arrival]));
  }

  #files() {
    return this.#database.selectFrom("copied_files").where("project_id", "=", this.#projectId);
  }
}
