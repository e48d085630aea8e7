import { folderOf } from "../../core/store/paths.ts";
import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { shortHash } from "../../lib/hash.ts";
import { plural } from "../../lib/text.ts";
import { decisionNumberOf } from "../../record/decisions/decision.ts";
import { LABELS, nextNumber } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { parseQuestions, QUESTIONS_PATH } from "../../record/decisions/questions.ts";
import { PUSH } from "../../record/history/operations.ts";
import { MEMORIES } from "../../record/memories/kinds.ts";
import { objectionToDeleting } from "../../record/memories/rights.ts";
import { faultOf } from "../../record/merge/fault.ts";
import { mergeDocument } from "../../record/merge/merge-document.ts";
import type { IncomingChange } from "../../record/merge/renumber.ts";
import { CONFLICTS_FOLDER, keepConflict, withSide } from "../../record/replicas/conflicts.ts";
import type { GitCopy } from "../../record/replicas/git-copy/protocol.ts";
import { whereToEdit } from "../../record/replicas/git-copy/text.ts";
import { Mover, renumber } from "../../record/replicas/moves.ts";
import { isPortable } from "../../record/replicas/paths.ts";
import type { PushedChange, PushResult } from "../../record/replicas/protocol.ts";
import { screenChanges } from "../../record/replicas/screening.ts";
import { type Actor, objectionTo } from "../data/access.ts";
import { asProposal, asTriggersProposal, bindsOthers, isProposed, isVerdict, objectionToAgent } from "./agent-rules.ts";
import { findDuplicates, withHubQuestions, withoutMovedQuestions } from "./duplicates.ts";
import type { RecordFeed } from "./feed.ts";
import type { Recovery } from "./recovery.ts";
import { type Disputes, keepDecisionsWhole } from "./successors.ts";

/** `ours` is the hub's side, and `theirs` the replica's. */
type Incoming = IncomingChange & Pick<PushedChange, "explicit" | "from">;

const UNDOES_OTHERS = "It went back by hand to an earlier text, which would undo what was written since.";

export interface Pushing {
  actor: Actor;
  context: ToolContext;
  feed: RecordFeed;
  copy?: GitCopy;
  /** The replica has never read the hub, so it cannot say what its files started from. */
  isFirst?: boolean;
  /** The replica hands back what the hub has lost. */
  recovery?: Pick<Recovery, "duplicates">;
}

