import { randomInt } from "node:crypto";
import { PrecedentError } from "../../lib/errors.ts";
import {
  editFrontMatter,
  type Fields,
  type FieldValue,
  readFrontMatter,
  writeFrontMatter,
} from "../../lib/front-matter.ts";
import { shortHash } from "../../lib/hash.ts";
import { checkMerged, contained, fenceAfter, slugOf } from "../../lib/markdown.ts";
import { oneLine } from "../../lib/text.ts";
import { editKeepingStyle, normalized, parseJsonObject } from "../../lib/text-file.ts";
import { annotationIn, digestOf, fieldsOf, triggeredBy, withAnnotation } from "../triggers/annotation.ts";
import { triggerFaults } from "../triggers/faults.ts";
import { applied, type TriggerChanges } from "../triggers/triggers.ts";
import {
  type Convention,
  cleanTags,
  DEFAULT_WEIGHT,
  type Entry,
  type EntryKind,
  ID_PREFIXES,
  type Memory,
  STATUSES,
} from "./entry.ts";
import { readTime } from "./times.ts";

/** Keys to set. One that is given as `undefined` is taken out. Triggers that are left out stay. */
export type Changes<Item extends Entry> = Partial<Omit<Item, "id">> & { triggers?: TriggerChanges };

const ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH = 10;
const ID_IN_NAME = /^(?:mem|con)-[0-9a-z]{10}(?![0-9a-z])/i;
const MAX_DERIVED_TITLE = 80;

/** Random rather than counted, so that clones which cannot see each other never give out the same one. */
export function newId({ prefix }: Pick<EntryKind<Entry>, "prefix">): string {
  return prefix + Array.from({ length: ID_LENGTH }, () => ID_LETTERS[randomInt(ID_LETTERS.length)]).join("");
}

export function idIn(name: string): string | undefined {
  return ID_IN_NAME.exec(name)?.[0].toLowerCase();
}

export function pathOf({ folder }: Pick<EntryKind<Entry>, "folder">, id: string, title: string): string {
  // Four bytes a character must still fit the 255 of a file name.
  const slug = [...slugOf(title)].slice(0, 50).join("");
  return `${folder}/${id}${slug && `-${slug}`}.md`;
}

