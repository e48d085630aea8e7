import type { ToolContext } from "../../core/tools/context.ts";
import { shortHash } from "../../lib/hash.ts";
import { type Entry, LABELS } from "./entry.ts";
import { objectionToDeleting } from "./rights.ts";
import { type Found, fileOf, labelled } from "./sources.ts";

/** What would be refused, so that a page need not offer it. */
export interface Obstacles {
  /** It is a proposed change to an entry that has changed or gone since. */
  cannot_approve?: true;
  cannot_delete?: true;
}

export async function obstaclesOf(context: ToolContext, found: Found<Entry>): Promise<Obstacles> {
  const { status, replaces } = found.item;
  return {
    ...(status === "proposed" && replaces && !(await unchangedTargetOf(found)) && { cannot_approve: true }),
    ...((await objectionToDeletingEntry(context, found)) && { cannot_delete: true }),
  };
}

/** What a proposed change would replace, if that still reads as it did when the change was proposed. */
export async function unchangedTargetOf({ source, item }: Found<Entry>): Promise<Found<Entry> | undefined> {
  const [target] = labelled([source], LABELS.id(item.replaces ?? ""));
  return target && shortHash(await fileOf(target)) === item.replaces_hash ? target : undefined;
}

export async function objectionToDeletingEntry(
  context: ToolContext,
  { source, item }: Found<Entry>,
): Promise<string | undefined> {
  const isProjectMemory = source.scope === "project" && source.kind.noun === "memory";
  return isProjectMemory ? objectionToDeleting(context, item.path) : undefined;
}
