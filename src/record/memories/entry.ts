import type { Kind } from "../../core/search/collection.ts";
import type { Triggered } from "../triggers/triggers.ts";

export { DEFAULT_WEIGHT, MEMORY_TYPES } from "./choices.ts";

export const ID_PREFIXES = { memory: "mem-", convention: "con-" };

export const STATUSES = ["active", "proposed", "rejected"] as const;

/** What memories and conventions have in common. The names are those of the front matter and of replies. */
export interface Entry {
  id: string;
  title: string;
  content: string;
  tags: string[];
  status: (typeof STATUSES)[number];
  revision_count: number;
  author?: string;
  created_at?: string;
  updated_at?: string;
  archived_at?: string;
  reviewed_by?: string;
  status_reason?: string;
  /** Of a proposed change: the entry that it takes the place of once approved, and a hash of that one's file. */
  replaces?: string;
  replaces_hash?: string;
}

export interface Memory extends Entry {
  type: string;
  pinned: boolean;
  topic_key?: string;
  tool?: string;
  session_id?: string;
  collection_id?: string;
  promoted_from?: string;
  /** The id of the project in which a hook captured it. Only there is it part of a briefing. */
  captured_in?: string;
  metadata?: Record<string, unknown>;
}

export interface Convention extends Entry, Triggered {
  category?: string;
  weight: number;
  /** The file of rules for agents that it was taken from. Hosts read that themselves, so no briefing repeats it. */
  source_file?: string;
}

/** An entry as the index keeps it. */
export type Summary<Item extends Entry> = Item & {
  path: string;
  /** The whole content's length, when `content` is only its start. */
  full_length?: number;
};

export interface EntryKind<Item extends Entry> extends Kind<Summary<Item>> {
  noun: "memory" | "convention";
  /** What its ids start with. */
  prefix: string;
  loadParser(): Promise<(path: string, text: string) => Item>;
}

export const LABELS = {
  inForce: "in force",
  /** Archived, proposed or rejected. */
  notInForce: "not in force",
  proposed: "proposed",
  id: (id: string): string => `id:${id.trim().toLowerCase()}`,
  title: (title: string): string => `title:${folded(title)}`,
  topic: (key: string): string => `topic:${folded(key)}`,
  promotedFrom: (id: string): string => `promoted:${id}`,
  /** The entries in force that belong in any briefing, or the memories captured in one project. */
  briefed: (capturedIn = ""): string => `briefed:${capturedIn}`,
};

/** One spelling for all that look alike: macOS, for one, hands over an accent as a character of its own. */
function folded(name: string): string {
  return name.trim().toLowerCase().normalize("NFC");
}

export function isInForce({ status, archived_at }: Entry): boolean {
  return status === "active" && archived_at === undefined;
}

/** Lists give the highest first: pinned memories and heavy conventions, then the newest. */
export function orderOf(entry: Entry & Partial<Pick<Memory, "pinned"> & Pick<Convention, "weight">>): number {
  const time = Date.parse(entry.updated_at ?? entry.created_at ?? "") || 0;
  if (entry.weight === undefined) return (entry.pinned ? 1e14 : 0) + time;
  // A double has no room for both a weight and milliseconds.
  return entry.weight * 1e10 + time / 1000;
}

/** Tags are compared and kept in lower case. A comma separates them, as people type them. */
export function cleanTags(tags: string[]): string[] {
  const each = tags.flatMap((tag) => tag.split(",")).map(folded);
  return [...new Set(each.filter(Boolean))];
}
