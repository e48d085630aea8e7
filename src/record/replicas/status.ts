import type { Home } from "../../core/projects/home.ts";
import type { Project } from "../../core/projects/registry.ts";
import type { Store } from "../../core/store/store.ts";
import { oneLine, plural, withRest } from "../../lib/text.ts";
import { listConflicts } from "./conflicts.ts";
import { commitText, isInGit } from "./git-copy/text.ts";
import { changesOf, localEdits } from "./local-edits.ts";
import { heldText, linkOf } from "./replica.ts";
import { ReplicaState } from "./replica-state.ts";
import { screenChanges } from "./screening.ts";

const MAX_LISTED = 20;

/** Where a replica stands, from this machine alone. It changes nothing and waits for no sync. */
export async function syncStatus(
  home: Home,
  project: Project,
  store: Store,
): Promise<{ lines: string[]; json: object }> {
  const { server } = linkOf(project);
  const state = new ReplicaState(home.replicaFolder(project.id));
  try {
    await store.refresh();
    const { edits, unreadable } = project.isInRepo ? { edits: [], unreadable: [] } : await localEdits(store, state);
    const copy = state.get("copy");
    const changes = changesOf(edits);
    const held = [...unreadable, ...screenChanges(changes, (path) => state.hubText(path))];
    const stale = edits.filter(({ isStale, path }) => isStale && state.hubText(path) !== undefined);
    const [conflicts, syncedAt, notices = []] = [
      await listConflicts(store),
      state.get("syncedAt"),
      state.get("notices"),
    ];
    const lines = [
      `Hub:         ${server} (${syncedAt ? `last synced ${syncedAt}` : "never synced"})`,
      ...(copy && isInGit(copy)
        ? [`Hub's copy:  ${commitText(copy)}, made ${copy.copied_at.slice(0, 16)}Z (precedent sync refreshes it)`]
        : []),
      ...section(
        `Unpushed:    ${plural(changes.length, "file")} (precedent sync)`,
        changes.map(({ path }) => path),
      ),
      ...section("Held back:", held.map(heldText)),
      ...section(
        "To pull:     missing or older here",
        stale.map(({ path }) => path),
      ),
      ...section(
        `Conflicts:   ${conflicts.length} to settle (precedent list-conflicts <id>, precedent resolve-conflict <id>)`,
        conflicts.map(({ id, path, reason }) => `${id} ${path}: ${reason}`),
      ),
      ...section("Since the last sync that you ran:", notices),
    ];
    const [unpushed, missing] = [changes, stale].map((list) => list.map(({ path }) => path));
    return {
      lines,
      json: { server_url: server, synced_at: syncedAt, unpushed, held, stale: missing, conflicts, notices, copy },
    };
  } finally {
    state.close();
  }
}

function section(heading: string, items: string[]): string[] {
  if (items.length === 0) return [];
  return [heading, ...withRest(items.slice(0, MAX_LISTED), items.length).map((item) => `  ${oneLine(item, 400)}`)];
}
