import type { Indexed } from "../../core/search/collection.ts";
import { shortHash } from "../../lib/hash.ts";
import { clip } from "../../lib/text.ts";
import { phrasesOf } from "../triggers/cues.ts";
import { type Convention, type Entry, isInForce, LABELS, type Memory, orderOf, type Summary } from "./entry.ts";
import { parseConvention, parseMemory } from "./format.ts";

/** So much of the content is kept in the index, which spares most replies from opening a file. */
const MEMORY_PREVIEW = 1000;
const CONVENTION_PREVIEW = 65_536;
const ABOUT_THE_FOLDER = /^[^/]+\/readme\.\w+$/i;

export function indexMemory(path: string, text: string): Indexed<Summary<Memory>> | undefined {
  if (ABOUT_THE_FOLDER.test(path)) return undefined;
  const memory = parseMemory(path, text);
  const { topic_key: topic, promoted_from: origin } = memory;
  return indexed(path, memory, MEMORY_PREVIEW, topic, [
    topic && LABELS.topic(topic),
    origin && LABELS.promotedFrom(origin),
    isInForce(memory) && LABELS.briefed(memory.captured_in),
  ]);
}

export function indexConvention(path: string, text: string): Indexed<Summary<Convention>> | undefined {
  if (ABOUT_THE_FOLDER.test(path)) return undefined;
  const faults: string[] = [];
  const convention = parseConvention(path, text, faults);
  const found = indexed(path, convention, CONVENTION_PREVIEW, convention.category, [
    isInForce(convention) && !convention.source_file && LABELS.briefed(),
  ]);
  if (!found) return undefined;
  const { document } = found;
  const keys = [...document.keys, ...(convention.triggers.avoid ?? [])];
  const phrases = phrasesOf(convention.triggers);
  return { ...found, document: { ...document, keys, phrases }, fault: faults.join(" ") || undefined };
}

/** Finds an entry with the very same words. */
export function contentLabel(content: string): string {
  return `content:${shortHash(plainContent(content))}`;
}

export function plainContent(content: string): string {
  // Single spaces are left unmatched, which makes this several times faster.
  return content
    .normalize("NFC")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

function indexed<Item extends Entry>(
  path: string,
  entry: Item,
  preview: number,
  key: string | undefined,
  more: (string | false | undefined)[],
): Indexed<Summary<Item>> | undefined {
  const { id, title, content, tags, status } = entry;
  if (!title && !content) return undefined;
  const labels = [
    LABELS.id(id),
    LABELS.title(title),
    contentLabel(content),
    isInForce(entry) ? LABELS.inForce : LABELS.notInForce,
    status === "proposed" && LABELS.proposed,
    ...more,
  ];
  return {
    item: {
      ...entry,
      path,
      content: clip(content, preview),
      ...(content.length > preview && { full_length: content.length }),
    },
    document: { title, keys: key ? [...tags, key] : tags, body: content },
    order: orderOf(entry),
    labels: labels.filter((label) => typeof label === "string"),
  };
}
