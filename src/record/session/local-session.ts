import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { findAgentsConfig } from "../../core/projects/find-agents-config.ts";
import type { Home } from "../../core/projects/home.ts";
import type { LocalRecord } from "../../core/projects/local-record.ts";
import { type Located, requireFolder, resolveProject } from "../../core/projects/resolve.ts";
import type { SessionMark } from "../../core/projects/session-mark.ts";
import { Settings } from "../../core/projects/settings.ts";
import type { Progress } from "../../core/search/collection.ts";
import type { Cause, Origin } from "../../core/store/store.ts";
import { type Call, ToolContext } from "../../core/tools/context.ts";
import type { HubClientContext } from "../../core/tools/hub-client-tool.ts";
import { failureReply, type Reply, successReply } from "../../core/tools/reply.ts";
import type { ToolOutput } from "../../core/tools/run-tool.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { hasCode, messageOf, PrecedentError, UsageError } from "../../lib/errors.ts";
import { isCorrupt, isUnwritable } from "../../lib/sqlite.ts";
import { type CallRecords, OpenRecords, PERSONAL, PRIVATE_FOLDER } from "./open-records.ts";

export interface SessionOptions {
  home: Home;
  cwd: string;
  /** Asked only when something is written. */
  origin(): Origin;
  /** An MCP server: it watches the record, and its visit is what `diff_since_last_session` counts from. */
  isServer?: boolean;
  /** Fails at once where it would have to write, index or wait for a lock. */
  readOnly?: boolean;
  /** Fails for a tool that this way in may not use on this project. */
  admit?(tool: Tool, located: Located): Promise<void>;
  /** Hears of each use of a linked project. */
  onLinked?(located: Located): void;
  progress?: Progress;
  /** The hub that the command line names for a hub's tools. */
  server?: string;
  /** Only the command line has one. */
  askPerson?: HubClientContext["askPerson"];
}

/** The arguments by which any call may name its project. */
export interface Place {
  project?: unknown;
  project_id?: unknown;
  cwd?: unknown;
}

/** Whoever waits for a call. One that they cancel before its turn is not made. */
export interface Waiter {
  progress?: Progress;
  signal?: AbortSignal;
}

type HubWrite = () => Promise<Reply>;

/** Asked once the project is open. It may give a write to make on the hub, in place of running the tool here. */
export type Divert = (
  context: ToolContext,
  located: Located,
  input: Record<string, unknown>,
) => Promise<HubWrite | undefined>;

interface CallOptions extends Waiter {
  /** Lets the same write be recognized later. */
  key?: string;
  divert?: Divert;
}

export type ProjectWork<Result> = (context: ToolContext, located: Located) => Promise<Result>;

/** One process's use of the projects on this machine. */
export class LocalSession {
  readonly home: Home;
  readonly cwd: string;
  /** The linked projects that were written to without the hub being asked, by id. */
  readonly unpushed = new Map<string, Located>();
  readonly options: SessionOptions;
  readonly #records: OpenRecords;
  readonly #marks = new Map<string, SessionMark>();
  #lastCall: Promise<unknown> = Promise.resolve();
  #lastHubWrite: Promise<unknown> = Promise.resolve();

  constructor(options: SessionOptions) {
    this.home = options.home;
    this.cwd = options.cwd;
    this.options = options;
    this.#records = new OpenRecords(options.home);
  }

  causeOf(operation: string): Cause {
    const { origin } = this.options;
    const now = Date.now();
    return {
      operation,
      // Writing out a first date loads the time zones, which a hook that only reads need not wait for.
      get time() {
        return new Date(now).toISOString();
      },
      get origin() {
        return origin();
      },
    };
  }

