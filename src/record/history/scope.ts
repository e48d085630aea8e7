import * as v from "valibot";
import type { ProjectRecord } from "../../core/projects/project-record.ts";
import { described, text } from "../../core/tools/arguments.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { MEMORIES } from "../memories/kinds.ts";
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
