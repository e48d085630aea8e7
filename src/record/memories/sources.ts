import type { ProjectRecord } from "../../core/projects/project-record.ts";
import type { Collection } from "../../core/search/collection.ts";
import type { CrossProjectRecord, ToolContext } from "../../core/tools/context.ts";
import { hasCode, PrecedentError, Refusal } from "../../lib/errors.ts";
import { type Entry, type EntryKind, LABELS, type Memory, orderOf, type Summary } from "./entry.ts";

/** A record that holds entries. */
export interface Place {
  /** `project`, `personal`, or the name of a shared record. */
  scope: string;
  record: ProjectRecord;
}

/** The entries of one kind in one record. */
export interface EntrySource<Item extends Entry> extends Place {
  kind: EntryKind<Item>;
  entries: Collection<Summary<Item>>;
}

export interface Found<Item extends Entry> {
  source: EntrySource<Item>;
  item: Summary<Item>;
}

export function isShared({ scope }: Place): boolean {
  return scope !== "project" && scope !== "personal";
}

export async function sourceAt<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  place: Place,
): Promise<EntrySource<Item>> {
  const owner = place.scope === "project" ? undefined : place.scope;
  return { ...place, kind, entries: await context.collection(kind, place.record, owner) };
}

/** All that the caller can see, nearest first. With `projectOnly`, what every teammate sees too. */
export async function sourcesOf<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  projectOnly = false,
): Promise<EntrySource<Item>[]> {
  const { record, personal, shared, isOutsideProjects } = context.call;
  const sources = isOutsideProjects ? [] : [await sourceAt(context, kind, { scope: "project", record })];
  if (projectOnly) return sources;
  for (const other of kind.noun === "memory" ? [personal, ...shared] : shared) {
    const found = await other.find();
    if (found) sources.push(await sourceAt(context, kind, { scope: scopeOf(context, other), record: found }));
  }
  return sources;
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
  const other =
    scope === "personal" ? personal : scope === "shared" ? shared.at(-1) : shared.find(({ name }) => name === scope);
  if (other) return { scope: scopeOf(context, other), record: await other.findOrCreate() };
  throw new Refusal("invalid_argument", `There is no scope ${JSON.stringify(scope)} here.`, {
    guidance: `The shared ones are: ${shared.map(({ name }) => name).join(", ")}.`,
  });
}

/** The first `limit` entries with a label, from all sources, in the order of lists. */
export function labelled<Item extends Entry>(
  sources: EntrySource<Item>[],
  label: string,
  limit?: number,
): Found<Item>[] {
  const found = sources.flatMap((source) => source.entries.find(label, limit).map((item) => ({ source, item })));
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

export function countOf<Item extends Entry>(sources: EntrySource<Item>[], label: string): number {
  return sources.reduce((total, { entries }) => total + entries.count(label), 0);
}

export async function requireEntry<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  id: string,
): Promise<Found<Item>> {
  const found = labelled(await sourcesOf(context, kind), LABELS.id(id));
  const [entry, duplicate] = found;
  if (entry && !duplicate) return entry;
  if (entry) {
    const files = found.map(({ source, item }) => `${item.path} (${source.scope})`).join(", ");
    throw new Refusal("ambiguous_id", `${found.length} files have the id ${entry.item.id}: ${files}.`, {
      guidance: "One is a copy. Give its file another name, or delete it.",
    });
  }
  throw new PrecedentError("not_found", `There is no ${kind.noun} ${JSON.stringify(id.slice(0, 100))}.`, {
    guidance: `Ids look like ${kind.prefix}7k3x9q2ab1; searches and lists give them.`,
  });
}

/** For a write that may remove its entry: a retry no longer finds that, and is given the first outcome. */
export async function removingOnce<Item extends Entry, Result>(
  context: ToolContext,
  kind: EntryKind<Item>,
  id: string,
  write: (found: Found<Item>) => Promise<Result>,
): Promise<Result> {
  try {
    return await write(await requireEntry(context, kind, id));
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    for (const { record } of await sourcesOf(context, kind)) {
      const earlier = await context.earlierResult<Result>(record.store);
      if (earlier) return earlier;
    }
    throw error;
  }
}

export async function fileOf({ source, item }: Found<Entry>): Promise<string> {
  const file = await source.record.store.read(item.path);
  if (file === undefined) throw new Refusal("not_found", `${item.id} was removed a moment ago.`);
  return file;
}

/** The entry with all of its content. */
export async function wholeOf<Item extends Entry>(found: Found<Item>): Promise<Found<Item>> {
  const { source, item } = found;
  if (item.full_length === undefined) return found;
  const parse = await source.kind.loadParser();
  return { source, item: { ...parse(item.path, await fileOf(found)), path: item.path } };
}

/** An entry as replies give it. */
export type View<Item extends Entry> = Summary<Item> & { scope: string };

export function viewOf<Item extends Entry>({ source, item }: Found<Item>): View<Item> {
  return { ...item, scope: source.scope };
}

function scopeOf({ call }: ToolContext, other: CrossProjectRecord): string {
  if (other === call.personal) return "personal";
  // A client that happens to be called "personal" must not pass for that scope.
  return other.name === "personal" || other.name === "project" ? `${other.name} (client)` : other.name;
}
