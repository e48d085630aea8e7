import type { ProjectRecord } from "../../core/projects/project-record.ts";
import type { Redaction } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { type Fingerprint, searchFor } from "../history/fingerprint.ts";
import type { Purged } from "../history/purged-text.ts";
import { purgeRecord, redactionOf } from "../history/purging.ts";
import type { Answer } from "./protocol.ts";
import type { ReplicaState } from "./replica-state.ts";

/** Does here what the hub did: finds each purged text in this copy, and takes it out of files, history and indexes. */
export async function followPurges(
  context: ToolContext,
  record: ProjectRecord,
  state: ReplicaState,
  purges: Fingerprint[],
): Promise<Purged> {
  const { looking, found } = searchFor(purges);
  await record.store.refresh();
  await record.store.rewriteHistory(looking);
  state.redact(looking);
  const redactions = [...found].map(redactionOf);
  let done = { files: [] as string[], entries: 0 };
  if (redactions.length > 0) {
    const redaction: Redaction = {
      text: (value) => redactions.reduce((clean, { text }) => text(clean), value),
      path: (value) => redactions.reduce((clean, { path }) => path(clean), value),
    };
    if (record === context.call.record) state.redact(redaction);
    done = await purgeRecord(context, record, redaction);
  }
  state.set({ purged: [...(state.get("purged") ?? []), ...purges.map(({ salt }) => salt)] });
  return { files: done.files, history_entries: done.entries };
}

/** Keeps the hub's word of its purges, for the day that it comes back from a backup without them. */
export function rememberPurges(state: ReplicaState, { feed, diverged, sides }: Answer): void {
  const told = [feed, diverged, sides.client, sides.hub].flatMap((part) => part?.purges ?? []);
  if (told.length === 0) return;
  const bySalt = new Map([...(state.get("purges") ?? []), ...told].map((purge) => [purge.salt, purge]));
  state.set({ purges: [...bySalt.values()] });
}

export function newPurges(state: ReplicaState, purges: Fingerprint[]): Fingerprint[] {
  const done = purges.length > 0 ? state.get("purged") : [];
  return purges.filter(({ salt }) => !done?.includes(salt));
}
