import type { ToolContext } from "../../core/tools/context.ts";
import { plural } from "../../lib/text.ts";
import { type Entry, type EntryKind, LABELS, type Memory } from "./entry.ts";
import { idIn, storedContent } from "./format.ts";
import { contentLabel } from "./indexing.ts";
import { awaitsAdmin } from "./rights.ts";
import { labelled, placeToWrite, sourceAt, sourcesOf } from "./sources.ts";
import { addEntry, type NewEntry } from "./writing.ts";

export interface Arrival<Item extends Entry> {
  scope: string;
  entry: NewEntry<Item> & Pick<Memory, "topic_key">;
  /** Kept if it is one of ours and still free, so that references to it hold. */
  id?: string;
}

export interface Imported {
  imported: number;
  /** Of those imported, how many wait for a person. */
  proposed: number;
  /** Their content was there already. */
  skipped: number;
  ids: string[];
}

/** One commit for each scope. Nothing is replaced, and a second import of the same adds nothing. */
export async function importEntries<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  arrivals: Arrival<Item>[],
): Promise<Imported> {
  const result: Imported = { imported: 0, proposed: 0, skipped: 0, ids: [] };
  const places = [];
  for (const scope of new Set(arrivals.map((arrival) => arrival.scope)))
    places.push({ asked: scope, place: await placeToWrite(context, scope) });
  for (const { asked, place } of places) {
    const visible = await sourcesOf(context, kind);
    await context.transact(async (draft) => {
      const source = await sourceAt(context, kind, place);
      const seen = new Set<string>();
      for (const { entry, id: wanted } of arrivals.filter(({ scope }) => scope === asked)) {
        const label = contentLabel(storedContent(entry.content));
        // The same words under two titles or topics are two entries.
        const identity = `${label} ${entry.title} ${LABELS.topic(entry.topic_key ?? "")} ${entry.status} ${entry.archived_at}`;
        const isHere = labelled([source], label).some(({ item }) => !entry.title || item.title === entry.title);
        if (isHere || seen.has(identity)) {
          result.skipped++;
          continue;
        }
        const isFree =
          wanted?.startsWith(kind.prefix) &&
          idIn(wanted) === wanted &&
          !seen.has(wanted) &&
          labelled(visible, LABELS.id(wanted), 1).length === 0;
        // Whoever can only propose cannot put their words in another's mouth.
        const author = context.call.isUnattended || awaitsAdmin(context, place) ? undefined : entry.author;
        const { item, outcome } = await addEntry(
          context,
          draft,
          source,
          { ...entry, author },
          isFree ? wanted : undefined,
        );
        seen.add(identity).add(item.id);
        result.imported = result.ids.push(item.id);
        if (outcome === "proposed") result.proposed++;
        context.call.progress?.(`Importing ${kind.name}`, result.imported + result.skipped, arrivals.length);
      }
      draft.summary = plural(draft.writes.size, kind.noun, kind.name);
      return {};
    }, place.record);
  }
  return result;
}
