import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { KEY, TAGS } from "./arguments.ts";
import { cleanTags, type Memory } from "./entry.ts";
import { MEMORIES } from "./kinds.ts";
import { type EntrySource, isShared, sourcesOf } from "./sources.ts";
import { readTime } from "./times.ts";

export const FILTERS = v.object({
  type: v.optional(KEY),
  scope: v.optional(described(KEY, "project, personal or shared")),
  tags: v.optional(TAGS),
  tag_mode: v.optional(v.picklist(["any", "all"])),
  since: v.optional(described(text(80), "Date")),
  until: v.optional(described(text(80), "Date")),
  pinned: v.optional(v.boolean()),
  include_archived: v.optional(v.boolean()),
  tool: v.optional(KEY),
  session_id: v.optional(KEY),
  collection_id: v.optional(KEY),
});

type Filters = v.InferOutput<typeof FILTERS> & { status?: Memory["status"] };

export async function sourcesIn(context: ToolContext, scope: string | undefined): Promise<EntrySource<Memory>[]> {
  const wanted = scope?.trim().toLowerCase();
  const known = ["project", "personal", "shared", ...context.call.shared.map(({ name }) => name)];
  if (wanted && !known.includes(wanted))
    throw new Refusal(
      "invalid_argument",
      `scope must be one of ${[...new Set(known)].join(", ")}, not ${JSON.stringify(scope)}.`,
    );
  const sources = await sourcesOf(context, MEMORIES, wanted === "project");
  return sources.filter((source) => !wanted || source.scope === wanted || (wanted === "shared" && isShared(source)));
}

/** Nothing when the filters ask only for the memories in force, which an index answers directly. */
export function acceptorOf(filters: Filters): ((memory: Memory) => boolean) | undefined {
  const { pinned, include_archived: withArchived, status = "active" } = filters;
  const tests: ((memory: Memory) => boolean)[] = [];
  for (const key of ["type", "tool", "session_id", "collection_id"] as const) {
    const wanted = filters[key]?.trim().toLowerCase();
    if (wanted) tests.push((memory) => memory[key]?.toLowerCase() === wanted);
  }
  const tags = cleanTags(filters.tags ?? []);
  if (tags.length > 0)
    tests.push((memory) => tags[filters.tag_mode === "all" ? "every" : "some"]((tag) => memory.tags.includes(tag)));
  if (pinned !== undefined) tests.push((memory) => memory.pinned === pinned);
  const [since, until] = [boundOf("since", filters.since), boundOf("until", filters.until, "23:59:59.999")];
  if (since) tests.push(({ created_at, updated_at = created_at }) => updated_at !== undefined && updated_at >= since);
  if (until) tests.push(({ created_at }) => created_at !== undefined && created_at <= until);
  if (tests.length === 0 && !withArchived && status === "active") return undefined;
  return (memory) =>
    memory.status === status && (withArchived || !memory.archived_at) && tests.every((test) => test(memory));
}

function boundOf(name: string, written: string | undefined, timeOfDay?: string): string | undefined {
  const read = written?.trim() ? readTime(written, timeOfDay) : undefined;
  if (read && "problem" in read) throw new Refusal("invalid_argument", `${name}: ${read.problem}`);
  return read?.time;
}
