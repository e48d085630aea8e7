import type { Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { DECISIONS_FOLDER, decisionNumberOf } from "./decision.ts";
import { type Decisions, nextNumber } from "./decisions.ts";

export interface RemovedDecision {
  path: string;
  number: number;
  /** The version that removed it. */
  version: number;
}

/** The number for a new decision. That of a removed one is not given out again, since links to it may be anywhere. */
export async function nextUnusedNumber(context: ToolContext, decisions: Decisions): Promise<number> {
  const issued = Math.max(await context.call.record.highestIssued("D"), await highestRemovedFromBranch(context));
  const next = Math.max(nextNumber(decisions), issued + 1);
  const removed = await removedDecisions(context, (number) => number >= next);
  return removed.reduce((unused, { number }) => Math.max(unused, number + 1), next);
}

/** A fresh clone has no history of ours, only git's. */
async function highestRemovedFromBranch({ call: { isInRepo, checkout } }: ToolContext): Promise<number> {
  if (!isInRepo || !checkout?.git) return 0;
  return (await import("./removed-in-git.ts")).highestRemovedInGit(checkout.root);
}

/** The decisions that history has and the record no longer does, among those with a wanted number. */
export async function removedDecisions(
  { store, call }: ToolContext,
  isWanted: (number: number) => boolean,
): Promise<RemovedDecision[]> {
  const removed: RemovedDecision[] = [];
  for (const path of await store.listRemoved(DECISIONS_FOLDER)) {
    const number = decisionNumberOf(path);
    if (number === undefined || !isWanted(number)) continue;
    for await (const { version, origin } of store.history({ path })) {
      // A file also goes when git switches branches, or when a mistyped number is corrected by hand.
      const hasMoved = origin.transport === "files" && (call.isInRepo || (await addsDecision(store, version)));
      if (!hasMoved) removed.push({ path, number, version });
      break;
    }
  }
  return removed;
}

async function addsDecision(store: Store, version: number): Promise<boolean> {
  for await (const entry of store.history({ after: version - 1 })) {
    const isAdded = entry.changes.some(({ path, kind }) => kind === "added" && decisionNumberOf(path) !== undefined);
    if (entry.version === version && isAdded) return true;
  }
  return false;
}
