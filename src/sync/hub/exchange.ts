import { PUSH } from "../../history/operations.ts";
import type { IncomingChange } from "../../merge/renumber.ts";
import { hasCode, PrecedentError } from "../../store/errors.ts";
import { objectionTo } from "../../team/access.ts";
import { audit } from "../../team/audit.ts";
import type { HubContext } from "../../team/hub-context.ts";
import type { HubProject } from "../../team/projects.ts";
import { type Owner, recordIdOf } from "../../team/records.ts";
import { SqlStore } from "../../team/sql-store.ts";
import type { ToolContext } from "../../tools/context.ts";
import { additionsOf, entryWithReceipt } from "../moves.ts";
import type { Answer, Call, Change, Cursor, Doubt, Feed, Outcome, Push, Side, SyncRequest } from "../protocol.ts";
import { acceptChanges, type Pushing } from "./accept.ts";
import { RecordFeed } from "./feed.ts";

export const RECOVER = "recover";
const WITHDRAWN = "withdrawn";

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

  async answer(request: SyncRequest, runCall: (call: Call) => Promise<Answer["reply"]>): Promise<Answer> {
    const { cursors, push, doubts = [], call, recovery } = request;
    const cursor = cursors.project;
    const outcome =
      recovery && cursor ? await this.#recover(recovery, cursor) : push && (await this.#push(push, cursor));
    const happened = await this.#settle(doubts);
    const reply = call && (!cursor || (await this.#feed.continues(cursor))) ? await runCall(call) : undefined;
    const feed = await this.#feed.since(recovery && outcome ? undefined : cursor);
    const { client_id: clientId, client } = this.#project;
    const side = (name: Side, owner: Owner) => this.#sideFeed(owner, cursors[name]);
    return {
      isAgent: this.#context.member.kind === "agent",
      client: client ?? undefined,
      outcome,
      happened,
      reply,
      sides: {
        client: clientId ? await side("client", { kind: "client", id: clientId }) : undefined,
        hub: await side("hub", { kind: "hub" }),
      },
      feed,
      diverged: feed ? undefined : await this.#feed.divergence(),
    };
  }

  #push({ key, changes }: Push, cursor: Cursor | undefined): Promise<Outcome | undefined> {
    const isCurrent = async (): Promise<boolean> => !cursor || this.#feed.continues(cursor);
    return this.#commit({ id: this.#receiptId(key), payload: PUSH }, changes, isCurrent, { isFirst: !cursor });
  }

  /** Takes back from a replica what the hub once had and lost. It needs no key: done again, it finds nothing lost. */
  async #recover(
    { epoch, changes }: NonNullable<SyncRequest["recovery"]>,
    cursor: Cursor,
  ): Promise<Outcome | undefined> {
    const isCurrent = async (): Promise<boolean> => epoch === (await this.#feed.epoch());
    if (changes.length === 0) return (await isCurrent()) ? { moves: [], refused: [], notices: [] } : undefined;
    const { store } = this.#feed;
    const shared = await this.#feed.lastShared(cursor);
    const baseOf = async ({ path, ours, theirs }: IncomingChange): Promise<string | undefined> => {
      const since: (string | undefined)[] = [];
      for await (const { operation, receipt } of store.history({ path, after: shared }))
        since.push(operation === RECOVER ? receipt?.payload : undefined);
      // Replicas saw the lost history up to different times, and the one that saw furthest is right.
      if (since.some((time) => time !== undefined && time >= cursor.time)) return theirs;
      if (since.length > 0 && since.every(Boolean)) return ours;
      return (await store.readAt(path, shared)) ?? (since.some(Boolean) ? "" : undefined);
    };
    const receipt = { id: `${RECOVER} ${crypto.randomUUID()}`, payload: cursor.time };
    return this.#commit(receipt, changes, isCurrent, { baseOf });
  }

  /** Nothing if the replica has to catch up with a rewritten history first. */
  async #commit(
    retry: ToolContext["retry"],
    changes: Change[],
    isCurrent: () => Promise<boolean>,
    manner: Pick<Pushing, "isFirst" | "baseOf">,
  ): Promise<Outcome | undefined> {
    const { actor, database, cause } = this.#context;
    const context = this.#context.record(this.#project);
    context.retry = retry;
    try {
      return await context.transact(async (draft) => {
        if (!(await isCurrent())) throw new PrecedentError("diverged", "The replica's cursor is void.");
        const outcome = await acceptChanges({ actor, context, feed: this.#feed, ...manner }, changes, draft);
        const isIdle = draft.writes.size === 0;
        if (isIdle && (manner.baseOf || outcome.refused.length > 0 || !this.#mayWrite())) context.retry = undefined;
        const deed = { actor, address: this.#address, action: cause.operation, projectId: this.#project.id };
        if (!isIdle) await audit(database, { ...deed, target: draft.summary });
        for (const refused of new Set(outcome.refused.map(({ code }) => code)))
          await audit(database, { ...deed, refused });
        return outcome;
      });
    } catch (error) {
      if (hasCode(error, "diverged")) return undefined;
      throw error;
    }
  }

  /** Says which doubted writes happened, and sees to it that the others, which may still be on their way, never do. */
  async #settle(doubts: Doubt[]): Promise<Answer["happened"]> {
    const happened: Answer["happened"] = [];
    const { store } = this.#feed;
    for (const { key, named } of this.#mayWrite() ? doubts : []) {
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

  async #sideFeed(owner: Owner, cursor: Cursor | undefined): Promise<Feed | undefined> {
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
