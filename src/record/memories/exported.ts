import * as v from "valibot";
import { text } from "../../core/tools/arguments.ts";
import { Refusal } from "../../lib/errors.ts";
import { TRIGGERS } from "../triggers/schema.ts";
import { CATEGORY, CONTENT, CONVENTION_SCOPE, KEY, lineGiven, METADATA, TAGS, WEIGHT } from "./arguments.ts";
import { type Convention, cleanTags, type Memory, STATUSES } from "./entry.ts";
import type { Arrival } from "./importing.ts";
import { readTime } from "./times.ts";

// Memories and conventions as our exports and NexusMind's hold them.

const MAX_ENTRIES = 100_000;
const NAME = v.nullish(v.pipe(v.union([KEY, v.number()]), v.transform(String)));
const TIME = v.nullish(text(80));

const COMMON = v.object({
  id: NAME,
  content: CONTENT,
  title: v.nullish(text(300)),
  tags: v.nullish(TAGS),
  scope: NAME,
  status: v.nullish(v.pipe(text(100), v.trim(), v.toLowerCase(), v.picklist(STATUSES))),
  author: NAME,
  user_id: NAME,
  created_at: TIME,
  updated_at: TIME,
  archived_at: TIME,
});

export const EXPORT = v.object({
  memories: v.optional(
    v.pipe(
      v.array(
        v.object({
          ...COMMON.entries,
          type: NAME,
          pinned: v.nullish(v.union([v.boolean(), v.picklist([0, 1])])),
          topic_key: NAME,
          tool: NAME,
          session_id: NAME,
          collection_id: NAME,
          promoted_from: NAME,
          captured_in: NAME,
          metadata: v.nullish(METADATA),
        }),
      ),
      v.maxLength(MAX_ENTRIES),
    ),
    [],
  ),
  conventions: v.optional(
    v.pipe(
      v.array(
        v.object({
          ...COMMON.entries,
          scope: v.nullish(CONVENTION_SCOPE),
          category: v.nullish(CATEGORY),
          weight: v.nullish(WEIGHT),
          triggers: v.nullish(TRIGGERS),
        }),
      ),
      v.maxLength(MAX_ENTRIES),
    ),
    [],
  ),
});

type Export = v.InferOutput<typeof EXPORT>;

export function memoriesIn({ memories }: Export): Arrival<Memory>[] {
  return memories.map((memory, index) =>
    arrivalOf(`memories.${index}`, memory, {
      type: memory.type ?? undefined,
      pinned: Boolean(memory.pinned),
      topic_key: memory.topic_key ?? undefined,
      tool: memory.tool ?? undefined,
      session_id: memory.session_id ?? undefined,
      collection_id: memory.collection_id ?? undefined,
      promoted_from: memory.promoted_from ?? undefined,
      captured_in: memory.captured_in ?? undefined,
      metadata: memory.metadata ?? undefined,
    }),
  );
}

export function conventionsIn({ conventions }: Export): Arrival<Convention>[] {
  return conventions.map((convention, index) =>
    arrivalOf(`conventions.${index}`, convention, {
      category: convention.category ?? undefined,
      weight: convention.weight ?? undefined,
      triggers: convention.triggers ?? undefined,
    }),
  );
}

export function scopesIn({ memories, conventions }: Export): string[] {
  return [...new Set([...memories, ...conventions].map(scopeOf))];
}

function scopeOf({ scope }: { scope?: string | null }): string {
  return scope?.trim().toLowerCase() || "project";
}

function arrivalOf<Own extends object>(name: string, row: v.InferOutput<typeof COMMON>, own: Own) {
  const timeOf = (key: "created_at" | "updated_at" | "archived_at"): string | undefined => {
    const read = row[key] ? readTime(row[key]) : undefined;
    if (read && "problem" in read) throw new Refusal("invalid_argument", `${name}.${key}: ${read.problem}`);
    return read?.time;
  };
  const entry = {
    title: lineGiven(row.title ?? undefined),
    ...own,
    tags: cleanTags(row.tags ?? []),
    status: row.status ?? undefined,
    author: row.author ?? row.user_id ?? undefined,
    created_at: timeOf("created_at"),
    updated_at: timeOf("updated_at"),
    archived_at: timeOf("archived_at"),
    content: row.content,
  };
  return { id: row.id ?? undefined, scope: scopeOf(row), entry };
}
