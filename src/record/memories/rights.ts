import type { Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { isShared, type Place } from "./sources.ts";

/** Whether this place steers other projects' agents, and the caller may only propose there. */
export function awaitsAdmin({ call }: ToolContext, place: Place): boolean {
  return isShared(place) && call.rights?.governsShared === false;
}

/** `deed` completes "Only an admin may ...". */
export function checkGoverns(context: ToolContext, place: Place, deed: string, guidance?: string): void {
  if (!awaitsAdmin(context, place)) return;
  const reason = `Only an admin, with a token that is not limited to one project, may ${deed} what projects share.`;
  throw new Refusal("forbidden", reason, { guidance });
}

/** Why the caller may not delete this memory of their project, if they may not. */
export async function objectionToDeleting(context: ToolContext, path: string): Promise<string | undefined> {
  const { rights, cause } = context.call;
  if (!rights || rights.isAdmin || (await creatorOf(context.store, path)) === cause.origin.memberId) return undefined;
  return "Only its author or an admin may delete a memory. Anyone may archive it.";
}

/** From history, since whoever rewrites an entry becomes the `author` in its file. */
async function creatorOf(store: Store, path: string): Promise<string | undefined> {
  for await (const { origin, changes } of store.history({ path }))
    if (changes.some((change) => change.path === path && change.kind === "added")) return origin.memberId;
  return undefined;
}