  /** Runs a tool on a record of this machine. Never fails: a failure is a reply too. */
  async callHere(
    name: string,
    tool: Tool,
    input: Record<string, unknown>,
    { progress, signal, key, divert }: CallOptions = {},
  ): Promise<Reply> {
    let used: ToolContext | undefined;
    try {
      const { runTool } = await import("../../core/tools/run-tool.ts");
      const work = async (context: ToolContext, located: Located): Promise<ToolOutput | HubWrite> => {
        signal?.throwIfAborted();
        used = context;
        context.call.progress ??= progress;
        await this.options.admit?.(tool, located);
        if (key) context.retry = { id: key, payload: name };
        // Before it is sent anywhere, since only this machine knows where the checkout lies.
        const given =
          located.checkout && tool.effect !== "read" && (input.files_affected || input.files_added || input.annotations)
            ? (await import("../triggers/relative-paths.ts")).withRelativePaths(input, located.checkout)
            : input;
        return (await divert?.(context, located, given)) ?? runTool(tool, given, context);
      };
      const done = await this.inProject(name, input, work, tool.worksAnywhere);
      if (typeof done !== "function") return successReply(done.result, done.text, used);
      // These take turns among themselves, so that other calls need not wait for the network.
      const reply = this.#lastHubWrite.then(() => {
        signal?.throwIfAborted();
        return done();
      });
      this.#lastHubWrite = reply.catch(() => {});
      return await reply;
    } catch (error) {
      return failureReply(error, used);
    }
  }

  /**
   * Runs `work` on the project that `place` leads to or, with `anywhere`, on the personal record if it leads to none.
   * Calls take turns, in the order they came, and must not nest.
   */
  inProject<Result>(operation: string, place: Place, work: ProjectWork<Result>, anywhere = false): Promise<Result> {
    const result = this.#lastCall.then(async () =>
      this.#attemptAnyhow(operation, await this.locate(place, anywhere), work),
    );
    this.#lastCall = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    await this.#lastCall;
    await this.#lastHubWrite;
    await this.#lastCall;
    this.#records.closeAll();
    if (this.options.isServer) for (const mark of this.#marks.values()) mark.save();
  }

  async locate(place: Place, anywhere = false): Promise<Located> {
    const cwd = resolve(this.cwd, textOf(place, "cwd") ?? "");
    try {
      const wanted = textOf(place, "project") ?? textOf(place, "project_id");
      const from = requireFolder(cwd);
      return resolveProject(this.home, from, wanted, await findAgentsConfig(this.home, from));
    } catch (error) {
      if (!anywhere || !hasCode(error, "no_project") || !existsSync(cwd)) throw error;
      const folder = this.home.crossProjectFolder(PERSONAL);
      mkdirSync(folder, PRIVATE_FOLDER);
      return { project: { id: PERSONAL, name: PERSONAL, folder, repos: [] }, checkout: undefined };
    }
  }

  /** In a sandbox or on a full disk nothing can be written, not even an index, and reading still has to work. */
  async #attemptAnyhow<Result>(operation: string, located: Located, work: ProjectWork<Result>): Promise<Result> {
    try {
      return await this.#attempt(operation, located, work, { mayRetry: true });
    } catch (cause) {
      if (!isUnwritable(cause) || this.options.readOnly) throw cause;
      this.#records.closeAll();
      return await this.#attempt(operation, located, work, { detached: true }).catch((error) => {
        throw hasCode(error, "must_write") ? cause : error;
      });
    }
  }

  async #attempt<Result>(
    operation: string,
    located: Located,
    work: ProjectWork<Result>,
    { mayRetry, detached }: { mayRetry?: boolean; detached?: boolean },
  ): Promise<Result> {
    const { isServer: watch, readOnly } = this.options;
    const records = await this.#records.forCall(located, { watch, readOnly, detached });
    const { record, opened } = records;
    let mark: SessionMark | undefined;
    let followed: ToolContext["committed"];
    const followCommits = async (): Promise<void> => {
      if (!context.committed || context.committed === followed) return;
      followed = context.committed;
      const { afterCommit } = await import("./after-commit.ts");
      await afterCommit({ ...followed, context, located, mark, unpushed: this.unpushed });
    };
    const context = new ToolContext({ ...this.#callOf(operation, located, records), followCommits });
    try {
      // With no folder named, this only finishes a commit that a crash cut short.
      await record.store.refresh([]);
      if (this.options.isServer) mark = await this.#markOf(located, record);
      if (located.project.link) this.options.onLinked?.(located);
      const result = await work(context, located);
      await followCommits();
      return result;
    } catch (error) {
      if (context.committed && isUnwritable(error)) {
        throw new PrecedentError("unwritable", `The write is saved, but what follows it failed: ${messageOf(error)}.`);
      }
      if (located.unattached && !readOnly && hasCode(error, "must_write")) throw located.unattached;
      if (!isCorrupt(error)) throw error;
      records.overlay?.close({ discardIndex: true });
      for (const each of opened.values()) each.discardIndex();
      if (!mayRetry || context.committed) throw error;
      return await this.#attempt(operation, located, work, { detached });
    } finally {
      for (const [id, { isDiscarded }] of opened) if (isDiscarded) this.#records.close(id);
    }
  }

  #callOf(operation: string, located: Located, records: CallRecords): Call {
    const { record, overlay, personal, shared, formerRecord } = records;
    const { id, name, link, isInRepo, repos } = located.project;
    return {
      project: { id, name },
      record,
      overlay,
      personal,
      shared,
      formerRecord,
      isUnattended: link?.isAgent,
      isOutsideProjects: id === PERSONAL,
      isInRepo,
      checkout: located.checkout,
      machine: { cacheFolder: this.home.indexFolder(id), repos, isServer: this.options.isServer ?? false },
      cause: this.causeOf(operation),
      progress: this.options.progress,
      loadSettings: () => Settings.load(this.home, record.store),
      waitingOnHub:
        link &&
        (async () => (await import("./waiting-on-hub.ts")).waitingOnHub(this.home, link.server, id, record.store)),
      lastSessionVersion: async () => {
        const mark = await this.#markOf(located, record);
        mark.moveTo(await record.store.version());
        return mark.previous;
      },
    };
  }

  async #markOf(located: Located, { store }: LocalRecord): Promise<SessionMark> {
    const key = `${located.project.id} ${located.checkout?.root}`;
    const known = this.#marks.get(key);
    if (known) return known;
    const mark = new (await import("../../core/projects/session-mark.ts")).SessionMark(this.home, located);
    await store.refresh();
    mark.moveTo(await store.version());
    if (this.options.isServer) mark.save();
    this.#marks.set(key, mark);
    return mark;
  }
}

function textOf(place: Place, key: keyof Place): string | undefined {
  const value = place[key] ?? undefined;
  if (value !== undefined && typeof value !== "string") throw new UsageError(`${key} must be of type string.`);
  return value || undefined;
}