/** Merges a replica's changes into the draft. Nothing pushed is dropped: it lands, is kept as a conflict, or is refused. */
export async function acceptChanges(pushing: Pushing, changes: PushedChange[], draft: Draft): Promise<PushResult> {
  const { context, actor } = pushing;
  const outcome: PushResult = { moves: [], refused: [], notices: [] };
  const sound = await screen(pushing, changes, outcome);
  const screened = pushing.recovery ? await withoutMovedQuestions(context, sound) : sound;
  const duplicates = await findDuplicates(context, screened, pushing.recovery?.duplicates);
  const mover = new Mover(duplicates);
  const onHub = (change: Incoming): Incoming => ({
    ...change,
    path: mover.path(change.path),
    theirs: mover.text(change.path, change.theirs),
  });
  const wanted: Incoming[] = [];
  const disputes: Disputes = new Map();
  for (const sent of screened) {
    const change = await withHubSide(pushing, sent, mover.path(sent.path));
    const isChanged = change.theirs !== change.base || change.from !== undefined;
    if (isChanged && (await isWanted(pushing, onHub(change), outcome))) wanted.push(change);
  }
  const allowed = await withoutVerdicts(pushing, wanted, outcome);

  // What is new gets out of the way before the duplicates take their numbers, so that no number stands for two things.
  const duplicateEntries = duplicates
    .map(({ number }) => (number?.kind === "Q" ? `\n- [Q${number.from}]` : ""))
    .join("");
  const lostQuestions = await lostQuestionEntries(pushing, allowed);
  const aligned = ({ path, ours, theirs }: Incoming): string | undefined =>
    pushing.recovery && path === QUESTIONS_PATH && theirs ? withHubQuestions(theirs, ours ?? "") : theirs;
  const known = allowed.map((one) =>
    one.path === QUESTIONS_PATH
      ? {
          ...one,
          base: (one.base ?? "") + duplicateEntries,
          ours: (one.ours ?? "") + lostQuestions,
          theirs: aligned(one),
        }
      : one,
  );
  const renumbered = renumber(known, [
    ...(await pathsInTheWay(pushing, allowed)),
    ...duplicates.flatMap(({ path }) => path?.from ?? []),
  ]);
  outcome.moves.push(...duplicates, ...renumbered.moves);
  for (const [index, sent] of allowed.entries()) {
    const { path, theirs } = renumbered.changes[index] ?? sent;
    const isMoved = path !== sent.path;
    // A duplicate's base is a text that was handed back before, under the old number.
    const base =
      pushing.recovery && sent.base && sent.path !== mover.path(sent.path) ? mover.text(path, sent.base) : sent.base;
    const change = onHub({ ...sent, path, base, theirs, ours: isMoved ? undefined : sent.ours });
    if (await undoesOthers(pushing, change)) disputes.set(path, { path, reason: UNDOES_OTHERS, base, pushed: theirs });
    else mergeInto(draft, { ...change, theirs: aligned(change) }, disputes);
  }
  if (actor.member.kind === "agent") await holdAsProposals(context, draft, actor.member.name, outcome);
  outcome.moves.push(...(await keepDecisionsWhole(context, draft, disputes)));

  draft.summary = plural(draft.writes.size, "file");
  for (const dispute of disputes.values()) {
    const id = keepConflict(draft, { ...dispute, author: context.author, time: context.call.cause.time });
    outcome.notices.push(
      `${dispute.path} is in conflict. ${dispute.reason} The hub's text stands, and yours is kept: \`precedent list-conflicts ${id}\`.`,
    );
  }
  return outcome;
}

async function screen({ context }: Pushing, changes: PushedChange[], outcome: PushResult): Promise<PushedChange[]> {
  const current = new Map<string, string | undefined>();
  for (const path of changes.map((change) => change.from ?? change.path))
    if (isPortable(path)) current.set(path, await context.store.read(path));
  // A base is merged from and may be kept, so one that could not be a document counts for nothing.
  const sound = changes.map((change) => {
    const { path, base } = change;
    const isSound =
      !base || (base.isWellFormed() && !base.includes("\0") && (path !== QUESTIONS_PATH || !faultOf(path, base)));
    return isSound ? change : { ...change, base: "" };
  });
  outcome.refused.push(...screenChanges(sound, (path) => current.get(path)));
  const refused = new Set(outcome.refused.map(({ path }) => path));
  return [...new Map(sound.map((change) => [change.path, change])).values()].filter(({ path }) => !refused.has(path));
}

/** `path` is where the hub has it, which for a duplicate is not where the replica does. */
async function withHubSide(
  { context, isFirst, recovery }: Pushing,
  sent: PushedChange,
  path: string,
): Promise<Incoming> {
  const here = await context.store.read(path);
  const isRename = here === undefined && sent.from !== undefined && folderOf(sent.from) === folderOf(path);
  const from = isRename ? sent.from : undefined;
  const ours = from === undefined ? here : await context.store.read(from);
  const theirs = sent.text;
  // On a first sync, a base may come from another hub.
  const base = isFirst && ours === undefined ? undefined : sent.base;
  // An empty base makes it one document with an unknown past, where none at all makes it a second one.
  const isSame = ours !== undefined && (isFirst || recovery || path !== sent.path);
  return { path: sent.path, base: base ?? (isSame ? "" : undefined), ours, theirs, explicit: sent.explicit, from };
}

