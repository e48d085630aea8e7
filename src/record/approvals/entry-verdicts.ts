import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { checkUnchanged } from "../decisions/verdicts.ts";
import type { Entry, EntryKind } from "../memories/entry.ts";
import { withChanges } from "../memories/format.ts";
import { unchangedTargetOf } from "../memories/obstacles.ts";
import { checkGoverns } from "../memories/rights.ts";
import { type Found, fileOf, removingOnce, sourceAt } from "../memories/sources.ts";
import { rebaseProposals } from "./rebase.ts";

export interface EntryVerdict {
  status: "ok";
  id: string;
  assessment: string;
}

/** Puts a proposed convention or promotion in force. A proposed change takes the place of what it changes. */
export function approveEntry(
  context: ToolContext,
  kind: EntryKind<Entry>,
  id: string,
  seen?: string,
): Promise<EntryVerdict> {
  return judge(context, kind, id, async (draft, { source, item }, file) => {
    checkUnchanged(seen, String(item.revision_count));
    const review = { status: undefined, replaces: undefined, replaces_hash: undefined, reviewed_by: context.author };
    if (!item.replaces) {
      draft.write(item.path, withChanges<Entry>(file, review));
      return "is in force";
    }
    const target = await unchangedTargetOf({ source, item });
    if (!target) {
      throw new Refusal("stale_proposal", `${item.replaces} was changed or removed after ${item.id} was proposed.`, {
        guidance: "Reject the proposal, and make the change again if it is still wanted.",
      });
    }
    const applied = withChanges<Entry>(file, review);
    draft.write(target.item.path, applied);
    draft.remove(item.path);
    await rebaseProposals(draft, target, item, applied);
    return `is approved and applied to ${item.replaces}`;
  });
}

export function rejectEntry(
  context: ToolContext,
  kind: EntryKind<Entry>,
  id: string,
  reason?: string,
): Promise<EntryVerdict> {
  return judge(context, kind, id, async (draft, { item }, file) => {
    draft.write(
      item.path,
      withChanges<Entry>(file, { status: "rejected", reviewed_by: context.author, status_reason: reason }),
    );
    return "is rejected";
  });
}

function judge(
  context: ToolContext,
  kind: EntryKind<Entry>,
  id: string,
  change: (draft: Draft, proposal: Found<Entry>, file: string) => Promise<string>,
): Promise<EntryVerdict> {
  return removingOnce(context, kind, id, (found): Promise<EntryVerdict> => {
    checkGoverns(context, found.source, "approve or reject a change to");
    const { path } = found.item;
    return context.transact(async (draft) => {
      const file = await fileOf(found);
      const item = { ...(await kind.loadParser())(path, file), path };
      if (item.status !== "proposed") throw new Refusal("wrong_status", `${item.id} is ${item.status}, not proposed.`);
      draft.summary = `${item.id} ${await change(draft, { source: await sourceAt(context, kind, found.source), item }, file)}`;
      return { status: "ok", id: item.id, assessment: `${draft.summary}.` };
    }, found.source.record);
  });
}
