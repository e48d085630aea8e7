import type { Draft } from "../../core/store/store.ts";
import { shortHash } from "../../lib/hash.ts";
import { type Entry, LABELS } from "../memories/entry.ts";
import { withChanges } from "../memories/format.ts";
import { type Found, fileOf, labelled } from "../memories/sources.ts";
import { mapSides } from "../merge/lines.ts";
import { mergeDocument } from "../merge/merge-document.ts";

/** Both sides change these, which is no dispute. */
const NO_BOOKKEEPING = {
  status: undefined,
  replaces: undefined,
  replaces_hash: undefined,
  author: undefined,
  reviewed_by: undefined,
  updated_at: undefined,
  revision_count: undefined,
};

/**
 * Once `approved` has made `after` of `target`, the other changes that wait for it are put on top of that.
 * One that collides stays as it is, and can no longer be approved.
 */
export async function rebaseProposals(
  draft: Draft,
  target: Found<Entry>,
  approved: Entry,
  after: string,
): Promise<void> {
  const before = await fileOf(target);
  for (const other of labelled([target.source], LABELS.proposed)) {
    const { id, path, replaces, replaces_hash: hash, author, updated_at, revision_count: count } = other.item;
    if (id === approved.id || replaces !== target.item.id || hash !== shortHash(before)) continue;
    // Whoever would archive or restore it has not seen what it now says.
    if (other.item.archived_at !== target.item.archived_at) continue;
    const sides = { base: before, ours: after, theirs: await fileOf(other) };
    const { text, conflict } = mergeDocument(
      path,
      mapSides(sides, (file) => withChanges<Entry>(file, NO_BOOKKEEPING)),
    );
    if (conflict || text === undefined) continue;
    const rewrites = count - target.item.revision_count;
    const bookkeeping = {
      status: "proposed" as const,
      replaces,
      replaces_hash: shortHash(after),
      author,
      updated_at: rewrites > 0 ? updated_at : approved.updated_at,
      revision_count: approved.revision_count + rewrites,
    };
    draft.write(path, withChanges<Entry>(text, bookkeeping));
  }
}
