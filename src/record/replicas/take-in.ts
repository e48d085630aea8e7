import { randomUUID } from "node:crypto";
import type { Cause, Draft, Store } from "../../core/store/store.ts";
import { plural } from "../../lib/text.ts";
import { faultOf } from "../merge/fault.ts";
import { mergeDocument } from "../merge/merge-document.ts";
import { type Edit, isOpen, localEdits, tryRead } from "./local-edits.ts";
import { additionsOf, entryWithReceipt, Mover, movesBetween, moveText, renumber, unsureNotices } from "./moves.ts";
import { isPortable } from "./paths.ts";
import { type Answer, type Feed, type Move, type Push, type PushResult, pulledAgain } from "./protocol.ts";
import { digestOf, type Pending, type ReplicaState, type Step } from "./replica-state.ts";

const MAX_NOTICES = 200;

/** What the hub answered, with the push that it answered. */
export interface Arrival {
  feed: Feed;
  sent: Push | undefined;
  outcome: PushResult;
  happened: Answer["happened"];
  /** Take only the hub's word on what was sent, and leave the rest for another time. */
  pushOnly: boolean;
}

/**
 * Brings the folder up to the hub's record in one commit. A file with changes that the hub has not seen is kept, with
 * the numbers that the hub has given out meanwhile, and goes with the next push. Returns the paths that changed.
 */
export async function takeIn(store: Store, state: ReplicaState, cause: Cause, arrival: Arrival): Promise<string[]> {
  const { step, starts, draft } = await store.transact(cause, async (draft) => {
    const { step, starts } = await plan(store, state, arrival, draft);
    if (draft.writes.size > 0) {
      // The folder and the state cannot commit as one, so the state says first what it will do if the folder does.
      draft.receipt = { id: randomUUID(), payload: "", result: {} };
      draft.summary = draft.writes.size === 1 ? [...draft.writes.keys()].join() : plural(draft.writes.size, "file");
      // A folder that comes back from before this commit must not pass for one that has it.
      step.values = { ...step.values, scanned: { version: (await store.version()) + 1, time: cause.time } };
      state.set({ intent: { receiptId: draft.receipt.id, step } });
    }
    return { step, starts, draft };
  });
  // A file that was saved meanwhile did not start from what was pulled, so the hub has to merge the two.
  for (const path of draft.overtaken) step.pending?.push({ path, base: starts.get(path), kind: "edit" });
  state.take(step);
  return [...draft.writes.keys()].filter((path) => !draft.overtaken.has(path));
}

/** After a crash in `takeIn`. */
export async function finishIntent(store: Store, state: ReplicaState): Promise<void> {
  const intent = state.get("intent");
  if (!intent) return;
  state.take((await entryWithReceipt(store, intent.receiptId)) ? intent.step : { values: { intent: null } });
}

/** `starts` has, for each file that the draft replaces, the text that a change to it would have started from. */
async function plan(store: Store, state: ReplicaState, arrival: Arrival, draft: Draft) {
  const local = await localEdits(store, state);
  if (local.step) state.take(local.step);
  const edits = new Map(local.edits.map((edit) => [edit.path, edit]));
  const notices = local.edits
    .filter(({ isStale, base, text }) => isStale && base !== undefined && text !== base)
    .map(({ path }) => pulledAgain(path));
  const written = local.edits.map(({ path, base, text }) => ({ path, base, text }));
  acknowledge(edits, arrival);
  const sentMoves = arrival.outcome.moves.filter(({ path }) => !path || isPortable(path.to));
  const hubMoves = [...sentMoves, ...(await settleUnconfirmedWrites(store, edits, arrival.happened))];
  const documents = documentsOf(state, arrival, hubMoves, notices);
  const hubText = (path: string): string | undefined =>
    documents.has(path) ? documents.get(path) : state.hubText(path);

  const unsent = [...edits.values()].filter(isOpen);
  const hubPaths = (): string[] =>
    [...state.hubPaths(), ...documents.keys()].filter((path) => hubText(path) !== undefined);
  const { open, moves: ownMoves } = rebase(unsent, hubMoves, hubText, hubPaths);
  const pending: Pending[] = open.map(({ path, base, kind }) => ({ path, base, kind }));
  const kept = new Set([...open, ...local.unreadable].map(({ path }) => path));
  const starts = new Map<string, string | undefined>();
  const replace = (path: string, found: string | undefined, text: string | undefined): void => {
    const edit = edits.get(path);
    draft.writes.set(path, text);
    draft.expected.set(path, edit ? edit.text : found);
    starts.set(path, !edit ? found : edit.isStale ? edit.text : edit.base);
  };
  for (const { path, text } of open) {
    const found = (await tryRead(store, path)).text;
    if (text !== found) replace(path, found, text);
  }
  for (const path of new Set([...edits.keys(), ...documents.keys()])) {
    if (kept.has(path)) continue;
    const { text, fault } = await tryRead(store, path);
    const base = state.hubText(path);
    if (!fault && text === hubText(path)) continue;
    // It was saved a moment ago, or cannot be read: it is no file to overwrite.
    if (fault || (!edits.has(path) && text !== base && text !== undefined))
      pending.push({ path, base, kind: fault ? "older" : "edit" });
    else replace(path, text, hubText(path));
  }

  const moves = [...hubMoves, ...ownMoves];
  const forbidden = arrival.outcome.refused.filter(({ code }) => code === "forbidden");
  notices.push(
    ...moves.map(moveText),
    ...unsureNotices(written, moves),
    ...arrival.outcome.notices,
    ...forbidden.map(
      ({ path, reason }) => `The change to ${path} was refused and undone. ${reason} History here keeps it.`,
    ),
  );
  const { feed, pushOnly } = arrival;
  const marks = new Map(feed.documents.map(({ path, past }) => [path, past]));
  const pastOf = (path: string): string[] => [
    ...new Set([...(feed.whole ? [] : state.pastOf(path)), ...(marks.get(path) ?? [])]),
  ];
  const reached = pushOnly ? { ahead: feed.cursor } : { project: feed.cursor, ahead: undefined };
  const step: Step = {
    values: {
      cursors: { ...state.get("cursors"), ...reached },
      notices: [...(state.get("notices") ?? []), ...notices].slice(-MAX_NOTICES),
      moves: [...(state.get("moves") ?? []), ...moves].slice(-MAX_NOTICES),
      outbox: null,
      doubts: null,
      intent: null,
    },
    documents: Array.from(documents, ([path, text]) => ({ path, text, past: pastOf(path) })),
    settled: [...edits.keys()],
    pending,
    seen: open.flatMap(({ path, text }) => (text === undefined ? [] : digestOf(path, text))),
  };
  return { step, starts };
}