/** Whether there is something to merge, and the member may have it merged. */
async function isWanted(pushing: Pushing, change: Incoming, outcome: PushResult): Promise<boolean> {
  const { path, ours, theirs, explicit, from } = change;
  if (from === undefined) {
    if (theirs === ours) return false;
    if (!explicit && (theirs === undefined || (await isBehind(pushing, change)))) return false;
  }
  const refusal = await refusalOf(pushing, change);
  if (refusal) outcome.refused.push({ path, ...refusal });
  return !refusal;
}

/** Whether the hub has had this text since the one that it started from, and so has moved on from it knowingly. */
async function isBehind({ feed, isFirst }: Pushing, { path, base, theirs = "" }: Incoming): Promise<boolean> {
  const had = await feed.lastHad(path, shortHash(theirs));
  if (had === undefined) return false;
  return isFirst || base === undefined || had > ((await feed.lastHad(path, shortHash(base))) ?? 0);
}

/**
 * An earlier text may be meant, or come from a backup or a stale editor. It may take back the member's own hand edits,
 * and anything more is for a person to settle.
 */
async function undoesOthers(
  { actor, feed }: Pushing,
  { path, ours, theirs, explicit, from }: Incoming,
): Promise<boolean> {
  if (explicit || from !== undefined || ours === undefined || theirs === undefined) return false;
  const after = await feed.lastHad(path, shortHash(theirs));
  if (after === undefined) return false;
  for await (const { operation, origin } of feed.store.history({ path, after }))
    if (operation !== PUSH || origin.memberId !== actor.member.id) return true;
  return false;
}

async function refusalOf({ actor, context, feed, recovery, copy }: Pushing, change: Incoming) {
  const { path, ours, theirs, from } = change;
  const cannotWrite = objectionTo(actor, { effect: "write", permission: "record:write" });
  if (cannotWrite) return { code: "read_only", reason: cannotWrite };
  if (copy?.in_repo) return { code: "kept_in_git", reason: whereToEdit(copy) };
  const isRecovery = recovery !== undefined;
  if (folderOf(path) === CONFLICTS_FOLDER && (!isRecovery || actor.member.kind === "agent"))
    return { code: "forbidden", reason: "A conflict is settled with `precedent resolve-conflict`." };
  if (actor.member.kind === "agent") {
    // As a proposal, it would take the place of the decision in force that a person's replica can still hand back.
    const wasInForce = isRecovery && bindsOthers(path) && theirs !== undefined && !isProposed(path, theirs);
    const reason = wasInForce || from !== undefined ? "Only a person may do this." : objectionToAgent(change);
    if (reason) return { code: "forbidden", reason };
  }
  if (theirs === undefined && folderOf(path) === MEMORIES.folder) {
    const reason = await objectionToDeleting(context, path);
    if (reason) return { code: "forbidden", reason };
  }
  // Decisions are told apart by their numbers.
  if ((ours !== undefined && from === undefined) || decisionNumberOf(path) !== undefined) return undefined;
  const namesake = (await feed.namesakes(path, folderOf(path))).find((other) => other !== from);
  return namesake && { code: "invalid_path", reason: `Its name differs from ${namesake} only in letter case.` };
}

/** A file gives a person's token no more than `approve` does. A verdict may change other decisions, which wait with it. */
async function withoutVerdicts(
  { actor, context }: Pushing,
  changes: Incoming[],
  outcome: PushResult,
): Promise<Incoming[]> {
  const reason = objectionTo(actor, { effect: "write", permission: "record:approve", peopleOnly: true });
  if (!reason || actor.member.kind === "agent") return changes;
  const queues = await context.needsApproval();
  if (!changes.some((change) => isVerdict(change, queues))) return changes;
  return changes.filter((change) => {
    const waits = isVerdict(change, queues) || (bindsOthers(change.path) && change.ours !== undefined);
    if (waits) outcome.refused.push({ path: change.path, code: "needs_sign_in", reason });
    return !waits;
  });
}

