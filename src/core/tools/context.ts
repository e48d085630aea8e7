import { hasCode, Refusal, reasonFor } from "../../lib/errors.ts";
import type { Checkout } from "../projects/checkout.ts";
import type { ProjectRecord } from "../projects/project-record.ts";
import type { Settings } from "../projects/settings.ts";
import type { Collection, Kind, Problem, Progress } from "../search/collection.ts";
import type { Cause, Draft, Receipt, Store } from "../store/store.ts";

/** A record beside the project's own. It is opened on first use, and need not exist until something is written to it. */
export interface CrossProjectRecord {
  /** What replies call it, such as `personal`, `shared` or a client's slug. */
  name: string;
  find(): Promise<ProjectRecord | undefined>;
  findOrCreate(): Promise<ProjectRecord>;
}

/** A hit of any kind, as a search across kinds lists it. */
export interface SearchResult {
  id: string;
  title: string | undefined;
  score: number;
  strength: string;
  /** How the reply's text shows it. */
  text: string;
}

/** What a purge changed on a hub beside the record. */
export interface PurgedHoldings {
  tasks: string[];
  mindmaps: string[];
  drive_files: string[];
  harnesses: string[];
  /** Of sprints, the audit log, replies kept for a retry and the like. */
  other_rows: number;
  /** Files of the drive that still hold the text. */
  not_purged: string[];
}

/** What waits for a person beside the record's proposals. `tasks` is null if the hub could not be asked. */
export interface WaitingOnHub {
  conflicts: { id: string; path: string }[];
  tasks: { id: string; title: string; column: string; human?: boolean }[] | null;
  harness_versions: { harness: string; version: string; author: string }[] | null;
}

/** One kind of document that a checkout keeps in files of its own, and shows together with the record's. */
export interface Overlay {
  /** The name of that kind. */
  kind: string;
  collection(progress?: Progress): Promise<unknown>;
  /** The text of one of the checkout's own documents, as of the last `collection`. */
  textOf(path: string): Promise<string | undefined>;
  /** Writes what was drafted for the checkout's files, and tells whether there was anything. */
  commit(draft: Draft): boolean;
}

/** What a way in knows about a call. */
export interface Call {
  project: { id: string; name: string };
  record: ProjectRecord;
  overlay?: Overlay;
  /** Refuses a commit to `record` that would change what is only a copy there. */
  checkDraft?(draft: Draft): void;
  /** The caller's own record, which nobody else may read. */
  personal: CrossProjectRecord;
  /** What holds for several projects, nearest first. The last holds for all. */
  shared: CrossProjectRecord[];
  /** The call named no project and came from none, so `record` is the personal one. See `Tool.worksAnywhere`. */
  isOutsideProjects?: boolean;
  /** The caller has no person to ask, as an agent member of a hub has not. */
  isUnattended?: boolean;
  /** Only on a hub. On their own machine a caller may do anything. */
  rights?: { isAdmin: boolean; governsShared: boolean };
  /** The record lies in a git checkout, so each branch has its own. */
  isInRepo?: boolean;
  /** What `init --in-repo` copied into the repository, and left under the home folder. */
  formerRecord?: CrossProjectRecord;
  checkout: Checkout | undefined;
  /** On a hub: the commit that is checked out where the call came from. */
  baseCommit?: string;
  /** Absent on a hub. `isServer` says that the process lives long enough to gain from watching files. */
  machine?: { cacheFolder: string; repos: string[]; isServer: boolean };
  /** On a hub, for a caller who may read the board: the tasks that are linked to a spec change. */
  tasksOfChange?(name: string): Promise<{ task_id: string; title: string; status: string }[]>;
  cause: Cause;
  loadSettings(): Promise<Settings>;
  /** The version that the caller's previous session ended at. */
  lastSessionVersion(): Promise<number | undefined>;
  /** Brings what derives from the record, such as AGENTS.md, up to date now instead of when the call ends. Not on a hub. */
  followCommits?(): Promise<void>;
  progress?: Progress;
  /** Only on a hub, for a caller who may read the board. */
  searchTasks?(query: string, limit: number): Promise<SearchResult[]>;
  /** Only in a replica. */
  waitingOnHub?(): Promise<WaitingOnHub>;
  /** Only on a hub. */
  purgeHoldings?(secret: string): Promise<PurgedHoldings>;
}

