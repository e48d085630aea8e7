import { folderOf } from "../../core/store/paths.ts";
import type { HistoryEntry, Store } from "../../core/store/store.ts";
import { hasCode, reasonFor } from "../../lib/errors.ts";
import { decisionNumberOf } from "../decisions/decision.ts";
import { PULL, type PushedChange, type Refused } from "./protocol.ts";
import { digestOf, type Pending, type ReplicaState, type Step } from "./replica-state.ts";

/** A pending file with its text as it is now. */
export interface Edit extends Pending {
  text: string | undefined;
  /** It is missing or older for no reason that a command gave, so the hub's text comes back. */
  isStale: boolean;
  /** The two halves of a rename name each other. */
  from?: string;
  to?: string;
}

export interface LocalEdits {
  edits: Edit[];
  /** Files that cannot be read, and are left alone. */
  unreadable: Refused[];
  /** What the state has to take for the next look to start from here. Nothing if history has not moved. */
  step: Step | undefined;
}

interface Touch extends Pick<HistoryEntry, "version" | "operation"> {
  kind: HistoryEntry["changes"][number]["kind"];
  /** It may be from before the last look. */
  isUnsure?: boolean;
}

/** Stands in a file's past for how the last look found it. */
const LOOK = "look";

/** Finds what has changed in the folder from its history, so the cost follows the changes. Refresh the store first. */
export async function localEdits(store: Store, state: ReplicaState): Promise<LocalEdits> {
  const rows = new Map(state.pending().map((row) => [row.path, row]));
  const { touched, scanned, since } = await touchedSinceLastLook(store, state);
  const [edits, unreadable, seen]: [Edit[], Refused[], string[]] = [[], [], []];
  const pending: Pending[] = [];
  for (const path of new Set([...rows.keys(), ...touched.keys()])) {
    const known = rows.get(path);
    const row: Pending = known ?? { path, base: state.hubText(path), kind: "edit" };
    const { text, fault } = await tryRead(store, path);
    if (!known && !fault && text === row.base) continue;
    const past = touched.get(path);
    if (past) {
      const digest = text === undefined ? undefined : digestOf(path, text);
      const wasOpen = known !== undefined && known.kind !== "older" && known.kind !== "revert";
      const isOlder = kindOf(past) === "edit" && !wasOpen && (!digest || state.hasSeen(digest));
      if (known && known.kind !== "removal" && since !== undefined)
        past.push({ version: since, operation: LOOK, kind: "changed" });
      // A folder from a backup has lost the history that would show a hand edit.
      const isMeant = digest !== undefined && past[0] !== undefined && !past[0].isUnsure;
      row.kind = isOlder ? (isMeant ? "revert" : "older") : kindOf(past);
      if (text !== undefined && !isOlder) row.base = await startOf(store, state, row, past, wasOpen);
      pending.push(row);
      if (digest) seen.push(digest);
    }
    if (fault) unreadable.push({ path, code: "unreadable", reason: fault });
    else edits.push({ ...row, text, isStale: text === undefined ? row.kind !== "removal" : row.kind === "older" });
  }
  pairRenames(edits);
  return { edits, unreadable, step: scanned && { values: { scanned }, pending, seen } };
}

export function isOpen({ isStale, text, base }: Edit): boolean {
  return !isStale && text !== base;
}

export function changesOf(edits: Edit[]): PushedChange[] {
  const bases = new Map(edits.map(({ path, base }) => [path, base]));
  return edits
    .filter((edit) => isOpen(edit) && edit.to === undefined)
    .map(({ path, text, kind, from }) => ({
      path,
      base: bases.get(from ?? path),
      text,
      explicit: kind !== "edit" && kind !== "revert",
      from,
    }));
}

export async function tryRead(store: Store, path: string): Promise<{ text?: string; fault?: string }> {
  try {
    return { text: await store.read(path) };
  } catch (error) {
    if (hasCode(error, "unreadable", "invalid_path")) return { fault: reasonFor(error, path) };
    throw error;
  }
}

/**
 * The text that a file's changes started from. That is usually the hub's, but a file that was deleted or put back from
 * a backup and then written to must not pass for one from which the missing words were taken out.
 */
async function startOf(store: Store, state: ReplicaState, { path, base }: Pending, past: Touch[], wasOpen: boolean) {
  const isFirst = !state.get("cursors")?.project;
  if (base === undefined && !isFirst) return undefined;
  for (const [index, { version, operation }] of past.slice(1).entries()) {
    const later = past[index];
    if (isFirst ? operation !== PULL : !["edit", PULL, LOOK].includes(operation) && !later?.isUnsure) continue;
    const text = await store.readAt(path, version);
    if (text === undefined && later?.operation !== "edit") return undefined;
    if (!wasOpen && text !== undefined && (isFirst || state.hasSeen(digestOf(path, text)))) return text;
    if (operation === PULL) return base;
  }
  const oldest = past.at(-1);
  // History knows it only from a command that made it anew.
  return !wasOpen && oldest?.kind === "added" && !["edit", PULL].includes(oldest.operation) ? undefined : base;
}

function kindOf([newest]: Touch[]): Pending["kind"] {
  if (!newest || newest.isUnsure || newest.operation === "edit") return "edit";
  return newest.kind === "removed" ? "removal" : "write";
}

/** What happened to each file since the last look, newest first. */
async function touchedSinceLastLook(store: Store, state: ReplicaState) {
  const last = state.get("scanned");
  const entries: HistoryEntry[] = [];
  for await (const entry of store.history({ after: (last?.version ?? 0) - 1 })) if (!entry.refused) entries.push(entry);
  const known = entries.findIndex(({ version, time }) => version === last?.version && time === last.time);
  const touched = new Map<string, Touch[]>();
  if (known === 0) return { touched, scanned: undefined };

  // This is the first look, or the folder came back from a backup with another history. Nothing in it counts as meant.
  const isUnsure = known < 0;
  if (isUnsure) {
    entries.length = 0;
    for await (const entry of store.history()) if (!entry.refused) entries.push(entry);
    const paths = [...(await store.list()), ...state.hubPaths(), ...state.pending().map(({ path }) => path)];
    for (const path of paths) touched.set(path, []);
  }
  for (const { version, operation, changes } of isUnsure ? entries : entries.slice(0, known)) {
    for (const { path, kind } of changes) {
      if (!touched.has(path) && operation !== PULL && !isUnsure) touched.set(path, []);
      touched.get(path)?.push({ version, operation, kind, isUnsure });
    }
  }
  const { version = 0, time = "" } = entries[0] ?? {};
  return { touched, scanned: { version, time }, since: isUnsure ? undefined : last?.version };
}

/** A file that went by hand while one with its number and its words came is the same document under a new name. */
function pairRenames(edits: Edit[]): void {
  const identityOf = (path: string, text: string): string => {
    const number = decisionNumberOf(path);
    return `${folderOf(path)} ${number} ${number === undefined ? text : text.slice(Math.max(0, text.search(/^## /m)))}`;
  };
  const gone = new Map<string, Edit>();
  for (const edit of edits)
    if (edit.isStale && edit.text === undefined && edit.base) gone.set(identityOf(edit.path, edit.base), edit);
  for (const edit of gone.size > 0 ? edits : []) {
    if (edit.base !== undefined || edit.text === undefined || edit.kind !== "edit") continue;
    const old = gone.get(identityOf(edit.path, edit.text));
    if (!old || old.to !== undefined) continue;
    Object.assign(old, { isStale: false, to: edit.path });
    edit.from = old.path;
  }
}