/** Of all the hub's decisions, those that renumbering has to know: the highest, the removed, and an added one's rivals. */
async function pathsInTheWay({ context, feed, isFirst, recovery }: Pushing, changes: Incoming[]): Promise<string[]> {
  const added = changes.flatMap(({ path, base }) => (base === undefined ? (decisionNumberOf(path) ?? []) : []));
  if (added.length === 0) return [];
  const decisions = await context.collection(DECISIONS);
  const holders = [...added, nextNumber(decisions) - 1].flatMap((number) => decisions.find(LABELS.number(number), 1));
  // A removed decision keeps its number, for itself to come back to.
  const removed = await context.store.listRemoved(DECISIONS.folder);
  const pushed = new Set(changes.map(({ path }) => path));
  const returning = new Set(removed.filter((path) => pushed.has(path)).map(decisionNumberOf));
  const reserved = removed.filter((path) => !returning.has(decisionNumberOf(path)));
  // So does one that a restore has lost. Only a replica that hands it back may use that number.
  const issued = await feed.store.highestIssued("D");
  const lost = added.includes(issued) ? [] : [issued];
  if (!isFirst && !recovery) lost.push(...added.filter((number) => number <= issued && !returning.has(number)));
  reserved.push(...lost.map((number) => `${DECISIONS.folder}/${number}-lost.md`));
  return [...[...holders, ...decisions.problems()].map(({ path }) => path), ...reserved];
}

/** The same for questions, as entries that renumbering is to take for the hub's. */
async function lostQuestionEntries({ feed, isFirst, recovery }: Pushing, changes: Incoming[]): Promise<string> {
  const asked = changes.find(({ path }) => path === QUESTIONS_PATH);
  if (!asked) return "";
  const entries = new Map([[`Q${await feed.store.highestIssued("Q")}`, "lost"]]);
  if (isFirst || recovery) for (const { id, text } of parseQuestions(asked.theirs ?? "")) entries.set(id, text);
  for (const { id } of parseQuestions(asked.ours ?? "")) entries.delete(id);
  return Array.from(entries, ([id, text]) => `\n- [${id}] ${text.replaceAll("\n", "\n  ")}`).join("");
}

function mergeInto(draft: Draft, change: Incoming, disputes: Disputes): void {
  const { path, base, ours, theirs, from } = change;
  const { text, conflict } = mergeDocument(path, change);
  // What was pushed has been screened already.
  if (!conflict && (text === theirs || !faultOf(path, text))) {
    if (from !== undefined) draft.remove(from);
    if (text !== ours || from !== undefined) draft.writes.set(path, text);
    return;
  }
  // Questions have nothing to do with each other, so the rest need not wait for one.
  if (path === QUESTIONS_PATH && text !== undefined && ours !== undefined) draft.write(path, withSide(text, "ours"));
  const reason =
    ours === undefined
      ? "It was changed after it had been removed on the hub."
      : theirs === undefined
        ? "It was removed after it had been changed on the hub."
        : "Two members changed it at the same time.";
  disputes.set(from ?? path, { path: from ?? path, reason, base, pushed: theirs });
}

async function holdAsProposals(
  { store }: ToolContext,
  draft: Draft,
  author: string,
  outcome: PushResult,
): Promise<void> {
  for (const [path, text] of draft.writes) {
    if (text === undefined || !bindsOthers(path)) continue;
    const ours = await store.read(path);
    if (ours !== undefined && !isProposed(path, ours)) {
      draft.write(path, asTriggersProposal(ours, text, author));
      continue;
    }
    if (!isProposed(path, text)) outcome.notices.push(`${path} waits as proposed until a person approves it.`);
    const proposal = asProposal(path, text, author);
    if (isProposed(path, proposal)) draft.write(path, proposal);
    else draft.writes.delete(path);
  }
}