/** Everything that a tool's handler may touch, for the length of one call. */
export class ToolContext {
  readonly call: Call;
  /** Files that could have affected the reply and were not read in full. The reply names them. */
  readonly problems = new Map<string, Problem>();
  /** Anything else that the caller should know. The reply carries it. */
  readonly warnings: string[] = [];
  /** Set when the caller may send this write again. */
  retry: Omit<Receipt, "result"> | undefined;
  /** Set once `retry` has turned out to name a write that was made before. */
  isRepeat: true | undefined;
  /** The versions before and after this call's commits to the project's record, once it has made one. */
  committed: { from: number; to: number } | undefined;
  #settings: Promise<Settings> | undefined;

  constructor(call: Call) {
    this.call = call;
  }

  get store(): Store {
    return this.call.record.store;
  }

  get author(): string | undefined {
    return this.call.cause.origin.client;
  }

  /** YYYY-MM-DD, in UTC. */
  get today(): string {
    return this.call.cause.time.slice(0, 10);
  }

  /** Says a thing once, however many searches of this call meet it. */
  warn(warning: string): void {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  settings(): Promise<Settings> {
    this.#settings ??= this.call.loadSettings();
    return this.#settings;
  }

  /** Whether what would bind others, such as a decision or a convention, must wait as proposed for a person. */
  async needsApproval(): Promise<boolean> {
    return this.call.isUnattended || (await this.settings()).get("decisions.approval") === "queue";
  }

  /** The cross-project records that exist. */
  async crossProjectRecords(): Promise<ProjectRecord[]> {
    const found: ProjectRecord[] = [];
    for (const other of [this.call.personal, ...this.call.shared]) {
      const record = await other.find();
      if (record) found.push(record);
    }
    return found;
  }

  /**
   * `owner` names a cross-project record, so that a broken file of its is not looked for in the project.
   * Without `record`, it is the project's, with the checkout's overlay.
   */
  async collection<Item>(kind: Kind<Item>, record?: ProjectRecord, owner?: string): Promise<Collection<Item>> {
    const { overlay, progress } = this.call;
    const collection =
      !record && overlay?.kind === kind.name
        ? ((await overlay.collection(progress)) as Collection<Item>)
        : await (record ?? this.call.record).collection(kind, progress);
    for (const problem of collection.problems()) {
      const path = owner ? `${owner}/${problem.path}` : problem.path;
      this.problems.set(path, { ...problem, path });
    }
    return collection;
  }

  /** Reads and parses a document that the reply can do without. A broken one is named instead of failing the call. */
  async readIfAble<Parsed>(
    path: string,
    parse: (text: string) => Parsed,
    record?: ProjectRecord,
  ): Promise<Parsed | undefined> {
    try {
      const overlaid = record ? undefined : await this.call.overlay?.textOf(path);
      const text = overlaid ?? (await (record ?? this.call.record).store.read(path));
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      if (!hasCode(error, "unreadable")) throw error;
      this.problems.set(path, { path, reason: reasonFor(error, path) });
      return undefined;
    }
  }

  /** Reads made inside `work` stay true until its draft is committed. */
  async transact<Result extends object>(
    work: (draft: Draft) => Promise<Result>,
    record: ProjectRecord = this.call.record,
  ): Promise<Result> {
    const { store } = record;
    let from = 0;
    let writes = 0;
    let wroteOverlay = false;
    let overtaken: Iterable<string> = [];
    const result = await store.transact(this.call.cause, async (draft) => {
      const outcome = (await this.earlierResult<Result>(store)) ?? (await this.#runOnce(work, draft));
      if (record === this.call.record) this.call.checkDraft?.(draft);
      wroteOverlay = this.call.overlay?.commit(draft) ?? false;
      [from, writes, overtaken] = [await store.version(), draft.writes.size, draft.overtaken];
      return outcome;
    });
    for (const path of overtaken)
      this.warn(`${path} was saved by hand at the same moment, and stays so. History has what this call wrote to it.`);
    if ((writes > 0 || wroteOverlay) && record === this.call.record)
      this.committed = { from: this.committed?.from ?? from, to: from + Math.sign(writes) };
    return result;
  }

  async #runOnce<Result extends object>(work: (draft: Draft) => Promise<Result>, draft: Draft): Promise<Result> {
    const result = await work(draft);
    draft.receipt = this.retry && { ...this.retry, result };
    return result;
  }

  /** What this write returned when it was made in `store` before, under the same `retry`. */
  async earlierResult<Result>(store: Store): Promise<Result | undefined> {
    if (!this.retry) return undefined;
    for await (const { receipt } of store.history({ receiptId: this.retry.id })) {
      if (receipt?.payload === this.retry.payload) {
        this.isRepeat = true;
        return receipt.result as Result;
      }
      throw new Refusal("operation_id_reused", `The operation_id ${this.retry.id} was used for a different write.`, {
        guidance: "Send a new id with each new write.",
      });
    }
    return undefined;
  }
}
