import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { hasCode, PrecedentError } from "../../lib/errors.ts";
import { type Fingerprint, purgesOf } from "../../record/history/fingerprint.ts";
import { PUSH } from "../../record/history/operations.ts";
import { additionsOf, entryWithReceipt, Mover } from "../../record/replicas/moves.ts";
import { isPortable } from "../../record/replicas/paths.ts";
import type {
  Answer,
  Call,
  Cursor,
  Feed,
  LastTask,
  Purge,
  Push,
  PushResult,
  SharedScope,
  SyncRequest,
  UnconfirmedWrite,
} from "../../record/replicas/protocol.ts";
import { objectionTo } from "../data/access.ts";
import { audit } from "../data/audit.ts";
import type { HubContext } from "../data/hub-context.ts";
import { highestIssued, noteIssued, seriesOf } from "../data/issued.ts";
import type { HubProject } from "../data/projects.ts";
import { type Owner, recordIdOf } from "../data/records.ts";
import { SqlStore } from "../data/sql-store.ts";
import { acceptChanges, type Pushing } from "./accept.ts";
import { RecordFeed } from "./feed.ts";
import { noteRecovered, traceLost } from "./recovery.ts";
import { sealOf } from "./seals.ts";

export const RECOVER = "recover";
const WITHDRAWN = "withdrawn";
/** More than a restore can have lost, so that no replica can use up a board's keys. */
const MAX_LOST_TASKS = 100_000;

/** What only the hub's server can do. */
export interface Services {
  runCall(call: Call): Promise<Answer["reply"]>;
  repeatPurge(recordId: string, fingerprint: Fingerprint): Promise<unknown>;
}

/** The hub's half of one request from a replica: take what it brings, then say what it has missed. */
export class Exchange {
  readonly #context: HubContext;
  readonly #project: HubProject;
  readonly #address: string;
  readonly #feed: RecordFeed;

  constructor(context: HubContext, project: HubProject, address: string) {
    this.#context = context;
    this.#project = project;
    this.#address = address;
    this.#feed = this.#feedOf({ kind: "project", id: project.id });
  }