/** What the hub has dealt with is where any later change to the file started from. */
function acknowledge(edits: Map<string, Edit>, { sent, outcome }: Arrival): void {
  const held = new Set(outcome.refused.filter(({ code }) => code !== "forbidden").map(({ path }) => path));
  for (const { path, text, from } of sent?.changes ?? []) {
    const [edit, old] = [edits.get(path), edits.get(from ?? "")];
    if (held.has(path)) continue;
    if (edit) Object.assign(edit, { base: text, from: undefined });
    if (old) old.base = undefined;
  }
}

/** A write that was made offline, and had reached the hub after all, counts as pushed. */
async function settleUnconfirmedWrites(
  store: Store,
  edits: Map<string, Edit>,
  happened: Answer["happened"],
): Promise<Move[]> {
  const moves: Move[] = [];
  for (const { key, additions } of happened) {
    const entry = await entryWithReceipt(store, key);
    if (!entry) continue;
    for (const edit of entry.changes.flatMap(({ path }) => edits.get(path) ?? [])) {
      const [base, theirs] = await Promise.all([-1, 0].map((back) => store.readAt(edit.path, entry.version + back)));
      const { text, conflict } = mergeDocument(edit.path, { base, ours: edit.base, theirs });
      if (!conflict) edit.base = text;
    }
    moves.push(
      ...movesBetween(await additionsOf(store, entry), { ...additions, paths: additions.paths.filter(isPortable) }),
    );
  }
  return moves;
}

/** The hub's new texts by path, `undefined` for a document that is gone. */
function documentsOf(state: ReplicaState, { feed, sent, pushOnly }: Arrival, moves: Move[], notices: string[]) {
  const documents = new Map<string, string | undefined>(
    feed.whole ? state.hubPaths().map((path) => [path, undefined]) : [],
  );
  const concerned = new Set([
    ...(sent?.changes ?? []).flatMap(({ path, from }) => [path, from]),
    ...moves.map(({ path }) => path?.to),
  ]);
  for (const { path, text } of feed.documents) {
    if (!isPortable(path))
      notices.push(
        `The hub sent ${JSON.stringify(path.slice(0, 200))}, which is no path in a record. It was left out.`,
      );
    else if (!pushOnly || concerned.has(path)) documents.set(path, text);
  }
  return documents;
}

/**
 * Makes unsent changes speak in the hub's numbers. What they added gets out of the way first, so that no number stands
 * for two things while the references to what the hub renumbered are made to follow.
 */
function rebase(
  edits: Edit[],
  hubMoves: Move[],
  hubText: (path: string) => string | undefined,
  hubPaths: () => string[],
) {
  const isReadable = ({ path, base, text }: Edit): boolean =>
    ![text, base, hubText(path)].some((version) => version && faultOf(path, version));
  const readable = edits.filter(isReadable);
  const movedFrom = hubMoves.flatMap(({ path }) => path?.from ?? []);
  const { changes, moves } = renumber(
    readable.map(({ path, base, text }) => ({ path, base, ours: hubText(path), theirs: text })),
    readable.some(({ base }) => base === undefined) ? [...hubPaths(), ...movedFrom] : [],
  );
  const mover = new Mover(hubMoves);
  const open = readable.map((edit, index): Edit => {
    const { path, base, theirs } = changes[index] ?? { ...edit, theirs: edit.text };
    return { ...edit, path: mover.path(path), base: mover.text(path, base), text: mover.text(path, theirs) };
  });
  const rebased = new Set(readable);
  return { open: [...open, ...edits.filter((edit) => !rebased.has(edit))], moves };
}
