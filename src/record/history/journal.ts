import { folderOf } from "../../core/store/paths.ts";
import type { HistoryEntry, Store } from "../../core/store/store.ts";
import { DECISIONS_FOLDER, stemOf } from "../decisions/decision.ts";
import { SNAPSHOT } from "./operations.ts";

/** Every attempt to write, oldest first, in the shape of Nauro's journal. */
export async function journalOf(store: Store): Promise<object[]> {
  const events: object[] = [];
  for await (const entry of store.history())
    if (entry.operation !== SNAPSHOT) events.push(entry.event ?? eventOf(entry));
  return events.reverse();
}

function eventOf({ version, time, operation, origin, refused, changes }: HistoryEntry): object {
  const [first] = changes;
  const isDecision = first && folderOf(first.path) === DECISIONS_FOLDER;
  return {
    event_version: 1,
    timestamp: time,
    event_type: "write",
    operation,
    target: isDecision ? DECISIONS_FOLDER : changes.at(-1)?.path,
    status: refused ? "rejected" : "committed",
    reason: refused,
    version: refused ? undefined : version,
    decision_id: isDecision && changes.length <= 3 ? stemOf(first.path) : undefined,
    origin: { transport: origin.transport, client_name: origin.client, client_version: origin.clientVersion },
  };
}
