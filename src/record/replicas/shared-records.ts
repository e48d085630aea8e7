import { existsSync, mkdirSync, rmSync } from "node:fs";
import type { Home } from "../../core/projects/home.ts";
import { LocalRecord } from "../../core/projects/local-record.ts";
import type { Cause } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { plural } from "../../lib/text.ts";
import { isPortable } from "./paths.ts";
import type { Feed, SharedScope } from "./protocol.ts";
import { followPurges, newPurges } from "./purges.ts";
import type { ReplicaState } from "./replica-state.ts";

/** Brings a project's copy of a record that the hub shares up to date. Without a feed, the project no longer has it. */
export async function updateSharedRecord(
  home: Home,
  context: ToolContext,
  state: ReplicaState,
  cause: Cause,
  scope: SharedScope,
  feed?: Feed,
) {
  const place = home.sharedReplica(context.call.project.id, scope);
  const cursors = state.get("cursors");
  if (!feed || feed.cursor.record !== (cursors?.[scope] ?? feed.cursor).record)
    removeSharedRecord(home, context.call.project.id, scope);
  if (feed && (feed.documents.length > 0 || existsSync(place.folder))) {
    mkdirSync(place.folder, { recursive: true, mode: 0o700 });
    const record = await LocalRecord.open(home, place);
    try {
      const purges = newPurges(state, feed.purges);
      await record.store.transact(cause, async (draft) => {
        await record.store.refresh();
        if (feed.whole) for (const path of await record.store.list()) draft.remove(path);
        for (const { path, text } of feed.documents) if (isPortable(path)) draft.writes.set(path, text);
        draft.summary = plural(feed.documents.length, "file");
      });
      if (purges.length > 0) await followPurges(context, record, state, purges);
    } finally {
      record.close();
    }
  }
  state.set({ cursors: { ...cursors, [scope]: feed?.cursor } });
}

function removeSharedRecord(home: Home, projectId: string, scope: SharedScope): void {
  const { id, folder } = home.sharedReplica(projectId, scope);
  for (const path of [folder, home.indexFolder(id)]) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
