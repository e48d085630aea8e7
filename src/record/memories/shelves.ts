import type { ProjectRecord } from "../../core/projects/project-record.ts";
import type { Collection } from "../../core/search/collection.ts";
import type { SideRecord, ToolContext } from "../../core/tools/context.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { type Entry, type EntryKind, LABELS, type Memory, orderOf, type Summary } from "./entry.ts";

/** A record that holds entries. */
export interface Place {
  /** `project`, `personal`, or the name of a shared record. */
  scope: string;
  record: ProjectRecord;
}

/** The entries of one kind in one record. */
export interface Shelf<Item extends Entry> extends Place {
  kind: EntryKind<Item>;
  entries: Collection<Summary<Item>>;
}

export interface Found<Item extends Entry> {
  shelf: Shelf<Item>;
  item: Summary<Item>;
}

export function isShared({ scope }: Place): boolean {
  return scope !== "project" && scope !== "personal";
}

export async function shelfAt<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  place: Place,
): Promise<Shelf<Item>> {
  const owner = place.scope === "project" ? undefined : place.scope;
  return { ...place, kind, entries: await context.collection(kind, place.record, owner) };
}

/** All that the caller can see, nearest first. With `projectOnly`, what every teammate sees too. */
export async function shelvesOf<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  projectOnly = false,
): Promise<Shelf<Item>[]> {
  const { record, personal, shared, isOutsideProjects } = context.call;
  const shelves = isOutsideProjects ? [] : [await shelfAt(context, kind, { scope: "project", record })];
  if (projectOnly) return shelves;
  for (const side of kind.noun === "memory" ? [personal, ...shared] : shared) {
    const found = await side.find();
    if (found) shelves.push(await shelfAt(context, kind, { scope: scopeOf(context, side), record: found }));
  }
  return shelves;
}

/** `shared` is the record that holds for all projects. */
export async function placeToWrite(context: ToolContext, scope: string): Promise<Place> {
  const { record, personal, shared, isOutsideProjects } = context.call;
  if (scope === "project") {
    if (!isOutsideProjects) return { scope, record };
    throw new Refusal("no_project", "No project is set up here.", {
      guidance: "Run `precedent init` in the repository, pass `project`, or choose another scope.",
    });
  }
  const side =
    scope === "personal" ? personal : scope === "shared" ? shared.at(-1) : shared.find(({ name }) => name === scope);
  if (side) return { scope: scopeOf(context, side), record: await side.findOrCreate() };
  throw new Refusal("invalid_argument", `There is no scope ${JSON.stringify(scope)} here.`, {
    guidance: `The shared ones are: ${shared.map(({ name }) => name).join(", ")}.`,
  });
}

/** The first `limit` entries with a label, from all shelves, in the order of lists. */
export function labelled<Item extends Entry>(shelves: Shelf<Item>[], label: string, limit?: number): Found<Item>[] {
  const found = shelves.flatMap((shelf) => shelf.entries.find(label, limit).map((item) => ({ shelf, item })));
  return inOrder(found).slice(0, limit);
}

export function inOrder<One extends Found<Entry>>(found: One[]): One[] {
  const keyed = found.map((one) => ({ one, order: orderOf(one.item) }));
  return keyed.sort((a, b) => b.order - a.order).map(({ one }) => one);
}

/** In the project that it came from, a promoted memory would otherwise show twice. */
export function withoutCopies<One extends Found<Entry & Partial<Pick<Memory, "promoted_from">>>>(found: One[]): One[] {
  const contents = new Map(found.map(({ item }) => [item.id, item.content]));
  return found.filter(
    ({ item }) => item.status !== "active" || contents.get(item.promoted_from ?? "") !== item.content,
  );
}

export function countOf<Item extends Entry>(shelves: Shelf<Item>[], label: string): number {
  return shelves.reduce((total, { entries }) => total + entries.count(label), 0);
}

export async function requireEntry<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  id: string,
): Promise<Found<Item>> {
  const found = labelled(await shelvesOf(context, kind), LABELS.id(id));
  const [entry, twin] = found;
  if (entry && !twin) return entry;
  if (entry) {
    const files = found.map(({ shelf, item }) => `${item.path} (${shelf.scope})`).join(", ");
    throw new Refusal("ambiguous_id", `${found.length} files have the id ${entry.item.id}: ${files}.`, {
      guidance: "One is a copy. Give its file another name, or delete it.",
    });
  }
  throw new PrecedentError("not_found", `There is no ${kind.noun} ${JSON.stringify(id.slice(0, 100))}.`, {
    guidance: `Ids look like ${kind.prefix}7k3x9q2ab1; searches and lists give them.`,
  });
}

export async function fileOf({ shelf, item }: Found<Entry>): Promise<string> {
  const file = await shelf.record.store.read(item.path);
  if (file === undefined) throw new Refusal("not_found", `${item.id} was removed a moment ago.`);
  return file;
}

/** The entry with all of its content. */
export async function wholeOf<Item extends Entry>(found: Found<Item>): Promise<Found<Item>> {
  const { shelf, item } = found;
  if (item.full_length === undefined) return found;
  const parse = await shelf.kind.loadParser();
  return { shelf, item: { ...parse(item.path, await fileOf(found)), path: item.path } };
}

/** An entry as replies give it. */
export type View<Item extends Entry> = Summary<Item> & { scope: string };

export function viewOf<Item extends Entry>({ shelf, item }: Found<Item>): View<Item> {
  return { ...item, scope: shelf.scope };
}

function scopeOf({ call }: ToolContext, side: SideRecord): string {
  if (side === call.personal) return "personal";
  // A client that happens to be called "personal" must not pass for that scope.
  return side.name === "personal" || side.name === "project" ? `${side.name} (client)` : side.name;
}
