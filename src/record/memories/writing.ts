import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { screenInput } from "../../core/tools/screen.ts";
import { Refusal } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { type Entry, type EntryKind, isInForce } from "./entry.ts";
import { type Changes, formatEntry, newId, pathOf, storedContent, titleOf, withChanges } from "./format.ts";
import { awaitsAdmin, checkGoverns, objectionToDeleting } from "./rights.ts";
import { type Found, fileOf, isShared, type Place, type Shelf } from "./shelves.ts";

export type NewEntry<Item extends Entry> = Changes<Item> & { content: string };

export interface Written<Item extends Entry> extends Found<Item> {
  outcome: "created" | "updated" | "unchanged" | "proposed";
}

/** Conventions and shared memories bind others, so they are what may have to wait for a person. */
export async function mustWait(
  context: ToolContext,
  { noun }: Pick<EntryKind<Entry>, "noun">,
  place: Place,
): Promise<boolean> {
  if (awaitsAdmin(context, place)) {
    context.warn("A change to what projects share waits for an admin of the hub.");
    return true;
  }
  return (noun === "convention" || isShared(place)) && (await context.needsApproval());
}

export async function addEntry<Item extends Entry>(
  context: ToolContext,
  draft: Draft,
  shelf: Shelf<Item>,
  entry: NewEntry<Item>,
  id: string = newId(shelf.kind),
): Promise<Written<Item>> {
  screenMetadata(entry);
  const status =
    entry.status !== "rejected" && (await mustWait(context, shelf.kind, shelf)) ? "proposed" : entry.status;
  const path = pathOf(shelf.kind, id, entry.title?.trim() || titleOf(entry.content));
  const fields = {
    ...entry,
    status,
    author: entry.author ?? context.author,
    created_at: entry.created_at ?? context.call.cause.time,
  };
  return put(draft, shelf, path, formatEntry<Item>(fields), status === "proposed" ? "proposed" : "created");
}

/**
 * Changes an entry in place, and history keeps what it was. A change that has to wait for a person becomes a proposed
 * copy instead, and the entry stays as it is until that is approved.
 */
export async function changeEntry<Item extends Entry>(
  context: ToolContext,
  draft: Draft,
  found: Found<Item>,
  wanted: Changes<Item>,
): Promise<Written<Item>> {
  screenMetadata(wanted);
  const { shelf } = found;
  const { path } = found.item;
  const file = await fileOf(found);
  const before = (await shelf.kind.loadParser())(path, file);
  const changes = differing(before, wanted);
  if (Object.keys(changes).length === 0) return { shelf, item: { ...before, path }, outcome: "unchanged" };
  if (before.status !== "active" && before.author !== context.author)
    checkGoverns(context, shelf, "change someone else's proposal for");

  const isRewritten = "content" in changes || "title" in changes;
  const revision = isRewritten && {
    revision_count: before.revision_count + 1,
    updated_at: context.call.cause.time,
    author: context.author,
    reviewed_by: undefined,
  };
  const after = withChanges<Item>(file, { ...changes, ...revision });
  if (before.status !== "active" || !(await mustWait(context, shelf.kind, shelf)))
    return put(draft, shelf, path, after, "updated");
  const proposal = withChanges<Entry>(after, {
    status: "proposed",
    replaces: before.id,
    replaces_hash: shortHash(file),
    author: context.author,
  });
  return put(draft, shelf, pathOf(shelf.kind, newId(shelf.kind), before.title), proposal, "proposed");
}

export function updateEntry<Item extends Entry>(
  context: ToolContext,
  found: Found<Item>,
  changes: (current: Item) => Changes<Item>,
): Promise<Written<Item>> {
  const { kind, record } = found.shelf;
  return context.transact(async (draft) => {
    const current = (await kind.loadParser())(found.item.path, await fileOf(found));
    return changeEntry(context, draft, found, changes(current));
  }, record);
}

export async function deleteEntry(context: ToolContext, found: Found<Entry>): Promise<void> {
  const { shelf, item } = found;
  checkGoverns(context, shelf, "delete from", `Propose its end with archive_${shelf.kind.noun}.`);
  await context.transact(async (draft) => {
    const isProjectMemory = shelf.scope === "project" && shelf.kind.noun === "memory";
    const objection = isProjectMemory && (await objectionToDeleting(context, item.path));
    if (objection) throw new Refusal("forbidden", objection);
    const current = (await shelf.kind.loadParser())(item.path, await fileOf(found));
    if (isInForce(current) && (await mustWait(context, shelf.kind, shelf))) {
      throw new Refusal("needs_approval", `${item.id} is in force, and ending that needs a person's approval.`, {
        guidance: `Propose it with archive_${shelf.kind.noun}.`,
      });
    }
    draft.remove(item.path);
    draft.summary = item.id;
    return {};
  }, shelf.record);
}

/** The arguments that were given, as changes. */
export function given<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;
}

/** Its values were screened one by one, but a key can be a secret too, or be what shows a value to be one. */
function screenMetadata(fields: object): void {
  if ("metadata" in fields && fields.metadata) screenInput(JSON.stringify(fields.metadata), "metadata");
}

function differing<Item extends Entry>(before: Item, wanted: Changes<Item>): Changes<Item> {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(key === "content" ? storedContent(String(value)) : value) !==
    JSON.stringify(before[key as keyof Item]);
  return Object.fromEntries(Object.entries(wanted).filter(differs)) as Changes<Item>;
}

/** The reply is read back from the file, so it shows what the next reader will see. */
async function put<Item extends Entry>(
  draft: Draft,
  shelf: Shelf<Item>,
  path: string,
  file: string,
  outcome: Written<Item>["outcome"],
): Promise<Written<Item>> {
  const item = { ...(await shelf.kind.loadParser())(path, file), path };
  draft.write(path, file);
  draft.summary = item.id;
  return { shelf, item, outcome };
}