  async answer(request: SyncRequest, { runCall, repeatPurge }: Services): Promise<Answer> {
    const { cursors, push, doubts: unconfirmed = [], call, recovery, sharedOnly } = request;
    const cursor = cursors.project;
    const isCurrent = async (): Promise<boolean> =>
      (!cursor || (await this.#feed.continues(cursor))) && (!cursors.ahead || this.#feed.continues(cursors.ahead));
    for (const { record = "", seal: _, ...fingerprint } of await this.#lostPurges(recovery?.purges ?? []))
      await repeatPurge(record, fingerprint);
    const outcome =
      recovery && cursor ? await this.#recover(recovery, cursor) : push && (await this.#push(push, !cursor, isCurrent));
    const happened = await this.#settle(unconfirmed);
    const lastTask = await this.#lastTask(request.lastTask);
    const reply = call && (await isCurrent()) ? await runCall(call) : undefined;
    const isRecovered = recovery && outcome;
    const isVoid = !isRecovered && cursors.ahead && !(await isCurrent());
    const feed = isVoid || sharedOnly ? undefined : await this.#feed.since(isRecovered ? undefined : cursor);
    const { client_id: clientId, client } = this.#project;
    const sharedFeedOf = (name: SharedScope, owner: Owner) => this.#sharedFeed(owner, cursors[name]);
    return {
      isAgent: this.#context.member.kind === "agent",
      client: client ?? undefined,
      copy: this.#project.copy,
      lastTask,
      outcome,
      happened,
      reply,
      sides: {
        client: clientId ? await sharedFeedOf("client", { kind: "client", id: clientId }) : undefined,
        hub: await sharedFeedOf("hub", { kind: "hub" }),
      },
      feed,
      diverged: feed || sharedOnly ? undefined : await this.#feed.divergence(),
    };
  }

  #push({ key, changes }: Push, isFirst: boolean, isCurrent: () => Promise<boolean>): Promise<PushResult | undefined> {
    return this.#commit({ id: this.#receiptId(key), payload: PUSH }, isCurrent, async (pushing, draft) => {
      const outcome = await acceptChanges({ ...pushing, isFirst }, changes, draft);
      if (draft.writes.size === 0 && (outcome.refused.length > 0 || !this.#mayWrite()))
        pushing.context.retry = undefined;
      return outcome;
    });
  }

  /** Takes back from a replica what the hub once had and lost. It needs no key: done again, it finds nothing lost. */
  async #recover(
    { epoch, changes: offered }: NonNullable<SyncRequest["recovery"]>,
    cursor: Cursor,
  ): Promise<PushResult | undefined> {
    const isCurrent = async (): Promise<boolean> => epoch === (await this.#feed.epoch());
    if (offered.length === 0) return (await isCurrent()) ? { moves: [], refused: [], notices: [] } : undefined;
    const receipt = { id: `${RECOVER} ${crypto.randomUUID()}`, payload: RECOVER };
    return this.#commit(receipt, isCurrent, async (pushing, draft) => {
      const portable = offered.filter(({ path }) => isPortable(path));
      const { changes, duplicates } = await traceLost(this.#feed, cursor, portable);
      const outcome = await acceptChanges({ ...pushing, recovery: { duplicates } }, changes, draft);
      const refused = new Set(outcome.refused.map(({ path }) => path));
      const taken = this.#mayWrite() ? changes.filter(({ path }) => !refused.has(path)) : [];
      const mover = new Mover(outcome.moves);
      await noteRecovered(this.#feed, taken, (path) => mover.path(path));
      if (taken.length === 0) pushing.context.retry = undefined;
      return outcome;
    });
  }

  /** The purges that a replica has followed and this hub no longer knows of, if it made them or the member could. */
  async #lostPurges(purges: Purge[]): Promise<Purge[]> {
    if (purges.length === 0) return [];
    const { actor, database } = this.#context;
    const mayPurge = !objectionTo(actor, { effect: "delete", permission: "record:purge", peopleOnly: true });
    const { id, client_id: client } = this.#project;
    const owners: Owner[] = [{ kind: "project", id }, { kind: "hub" }];
    if (client) owners.push({ kind: "client", id: client });
    const lost: Purge[] = [];
    for (const owner of owners) {
      const { store } = this.#feedOf(owner);
      const done = new Set((await purgesOf(store)).map(({ salt }) => salt));
      const isTrusted = mayPurge && (owner.kind === "project" || !actor.projectId);
      for (const purge of purges.filter(({ record, salt }) => record === store.id && !done.has(salt)))
        if (isTrusted || purge.seal === (await sealOf(database, store.id, purge))) lost.push(purge);
    }
    return lost;
  }

  /** Replicas keep no tasks, only the last key, so that a hub which has lost it does not give it out again. */
  async #lastTask(seen: LastTask | undefined): Promise<LastTask | undefined> {
    const { database } = this.#context;
    const [board] = await database.prepared("last task", [this.#project.id], (id) =>
      database.selectFrom("boards").select(["prefix", "tasks as number"]).where("project_id", "=", id),
    );
    if (!seen || !this.#mayWrite()) return board;
    const series = seriesOf("task", seen.prefix);
    const lost = seen.number - (board?.number ?? (await highestIssued(database, series)));
    if (lost <= 0 || lost > MAX_LOST_TASKS) return board ?? seen;
    const holder = database.selectFrom("boards").select("project_id").where("prefix", "=", seen.prefix);
    // The prefix may be another project's by now.
    if (board ? board.prefix !== seen.prefix : await holder.executeTakeFirst()) return board;
    await database.atomically(() => noteIssued(database, series, seen.number));
    return seen;
  }

  /** Nothing if the replica has to catch up with a rewritten history first. */
  async #commit(
    retry: ToolContext["retry"],
    isCurrent: () => Promise<boolean>,
    accept: (pushing: Pushing, draft: Draft) => Promise<PushResult>,
  ): Promise<PushResult | undefined> {
    const { actor, database, cause } = this.#context;
    const context = this.#context.record(this.#project, { asStored: true });
    context.retry = retry;
    try {
      return await context.transact(async (draft) => {
        if (!(await isCurrent())) throw new PrecedentError("diverged", "The replica's cursor is void.");
        const outcome = await accept({ actor, context, feed: this.#feed, copy: this.#project.copy }, draft);
        const deed = { actor, address: this.#address, action: cause.operation, projectId: this.#project.id };
        if (draft.writes.size > 0) await audit(database, { ...deed, target: draft.summary });
        for (const refused of new Set(outcome.refused.map(({ code }) => code)))
          await audit(database, { ...deed, refused });
        return outcome;
      });
    } catch (error) {
      if (hasCode(error, "diverged")) return undefined;
      throw error;
    }
  }

  /** Says which unconfirmed writes happened, and sees to it that the others, which may still be on their way, never do. */
  async #settle(unconfirmed: UnconfirmedWrite[]): Promise<Answer["happened"]> {
    const happened: Answer["happened"] = [];
    const { store } = this.#feed;
    for (const { key, named } of this.#mayWrite() ? unconfirmed : []) {
      const id = named ? key : this.#receiptId(key);
      const entry = await store.transact(this.#context.cause, async (draft) => {
        const found = await entryWithReceipt(store, id);
        if (!found) Object.assign(draft, { summary: WITHDRAWN, receipt: { id, payload: WITHDRAWN, result: {} } });
        return found;
      });
      if (entry && entry.receipt?.payload !== WITHDRAWN)
        happened.push({ key, additions: await additionsOf(store, entry) });
    }
    return happened;
  }

  async #sharedFeed(owner: Owner, cursor: Cursor | undefined): Promise<Feed | undefined> {
    const feed = this.#feedOf(owner);
    return (await feed.since(cursor)) ?? feed.since(undefined);
  }

  /** Reading needs no index, so it takes no place among the open records. */
  #feedOf(owner: Owner): RecordFeed {
    const { database } = this.#context;
    return new RecordFeed(database, new SqlStore(database, recordIdOf(owner)));
  }

  #receiptId(key: string): string {
    return `${this.#context.member.id} ${key}`;
  }

  #mayWrite(): boolean {
    return !objectionTo(this.#context.actor, { effect: "write", permission: "record:write" });
  }
}
