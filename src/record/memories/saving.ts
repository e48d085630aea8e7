import type { ToolContext } from "../../core/tools/context.ts";
import { type Triggered, wouldChange } from "../triggers/triggers.ts";
import { type Entry, type EntryKind, isInForce, LABELS, type Memory } from "./entry.ts";
import type { Changes } from "./format.ts";
import { contentLabel } from "./indexing.ts";
import { recallRejection } from "./rejected-before.ts";
import { type Saved, savedOf } from "./saved.ts";
import { entriesLike } from "./similar.ts";
import { labelled, placeToWrite, sourceAt, sourcesOf } from "./sources.ts";
import { addEntry, changeEntry, given, type NewEntry, type Written } from "./writing.ts";

/** Adds an entry and shows those like it. Only a `topic_key` replaces anything, and only within this scope. */
export async function saveEntry<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  scope: string,
  entry: NewEntry<Item> & Pick<Memory, "topic_key">,
): Promise<Saved<Item>> {
  const place = await placeToWrite(context, scope);
  let rejection: string | undefined;
  const written = await context.transact(async (draft): Promise<Written<Item>> => {
    const source = await sourceAt(context, kind, place);
    if (entry.topic_key) {
      const onTopic = labelled([source], LABELS.topic(entry.topic_key));
      const known = onTopic.find(({ item }) => isInForce(item)) ?? onTopic[0];
      return known
        ? changeEntry<Item>(context, draft, known, { ...(given(entry) as Changes<Item>), archived_at: undefined })
        : addEntry<Item>(context, draft, source, entry);
    }
    const repeated = labelled([source], contentLabel(entry.content)).find(({ item }) => isRepeat(item, entry));
    if (repeated) return { ...repeated, outcome: "unchanged" };
    const added = await addEntry<Item>(context, draft, source, entry);
    rejection = recallRejection(source, added.item, added.outcome === "proposed");
    return added;
  }, place.record);
  const isNew = written.outcome === "created" || written.outcome === "proposed";
  const similar = isNew ? entriesLike(await sourcesOf(context, kind), written.item) : [];
  return { ...savedOf(written, similar), earlier_rejection: rejection };
}

/** A retried call says nothing that the entry with its content does not. */
function isRepeat(
  existing: Entry & Partial<Triggered>,
  { content: _content, triggers, ...fields }: NewEntry<Entry>,
): boolean {
  const isSaid = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) === JSON.stringify(existing[key as keyof Entry]);
  return (
    existing.status !== "rejected" &&
    !existing.archived_at &&
    !existing.replaces &&
    !wouldChange(existing.triggers ?? {}, triggers ?? {}) &&
    Object.entries(given(fields)).every(isSaid)
  );
}
