import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { screenInput } from "../../core/tools/screen.ts";
import { Refusal } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { type Triggered, wouldChange } from "../triggers/triggers.ts";
import { type Entry, type EntryKind, isInForce, LABELS } from "./entry.ts";
import { type Changes, formatEntry, newId, pathOf, storedContent, titleOf, withChanges } from "./format.ts";
import { objectionToDeletingEntry } from "./obstacles.ts";
import { recallRejection, repeatOf } from "./rejected-before.ts";
import { awaitsAdmin, checkGoverns } from "./rights.ts";
import { type EntrySource, type Found, fileOf, isShared, labelled, type Place, sourceAt } from "./sources.ts";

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
  source: EntrySource<Item>,
  entry: NewEntry<Item>,
  id: string = newId(source.kind),
): Promise<Written<Item>> {
  screenMetadata(entry);
  const status =
    entry.status !== "rejected" && (await mustWait(context, source.kind, source)) ? "proposed" : entry.status;
  const path = pathOf(source.kind, id, entry.title?.trim() || titleOf(entry.content));
  const fields = {
    ...entry,
    status,
    author: entry.author ?? context.author,
    created_at: entry.created_at ?? context.call.cause.time,
  };
  return put(draft, source, path, formatEntry<Item>(fields), status === "proposed" ? "proposed" : "created");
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
  const { source } = found;
  const { path } = found.item;
  const file = await fileOf(found);
  const before = (await source.kind.loadParser())(path, file);
  const changes = differing(before, wanted);
  if (Object.keys(changes).length === 0) return { source, item: { ...before, path }, outcome: "unchanged" };
  if (before.status !== "active" && before.author !== context.author)
    checkGoverns(context, source, "change someone else's proposal for");

  const isRewritten =
    "content" in changes || "title" in changes || (before.status !== "active" && "triggers" in changes);
  const revision = isRewritten && {
    revision_count: before.revision_count + 1,
    updated_at: context.call.cause.time,
    author: context.author,
    reviewed_by: undefined,
  };
  const after = withChanges<Item>(file, { ...changes, ...revision });
  if (before.status !== "active" || !(await mustWait(context, source.kind, source)))
    return put(draft, source, path, after, "updated");
  const proposal = withChanges<Entry>(after, {
    status: "proposed",
    replaces: before.id,
    replaces_hash: shortHash(file),
    author: context.author,
    reviewed_by: undefined,
  });
  const waiting = await sameProposal(context, source, path, proposal, "proposed");
  if (waiting) return { ...waiting, outcome: "unchanged" };
  const proposed = await put(
    draft,
    source,
    pathOf(source.kind, newId(source.kind), before.title),
    proposal,
    "proposed",
  );
  if ("content" in changes) recallRejection(source, proposed.item, true);
  const rejected = await sameProposal(context, source, path, proposal, "rejected");
  if (rejected) throw repeatOf(rejected.item);
  return proposed;
}

const NO_EFFECT = { author: null, updated_at: null, status: null, status_reason: null, reviewed_by: null };

/** One with this status that would make the same change, whoever made it and whenever. */
async function sameProposal<Item extends Entry>(
  context: ToolContext,
  source: EntrySource<Item>,
  path: string,
  proposal: string,
  status: Entry["status"],
): Promise<Found<Item> | undefined> {
  const parse = await source.kind.loadParser();
  const effectOf = (file: string): string => {
    const entry = parse(path, file);
    return JSON.stringify({ ...entry, ...NO_EFFECT, archived_at: Boolean(entry.archived_at) });
  };
  const [{ id, title }, wanted] = [parse(path, proposal), effectOf(proposal)];
  for (const found of labelled([await sourceAt(context, source.kind, source)], LABELS.title(title)))
    if (found.item.replaces === id && found.item.status === status && effectOf(await fileOf(found)) === wanted)
      return found;
  return undefined;
}

export function updateEntry<Item extends Entry>(
  context: ToolContext,
  found: Found<Item>,
  changes: (current: Item) => Changes<Item>,
): Promise<Written<Item>> {
  const { kind, record } = found.source;
  return context.transact(async (draft) => {
    const current = (await kind.loadParser())(found.item.path, await fileOf(found));
    return changeEntry(context, draft, found, changes(current));
  }, record);
}

export async function deleteEntry(context: ToolContext, found: Found<Entry>) {
  const { source, item } = found;
  checkGoverns(context, source, "delete from", `Propose its end with archive_${source.kind.noun}.`);
  return context.transact(async (draft) => {
    const objection = await objectionToDeletingEntry(context, found);
    if (objection) throw new Refusal("forbidden", objection);
    const current = (await source.kind.loadParser())(item.path, await fileOf(found));
    if (isInForce(current) && (await mustWait(context, source.kind, source))) {
      throw new Refusal("needs_approval", `${item.id} is in force, and ending that needs a person's approval.`, {
        guidance: `Propose it with archive_${source.kind.noun}.`,
      });
    }
    draft.remove(item.path);
    draft.summary = item.id;
    return { status: "ok", deleted: item.id, path: item.path, scope: source.scope };
  }, source.record);
}

/** The arguments that were given, as changes. */
export function given<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;
}

/** Its values were screened one by one, but a key can be a secret too, or be what shows a value to be one. */
function screenMetadata(fields: object): void {
  if ("metadata" in fields && fields.metadata) screenInput(JSON.stringify(fields.metadata), "metadata");
}

function differing<Item extends Entry>(
  before: Item & Partial<Triggered>,
  { triggers, ...wanted }: Changes<Item>,
): Changes<Item> {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(key === "content" ? storedContent(String(value)) : value) !==
    JSON.stringify(before[key as keyof Item]);
  const changes = Object.fromEntries(Object.entries(wanted).filter(differs));
  // The same triggers, given again or with a new text, say that they still hold.
  const isNews =
    triggers && (before.triggers_outdated || "content" in changes || wouldChange(before.triggers ?? {}, triggers));
  return { ...changes, ...(isNews && { triggers }) } as Changes<Item>;
}

/** The reply is read back from the file, so it shows what the next reader will see. */
async function put<Item extends Entry>(
  draft: Draft,
  source: EntrySource<Item>,
  path: string,
  file: string,
  outcome: Written<Item>["outcome"],
): Promise<Written<Item>> {
  const item = { ...(await source.kind.loadParser())(path, file), path };
  draft.write(path, file);
  draft.summary = item.id;
  return { source, item, outcome };
}
