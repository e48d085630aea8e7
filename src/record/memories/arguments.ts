import * as v from "valibot";
import { described, filledText, integer, text } from "../../core/tools/arguments.ts";
import { TRIGGERS } from "../triggers/schema.ts";
import { changesIn, hasTriggers } from "../triggers/triggers.ts";
import { cleanTags } from "./entry.ts";

const MAX_CONTENT_BYTES = 65_536;
const MAX_METADATA_BYTES = 16_384;

export const ID = filledText(100);
export const CONTENT = v.pipe(filledText(MAX_CONTENT_BYTES), v.maxBytes(MAX_CONTENT_BYTES));
export const TITLE = text(300);
export const KEY = text(200);
export const TAGS = v.pipe(v.array(text(100)), v.maxLength(50));
export const LIMIT = integer(1, 200);
export const CATEGORY = described(text(100), "Such as testing or naming");
export const WEIGHT = described(integer(0, 100_000), "Heavier ones come first; 100 unless given");
export const CONVENTION_SCOPE = v.optional(
  v.pipe(
    text(100),
    v.toLowerCase(),
    v.check((scope) => scope !== "personal", "cannot be personal: store a preference as a memory"),
    v.description("project, or shared for all projects"),
  ),
  "project",
);
export const METADATA = v.pipe(
  v.record(v.string(), v.unknown()),
  v.check(
    (metadata) => Buffer.byteLength(JSON.stringify(metadata)) <= MAX_METADATA_BYTES,
    `may have at most ${MAX_METADATA_BYTES} bytes`,
  ),
);

export const CONVENTION_FIELDS = v.object({
  content: CONTENT,
  title: v.optional(TITLE),
  category: v.optional(CATEGORY),
  weight: v.optional(WEIGHT),
  tags: v.optional(TAGS),
  ...TRIGGERS.entries,
});

export function conventionGiven<Fields extends Partial<v.InferOutput<typeof CONVENTION_FIELDS>>>(fields: Fields) {
  const { title, category, weight, tags } = fields;
  const content: Fields["content"] = fields.content;
  const triggers = changesIn(fields);
  return {
    title: lineGiven(title),
    category: lineGiven(category)?.toLowerCase(),
    weight,
    tags: tagsGiven(tags),
    triggers: hasTriggers(triggers) ? triggers : undefined,
    content,
  };
}

export function tagsGiven(tags: string[] | undefined): string[] | undefined {
  return tags && cleanTags(tags);
}

/** A blank argument counts as left out. */
export function lineGiven(line: string | undefined): string | undefined {
  return line?.replace(/\s+/g, " ").trim() || undefined;
}
