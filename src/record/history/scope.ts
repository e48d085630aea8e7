import * as v from "valibot";
import type { ProjectRecord } from "../../core/projects/project-record.ts";
import { described, text } from "../../core/tools/arguments.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { MEMORIES } from "../memories/kinds.ts";
import { checkGoverns } from "../memories/rights.ts";
import { sourcesOf } from "../memories/sources.ts";

export const SCOPE = v.optional(described(text(100), "The scope of a memory or convention, if not the project"));

/** The record whose history is asked for, among those that the caller can read. */
export async function recordAt(context: ToolContext, scope = "project"): Promise<ProjectRecord> {
  if (scope === "project") return context.call.record;
  const sources = await sourcesOf(context, MEMORIES);
  const source = sources.find((one) => one.scope === scope);
  if (source) return source.record;
  throw new PrecedentError("not_found", `Nothing is stored in the scope ${JSON.stringify(scope)}.`, {
    guidance: `There are: ${sources.map((one) => one.scope).join(", ")}.`,
  });
}

/** The same for taking a change back. */
export async function recordToUndoAt(context: ToolContext, scope: string): Promise<ProjectRecord> {
  const record = await recordAt(context, scope);
  checkGoverns(context, { scope, record }, "undo a change to");
  // On a member's machine only the last shared record is its own. A copy of the hub's has other version numbers.
  for (const copy of context.call.rights ? [] : context.call.shared.slice(0, -1)) {
    if ((await copy.find()) === record)
      throw new Refusal("forbidden", "What the hub's projects share is undone on the hub's Activity page.");
  }
  return record;
}
