import { shortHash } from "../../lib/hash.ts";
import { decisionNumberOf } from "../../record/decisions/decision.ts";
import type { Cursor, Move, PushedChange } from "../../record/replicas/protocol.ts";
import type { RecordFeed } from "./feed.ts";

/** What a replica hands back to a hub that was restored, each text with the one that it and the hub's both come from. */
export interface Recovery {
  changes: PushedChange[];
  /** Decisions that the hub has under another number. */
  duplicates: Move[];
}

/** Leaves out what the hub has taken in already, from this replica or from one that saw further. */
export async function traceLost(feed: RecordFeed, cursor: Cursor, offered: PushedChange[]): Promise<Recovery> {
  const { store } = feed;
  const recovery: Recovery = { changes: [], duplicates: [] };
  for (const { path, text, past = [] } of offered) {
    if (text === undefined) continue;
    const known = await store.lineage.known(past);
    const here = known[0]?.path ?? path;
    const [from, to] = [decisionNumberOf(path), decisionNumberOf(here)];
    const isDuplicate = from !== undefined && to !== undefined && from !== to;
    if (isDuplicate) recovery.duplicates.push({ number: { kind: "D", from, to }, path: { from: path, to: here } });
    if (known[0] && known[0].mark === past.at(-1)) continue;

    const shared = known.find(({ ordinal, text }) => ordinal >= 0 || text !== null);
    const version = shared?.version ?? (await feed.lastUnmarked(cursor));
    // Without a past, only the text itself can show that the hub has had it.
    const lastHad = await feed.lastHad(path, shortHash(text));
    if (lastHad !== undefined && (past.length === 0 || lastHad > version)) continue;
    const base = shared?.text ?? (await store.readAt(shared?.path ?? path, version));
    recovery.changes.push({ path, base, text, past, explicit: true });
  }
  return recovery;
}

/** Notes where each text went, inside the commit that takes it in. */
export async function noteRecovered(feed: RecordFeed, changes: PushedChange[], pathOf: (path: string) => string) {
  const { store } = feed;
  const version = (await store.version()) + 1;
  for (const { path, text, past = [] } of changes) await store.lineage.absorb(pathOf(path), version, past, text);
  // A document's last mark must stand for its own text, even if this commit leaves that as it is.
  await store.lineage.extend(
    changes.map(({ path }) => pathOf(path)),
    version,
  );
}
