import * as v from "valibot";
import { flag, integer } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { ID } from "./arguments.ts";
import type { Entry, EntryKind } from "./entry.ts";
import type { Changes } from "./format.ts";
import { obstaclesOf } from "./obstacles.ts";
import { savedOf, savedText } from "./saved.ts";
import { type Found, removingOnce, requireEntry, viewOf, wholeOf } from "./sources.ts";
import { entryText } from "./text.ts";

// The tools that memories and conventions have in common.

function aboutOne({ prefix }: Pick<EntryKind<Entry>, "prefix">, flags = "") {
  return { positional: ["id"], examples: [`${prefix}7k3x9q2ab1${flags}`], worksAnywhere: true as const };
}

export function readingTool<Item extends Entry>(kind: EntryKind<Item>) {
  return defineTool({
    ...aboutOne(kind),
    description: `Read a ${kind.noun} whole.`,
    input: v.object({
      id: ID,
      revision: v.optional(integer(1)),
      offset: v.optional(integer(0)),
    }),
    effect: "read",
    permission: `${kind.noun}:read`,
    async run({ id, revision }, context) {
      const found = await requireEntry(context, kind, id);
      const isCurrent = revision === undefined || revision === found.item.revision_count;
      const shown = isCurrent ? await wholeOf(found) : await revisionOf(found, revision);
      return { ...viewOf(shown), ...(await obstaclesOf(context, found)) };
    },
    text: (entry, { offset }) => entryText(entry, offset),
  });
}

/** A tool that sets one mark, such as `pinned`. `done` says what the entry then is. */
export function markingTool<Item extends Entry>(
  kind: EntryKind<Item>,
  { description, done, mark }: { description: string; done: string; mark(current: Item, now: string): Changes<Item> },
) {
  return defineTool({
    ...aboutOne(kind),
    description,
    input: v.object({ id: ID }),
    effect: "write",
    permission: `${kind.noun}:write`,
    writes: ({ id }) => ({ entries: [id] }),
    async run({ id }, context) {
      const { updateEntry } = await import("./writing.ts");
      const found = await requireEntry(context, kind, id);
      return savedOf(await updateEntry(context, found, (current) => mark(current, context.call.cause.time)));
    },
    text: (saved) => savedText(saved, done),
  });
}

export function archivingTool(kind: EntryKind<Entry>) {
  return markingTool(kind, {
    description: `Hide a ${kind.noun} from searches and briefings. restore_${kind.noun} undoes it.`,
    done: "archived",
    mark: ({ archived_at }, now) => ({ archived_at: archived_at ?? now }),
  });
}

export function restoringTool(kind: EntryKind<Entry>) {
  return markingTool(kind, {
    description: `Bring back an archived ${kind.noun}.`,
    done: "restored",
    mark: () => ({ archived_at: undefined }),
  });
}

export function deletingTool(kind: EntryKind<Entry>) {
  return defineTool({
    ...aboutOne(kind, " --confirm"),
    description: `Delete a ${kind.noun}. History keeps its text; only \`precedent purge\` removes a secret from there.`,
    input: v.object({ id: ID, confirm: flag("Must be true") }),
    effect: "delete",
    permission: `${kind.noun}:delete`,
    writes: ({ id }) => ({ entries: [id] }),
    run: ({ id, confirm }, context) =>
      removingOnce(context, kind, id, async (found) => {
        if (!confirm) {
          throw new Refusal("not_confirmed", `${found.item.id} was not deleted.`, {
            guidance: `Set \`confirm\` to delete it, or hide it with archive_${kind.noun}.`,
          });
        }
        return (await import("./writing.ts")).deleteEntry(context, found);
      }),
    text: ({ deleted }) => `${deleted} is deleted.`,
  });
}

async function revisionOf<Item extends Entry>({ source, item }: Found<Item>, revision: number): Promise<Found<Item>> {
  const { store } = source.record;
  const { path } = item;
  const parse = await source.kind.loadParser();
  for await (const { version } of store.history({ path })) {
    const file = await store.readAt(path, version);
    // Only the wanted one is parsed, since a version in between may have been saved broken.
    if (file === undefined || Number(/^revision_count: (\d+)/m.exec(file)?.[1] ?? 1) !== revision) continue;
    return { source, item: { ...parse(path, file), path } };
  }
  throw new PrecedentError(
    "not_found",
    `History has no revision ${revision} of ${item.id}, which is at ${item.revision_count}.`,
  );
}
