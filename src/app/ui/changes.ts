import { randomUUID } from "node:crypto";
import { hitLogOf } from "../../agents/hooks/tools/hits.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { headCommit } from "../../lib/git-checkout.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";

/** By the type of an event: a text that differs once that event is due. */
export async function stampsOf(context: ToolContext): Promise<Record<string, string>> {
  const versions: number[] = [];
  for (const { store } of [context.call.record, ...(await context.crossProjectRecords())]) {
    await store.refresh();
    versions.push(await store.version());
  }
  // A followed log has no history, but its collection forgets this when any file changes.
  const decisions = (await context.collection(DECISIONS)).remember("stamp", () => randomUUID());
  const git = context.call.checkout?.git;
  return {
    "record.changed": `${versions} ${decisions}`,
    "git.moved": (git && (await headCommit(git))) ?? "",
    "hooks.logged": (await hitLogOf(context)).stamp(),
  };
}
