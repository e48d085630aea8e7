import { randomUUID } from "node:crypto";
import type { Home } from "../../core/projects/home.ts";
import { HubClient, HubOffline } from "../../core/projects/hub-client.ts";
import type { Link, Project } from "../../core/projects/registry.ts";
import type { Located } from "../../core/projects/resolve.ts";
import type { Cause, Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { oneLine } from "../../lib/text.ts";
import { updateAgentsFiles } from "../context/agents-file.ts";
import { STATE_HISTORY_PATH } from "../context/state.ts";
import { isOverlong, writeStateHistory } from "../context/state-history.ts";
import type { Fingerprint } from "../history/fingerprint.ts";
import type { Purged } from "../history/purged-text.ts";
import { bodyOf, post, QUICK_FAILURE_MS, refusalOf } from "./hub-calls.ts";
import { aloneSyncing, register } from "./link.ts";
import { changesOf, type Edit, isOpen, localEdits } from "./local-edits.ts";
import {
  ANSWER,
  type Answer,
  type Call,
  MAX_REQUEST_BYTES,
  PULL,
  type PushedChange,
  type PushResult,
  type Refused,
  SHARED_SCOPES,
  type SyncRequest,
} from "./protocol.ts";
import { followPurges, newPurges, rememberPurges } from "./purges.ts";
import { ReplicaState } from "./replica-state.ts";
import { screenChanges } from "./screening.ts";
import { updateSharedRecord } from "./shared-records.ts";
import { finishIntent, takeIn } from "./take-in.ts";

const MAX_ROUNDS = 20;
const PAUSE_AFTER_HANG_MS = 30_000;
const WHOLE_RECORD_TIMEOUT_MS = 300_000;
const SLOWEST_BYTES_PER_MS = 100;
const NOTHING: PushResult = { moves: [], refused: [], notices: [] };

/** What a replica needs of the process that it runs in. */
export interface Host {
  home: Home;
  inProject<Result>(operation: string, place: object, work: (context: ToolContext) => Promise<Result>): Promise<Result>;
}

export interface RequestLimits {
  /** For a request of the usual size. */
  timeoutMs: number;
  signal?: AbortSignal;
}

/**
 * A linked project's folder, while this process alone may sync it. It holds the record's own lock only between
 * requests, so no read ever waits for the network. Of a record in a repository, only what the hub shares is synced.
 */
export class Replica {
  readonly state: ReplicaState;
  /** The changes that stay on this machine until they are mended, by path. */
  readonly held = new Map<string, Refused>();
  readonly counts = { pushed: 0, pulled: 0 };
  /** What following the hub's purges took out here. */
  readonly purged: Purged[] = [];
  /** The hub's reply to `call`. It may be there even if that failed afterwards. */
  reply: Answer["reply"];
  readonly #host: Host;
  readonly #located: Located;
  readonly #client: HubClient;
  readonly #limits: RequestLimits;
  /** A sync may take several rounds, and write one file in each. */
  readonly #pulled = new Set<string>();
  #link: Link;
  #hasStaleFiles = false;

  static open<Result>(
    host: Host,
    located: Located,
    limits: RequestLimits,
    work: (replica: Replica) => Promise<Result>,
  ): Promise<Result> {
    return aloneSyncing(host.home, located.project.id, async () => {
      const replica = new Replica(host, located, limits);
      try {
        await replica.#here(({ store }) => finishIntent(store, replica.state));
        return await work(replica);
      } finally {
        replica.state.close();
      }
    });
  }

  private constructor(host: Host, located: Located, limits: RequestLimits) {
    this.#link = linkOf(located.project);
    this.#host = host;
    this.#located = located;
    this.#limits = limits;
    this.#client = new HubClient(host.home, this.#link.server);
    this.state = new ReplicaState(host.home.replicaFolder(located.project.id));
  }

  /** Pushes and pulls. With nothing to push, that is one request. */
  async sync(): Promise<void> {
    if (!(await this.push())) await this.#exchange({});
  }

  /** Takes what the hub has, and keeps local changes here. A first sync has to push, to show the hub both sides. */
  async pull(): Promise<void> {
    this.checkIsAwake();
    if (!this.state.get("cursors")?.project) return this.sync();
    await this.#here(({ store }) => store.refresh());
    await this.#exchange({});
  }

  /** Fails if the hub hung a moment ago, so that not every call waits for it in turn. */
  checkIsAwake(): void {
    if (Date.now() < (this.state.get("offlineUntil") ?? 0))
      throw new HubOffline("hub_offline", `${this.#link.server} did not answer a moment ago.`);
  }

  /** Pushes until nothing is left but what is held. Returns whether the hub was asked, and so has also been pulled. */
  async push(pushOnly = false): Promise<boolean> {
    if (this.#located.project.isInRepo) return false;
    let rounds = 0;
    while (rounds < MAX_ROUNDS && (await this.#fillOutbox(rounds === 0))) {
      rounds++;
      await this.#exchange({}, pushOnly);
    }
    return rounds > 0;
  }

  /** Runs a write on the hub and pulls it back. `reply` stays empty if the replica had to catch up first. */
  async call(call: Call): Promise<void> {
    await this.#exchange({ call });
  }

  /** What the member has not been told yet. It then counts as told. */
  takeNotices(): string[] {
    const notices = this.state.get("notices") ?? [];
    if (notices.length > 0) this.state.set({ notices: null, moves: null });
    return [...notices, ...Array.from(this.held.values(), heldText)].map((notice) => oneLine(notice, 600));
  }

  /** Whether there is anything for the hub to answer. */
  async #fillOutbox(sweeps: boolean): Promise<boolean> {
    const { state } = this;
    const { edits, unreadable, step } = await this.#here(async ({ store }) => {
      if (sweeps) await store.refresh();
      const found = await localEdits(store, state);
      return (await this.#rotate(store, found.edits)) ? localEdits(store, state) : found;
    });
    if (step) state.take(step);
    this.#hasStaleFiles = !edits.every(isOpen);
    // Until the hub has spoken on these, it is not known what the other changes started from.
    if (state.get("outbox") || state.get("doubts")) return true;
    const changes = changesOf(edits);
    for (const refused of [...unreadable, ...screenChanges(changes, (path) => state.hubText(path))])
      this.held.set(refused.path, refused);
    const batch = firstBatch(changes.filter(({ path }) => !this.held.has(path)));
    if (batch.length > 0) state.set({ outbox: { key: randomUUID(), changes: batch } });
    return batch.length > 0;
  }

  /** A state history that grew here unrotated may be too large to push, and no write on the hub would mend it. */
  async #rotate(store: Store, edits: Edit[]): Promise<boolean> {
    if (!edits.some((edit) => edit.path === STATE_HISTORY_PATH && isOpen(edit) && isOverlong(edit.text ?? "")))
      return false;
    await store.transact({ ...this.#cause(), operation: "rotate" }, async (draft) => {
      await writeStateHistory(store, draft, (await store.read(STATE_HISTORY_PATH)) ?? "");
      draft.summary = STATE_HISTORY_PATH;
      return {};
    });
    return true;
  }

  async #exchange(extra: Pick<SyncRequest, "call">, pushOnly = false): Promise<void> {
    const { state } = this;
    if (this.#located.project.isInRepo) {
      const answer = await this.#send({ ...extra, sharedOnly: true });
      this.reply ??= answer.reply;
      await this.#takeSharedRecords(answer);
      return this.#noteContact(answer);
    }
    const first = await this.#send({ ...extra, push: state.get("outbox"), doubts: state.get("doubts") });
    this.reply ??= first.reply;
    const last = await this.#recover(first);
    const { feed } = last;
    if (!feed) throw new PrecedentError("hub_changing", "The hub's history keeps being rewritten. Sync again later.");
    await this.#purge(feed.purges);

    const own = first.outcome ?? NOTHING;
    const recovered = (last !== first && last.outcome) || NOTHING;
    const sent = first.outcome && state.get("outbox");
    const isIdle = feed.cursor.position === state.get("cursors")?.project?.position && !feed.whole;
    if (!isIdle || sent || state.get("doubts") || this.#hasStaleFiles) {
      const lost = recovered.refused.map(
        ({ path }) => `The hub has lost ${path}, and a teammate's replica has to hand it back. History here keeps it.`,
      );
      const outcome = {
        moves: [...own.moves, ...recovered.moves],
        refused: own.refused,
        notices: [...own.notices, ...recovered.notices, ...lost],
      };
      const arrival = { feed, sent, outcome, happened: first.happened, pushOnly: pushOnly && !feed.whole };
      await this.#here(async (context) => {
        const pulled = await takeIn(context.store, state, this.#cause(), arrival);
        for (const path of pulled) this.#pulled.add(path);
        this.counts.pulled = this.#pulled.size;
        if (pulled.length > 0) await updateAgentsFiles(context, this.#located.project.repos);
      });
      this.counts.pushed += (sent?.changes.length ?? 0) - own.refused.length;
      for (const refused of own.refused) if (refused.code !== "forbidden") this.held.set(refused.path, refused);
      this.#hasStaleFiles = false;
    }
    if (!pushOnly) await this.#takeSharedRecords(last);
    await this.#noteContact(last);
  }

  /** After a purge or a restore: purges here too, then offers the hub whatever it once had and no longer has. */
  async #recover(first: Answer): Promise<Answer> {
    let answer = first;
    for (let round = 0; answer.diverged && round < 4; round++) {
      const { epoch, hashes, purges } = answer.diverged;
      await this.#purge(purges);
      const current = new Map(hashes);
      const changes = this.state.hubPaths().flatMap((path) => {
        const text = this.state.hubText(path) ?? "";
        return current.get(path) === shortHash(text) ? [] : { path, text, past: this.state.pastOf(path) };
      });
      answer = await this.#send({ recovery: { epoch, changes, purges: this.state.get("purges") } });
    }
    return answer;
  }

  async #purge(all: Fingerprint[]): Promise<void> {
    const purges = newPurges(this.state, all);
    if (purges.length === 0) return;
    await this.#here(async (context) => {
      // The purge's own commit is no change to push, and must not hide the ones before it.
      await context.store.refresh();
      this.state.take((await localEdits(context.store, this.state)).step ?? {});
      this.purged.push(await followPurges(context, context.call.record, this.state, purges));
    });
  }

  async #takeSharedRecords({ sides }: Answer): Promise<void> {
    for (const scope of SHARED_SCOPES) {
      const feed = sides[scope];
      if (JSON.stringify(feed?.cursor) === JSON.stringify(this.state.get("cursors")?.[scope])) continue;
      await this.#here((context) =>
        updateSharedRecord(this.#host.home, context, this.state, this.#cause(), scope, feed),
      );
    }
  }

  async #noteContact({ client, isAgent, lastTask, copy }: Answer): Promise<void> {
    if (copy?.copied_at !== this.state.get("copy")?.copied_at) this.state.set({ copy: copy ?? null });
    if (lastTask && lastTask.number !== this.state.get("lastTask")?.number) this.state.set({ lastTask });
    if (client !== this.#link.client || isAgent !== (this.#link.isAgent ?? false)) {
      this.#link = { ...this.#link, client, isAgent };
      await register(this.#host.home, this.#located.project.id, this.#link);
    }
    // To the minute, so that an idle server is not forever writing to the disk.
    const syncedAt = `${new Date().toISOString().slice(0, 16)}Z`;
    if (syncedAt !== this.state.get("syncedAt") || this.state.get("offlineUntil"))
      this.state.set({ syncedAt, offlineUntil: null });
  }

  async #send(request: Omit<SyncRequest, "cursors">): Promise<Answer> {
    const known = this.state.get("cursors") ?? {};
    const cursors: SyncRequest["cursors"] = request.sharedOnly ? { client: known.client, hub: known.hub } : known;
    const usual =
      request.recovery || !(cursors.project || request.sharedOnly) ? WHOLE_RECORD_TIMEOUT_MS : this.#limits.timeoutMs;
    const timeoutMs = usual + Math.round(sizeOf(request.push?.changes ?? []) / SLOWEST_BYTES_PER_MS);
    const start = Date.now();
    try {
      const path = `/api/sync/${this.#located.project.id}`;
      const response = await post(
        this.#client,
        path,
        { ...request, cursors, lastTask: this.state.get("lastTask") },
        { ...this.#limits, timeoutMs },
      );
      if (response.ok || response.status >= 500) {
        const answer = await bodyOf(this.#client, response, ANSWER);
        rememberPurges(this.state, answer);
        return answer;
      }
      // It was never read, so smaller changes may take its place.
      if (response.status === 413) this.state.set({ outbox: null });
      throw await refusalOf(this.#client, response);
    } catch (error) {
      if (error instanceof HubOffline && Date.now() - start > QUICK_FAILURE_MS)
        this.state.set({ offlineUntil: Date.now() + PAUSE_AFTER_HANG_MS });
      throw error;
    }
  }

  #here<Result>(work: (context: ToolContext) => Promise<Result>): Promise<Result> {
    const { project, checkout } = this.#located;
    return this.#host.inProject(PULL, { project: project.id, cwd: checkout?.cwd }, work);
  }

  #cause(): Cause {
    return { operation: PULL, origin: { transport: "hub-api", client: "hub" }, time: new Date().toISOString() };
  }
}

export function linkOf({ link, name }: Project): Link {
  if (link) return link;
  throw new PrecedentError("not_linked", `${name} is not linked to a hub.`, {
    guidance: "Run `precedent link --cloud`.",
  });
}

export function heldText({ path, reason }: Refused): string {
  return `${path} was not pushed. ${reason}`;
}

/** As many changes as one request takes, with room for JSON's escapes. */
function firstBatch(changes: PushedChange[]): PushedChange[] {
  let size = 0;
  return changes.filter((change, index) => {
    size += sizeOf([change]);
    return index === 0 || size < MAX_REQUEST_BYTES / 2;
  });
}

function sizeOf(changes: PushedChange[]): number {
  return changes.reduce(
    (sum, { base = "", text = "" }) => sum + Buffer.byteLength(base) + Buffer.byteLength(text) + 200,
    0,
  );
}
