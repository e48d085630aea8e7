import * as v from "valibot";
import { folderOf } from "../../../core/store/paths.ts";
import type { HistoryEntry, Store } from "../../../core/store/store.ts";
import { described, integer, text } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { PrecedentError, Refusal, UsageError } from "../../../lib/errors.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { MEMORIES } from "../../memories/kinds.ts";
import { objectionToDeleting } from "../../memories/rights.ts";
import { undoHint } from "../changes.ts";
import { PULL, PUSH } from "../operations.ts";
import { pathNamed } from "../path-named.ts";
import { reversalOf } from "../reversal.ts";
import { recordToUndoAt, SCOPE } from "../scope.ts";
import { type Version, versionOf, versionsText } from "../versions.ts";
import { writeBack } from "../write-back.ts";

/** What a refusal with the code `later_work` adds to its envelope. */
export interface LaterWork {
  in_the_way: Version[];
  /** The same call with this takes them back too. */
  through: number;
}

export default defineTool({
  description: "Take back one change, in every file that it touched, and keep what came after it.",
  input: v.object({
    target: v.optional(described(text(1024), "A decision or a path in the record, for your last change to it")),
    version: v.optional(described(integer(1), "The change, from `precedent log`")),
    through: v.optional(described(integer(1), "Also take back the changes up to this version that stand in the way")),
    scope: SCOPE,
  }),
  positional: ["target"],
  examples: ["D7", "--version 31"],
  effect: "write",
  // A replica has version numbers of its own, and only the hub knows which member made which change.
  runsInReplica: ({ version }) => version !== undefined,
  permission: "record:approve",
  peopleOnly: true,
  writes: ({ scope }) => ({ scopes: [scope] }),
  async run({ target, version, through = 0, scope = "project" }, context) {
    if ((target === undefined) === (version === undefined))
      throw new UsageError("Name either a decision or a file, or a change with --version.");
    const record = await recordToUndoAt(context, scope);
    const { store } = record;
    const isProject = scope === "project";
    if (!isProject && target !== undefined) throw new UsageError("In another scope, name the change with --version.");
    return context.transact(async (draft) => {
      await store.refresh();
      const entry = await entryAt(store, version ?? (await lastOwnChange(context, target ?? "")));
      const { steps, inTheWay } = await reversalOf(context, store, entry);
      if (steps.size > 0 && through < entry.version) checkIsOneChange(entry, target !== undefined);
      if (inTheWay.some((later) => later.version > through)) throw laterWork(inTheWay.map(versionOf));
      for (const [path, step] of steps) {
        const isMemoryDeleted = step.after === undefined && folderOf(path) === MEMORIES.folder;
        const objection = isProject && isMemoryDeleted && (await objectionToDeleting(context, path));
        if (objection) throw new Refusal("forbidden", `That would delete ${oneLine(path)}. ${objection}`);
        writeBack(draft, path, step);
      }
      const files = [...draft.writes.keys()];
      const undone = files.length > 0 ? [entry, ...inTheWay].map(versionOf) : [];
      draft.summary = undone.map((one) => `version ${one.version}`).join(", ");
      // A replica sends the hub only calls with a target, and numbers its own versions differently.
      const hasHint = isProject && files.length > 0 && (version !== undefined || !context.call.rights);
      const made = hasHint ? (await store.version()) + 1 : undefined;
      return { status: "ok", undone, files, new_version: made };
    }, record);
  },
  text({ undone, files, new_version: made }) {
    if (files.length === 0) return "Nothing changed: there is nothing left of it to undo.";
    const where = files.length === 1 ? oneLine(files[0] ?? "") : plural(files.length, "file");
    return `${versionsText(undone)}\nUndone in ${where}.${undoHint(made)}`;
  },
});

async function entryAt(store: Store, version: number): Promise<HistoryEntry> {
  for await (const entry of store.history({ after: version - 1 }))
    if (entry.version === version && !entry.refused && !entry.event) return entry;
  throw new PrecedentError("not_found", `There is no version ${version}; the newest is ${await store.version()}.`);
}

/** Only a hub tells members apart. On their own machine, every change is the caller's. */
async function lastOwnChange(context: ToolContext, target: string): Promise<number> {
  const path = await pathNamed(context, target);
  const { memberId } = context.call.cause.origin;
  for await (const { version, origin } of context.store.history({ path }))
    if (memberId === undefined || origin.memberId === memberId) return version;
  throw new PrecedentError("not_found", `History knows no change of yours to ${JSON.stringify(path)}.`, {
    guidance: "Undo someone else's on the hub's Activity page, or with --version.",
  });
}

function checkIsOneChange(entry: HistoryEntry, isNamedByFile: boolean): void {
  const isBatch = entry.operation === PULL || (entry.operation === PUSH && isNamedByFile && entry.changes.length > 1);
  if (!isBatch) return;
  const listed = versionsText([versionOf(entry)], true);
  throw new Refusal("several_changes", `That is a sync, which may hold several changes:\n${listed}`, {
    guidance: `To take all of it back, add --through ${entry.version}.${
      entry.operation === PULL
        ? " While the hub answers, `precedent undo <decision or file>` takes back only yours."
        : ""
    }`,
  });
}

function laterWork(versions: Version[]): Refusal {
  const through = versions.at(-1)?.version ?? 0;
  return new Refusal(
    "later_work",
    `Nothing was undone, since later work builds on it:\n${versionsText(versions, true)}`,
    {
      guidance: `To take that back too, add --through ${through}.`,
      fields: { in_the_way: versions, through } satisfies LaterWork,
    },
  );
}