/** The first line with words in it, for an entry that was given no title. */
export function titleOf(content: string): string {
  const line = content
    .slice(0, 2000)
    .split("\n")
    .find((one) => /[\p{L}\p{N}]/u.test(one) && !fenceAfter(one));
  return oneLine((line ?? content.slice(0, 2000)).replace(/^ {0,3}(?:#{1,6}|[-*+]) /, ""), MAX_DERIVED_TITLE);
}

export function parseMemory(path: string, text: string): Memory {
  const { fields, entry } = parseEntry(ID_PREFIXES.memory, path, text);
  const metadata = fields.text("metadata");
  return {
    ...entry,
    type:
      fields
        .text("type")
        ?.toLowerCase()
        .replace(/[\s-]+/g, "_") ?? "manual",
    pinned: isTrue(fields, "pinned"),
    topic_key: fields.text("topic_key"),
    tool: fields.text("tool"),
    session_id: fields.text("session_id"),
    collection_id: fields.text("collection_id"),
    promoted_from: fields.text("promoted_from"),
    captured_in: fields.text("captured_in"),
    metadata: metadata === undefined ? undefined : parseJsonObject(metadata, "Its metadata"),
  };
}

/** Triggers that could not be read are added to `faults`. */
export function parseConvention(path: string, text: string, faults: string[] = []): Convention {
  const { fields, entry } = parseEntry(ID_PREFIXES.convention, path, text);
  faults.push(...triggerFaults(fields));
  return {
    ...entry,
    category: fields.text("category")?.toLowerCase(),
    source_file: fields.text("source_file"),
    weight: wholeNumber(fields, "weight") ?? DEFAULT_WEIGHT,
    ...triggeredBy(annotationIn(fields), () => digestOf(entry.content)),
  };
}

export function formatEntry<Item extends Entry>({ content = "", triggers = {}, ...fields }: Changes<Item>): string {
  const annotation = { triggers: applied({}, triggers), writtenFor: digestOf(storedContent(content)) };
  return `${writeFrontMatter({ ...frontMatterOf(fields), ...fieldsOf(annotation) })}${bodyOf(content)}`;
}

/** Leaves all else as it was saved: other keys, comments, line endings. */
export function withChanges<Item extends Entry>(file: string, { content, triggers, ...fields }: Changes<Item>): string {
  let edited = editFrontMatter(file, frontMatterOf(fields));
  if (content === undefined && !triggers) return edited;
  const before = readFrontMatter(normalized(file)).body;
  edited = withAnnotation(edited, (current) =>
    triggers
      ? { triggers: applied(current.triggers, triggers), writtenFor: digestOf(storedContent(content ?? before)) }
      : { ...current, writtenFor: current.writtenFor ?? digestOf(before) },
  );
  if (content === undefined) return edited;
  return editKeepingStyle(
    edited,
    (text) => text.slice(0, text.length - readFrontMatter(text).body.length) + bodyOf(content),
  );
}

/** Content as it will read back. Only what would make the file pass for half of a merge is changed. */
export function storedContent(content: string): string {
  const text = withoutBlankEdges(normalized(content));
  return text.includes("<<<<<<<") ? contained(text, () => false) : text;
}

function parseEntry(prefix: string, path: string, file: string): { fields: Fields; entry: Entry } {
  const text = normalized(file);
  checkMerged(text);
  const { fields, body } = readFrontMatter(text);
  const content = withoutBlankEdges(body);
  const written = fields.text("status")?.toLowerCase() ?? "active";
  const status = STATUSES.find((known) => known === written);
  if (!status) throw unreadable("status", written, `one of ${STATUSES.join(", ")}`);
  const entry: Entry = {
    id: idIn(path.slice(path.lastIndexOf("/") + 1)) ?? prefix + shortHash(path.normalize("NFC")).slice(0, ID_LENGTH),
    title: oneLine(fields.text("title") ?? titleOf(content), 300),
    content,
    tags: cleanTags(fields.list("tags")),
    status,
    revision_count: wholeNumber(fields, "revision_count") ?? 1,
    author: fields.text("author"),
    created_at: timeOf(fields, "created_at"),
    updated_at: timeOf(fields, "updated_at"),
    archived_at: timeOf(fields, "archived_at"),
    reviewed_by: fields.text("reviewed_by"),
    status_reason: fields.text("status_reason"),
    replaces: fields.text("replaces"),
    replaces_hash: fields.text("replaces_hash"),
  };
  return { fields, entry };
}

function withoutBlankEdges(text: string): string {
  // The first line keeps its indent, which may make it code.
  return text.slice(text.lastIndexOf("\n", text.length - text.trimStart().length) + 1).trimEnd();
}

function bodyOf(content: string): string {
  return `\n${storedContent(content)}\n`;
}

/** A value that says nothing is left out. */
function frontMatterOf(fields: object): Record<string, FieldValue> {
  const written = (key: string, value: unknown): unknown => {
    if (key === "metadata") return value && JSON.stringify(value);
    if (key === "status" && value === "active") return undefined;
    if (typeof value === "string") return oneLine(value) || undefined;
    return value === false || (Array.isArray(value) && value.length === 0) ? undefined : value;
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, written(key, value) as FieldValue]));
}

function isTrue(fields: Fields, key: string): boolean {
  const value = fields.text(key) ?? "false";
  if (!/^(?:true|yes|y|on|1|false|no|n|off|0)$/i.test(value)) throw unreadable(key, value, "true or false");
  return /^(?:t|y|on|1)/i.test(value);
}

function wholeNumber(fields: Fields, key: string): number | undefined {
  const value = fields.text(key);
  if (value !== undefined && !/^\+?\d{1,9}(?:\.0)?$/.test(value)) throw unreadable(key, value, "a whole number");
  return value === undefined ? undefined : Number(value);
}

function timeOf(fields: Fields, key: string): string | undefined {
  const value = fields.text(key);
  const read = value === undefined ? undefined : readTime(value);
  if (read && "problem" in read) throw new PrecedentError("unreadable", `Its ${key} ${read.problem}`);
  return read?.time;
}

function unreadable(key: string, value: string, expected: string): PrecedentError {
  return new PrecedentError("unreadable", `Its ${key} must be ${expected}, not ${JSON.stringify(value.slice(0, 80))}.`);
}
