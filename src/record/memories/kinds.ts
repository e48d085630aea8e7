import { type Convention, type Entry, type EntryKind, ID_PREFIXES, type Memory } from "./entry.ts";

export const MEMORIES: EntryKind<Memory> = {
  name: "memories",
  folder: "memories",
  format: 2,
  noun: "memory",
  prefix: ID_PREFIXES.memory,
  loadReader: async () => (await import("./indexing.ts")).indexMemory,
  loadParser: async () => (await import("./format.ts")).parseMemory,
};

export const CONVENTIONS: EntryKind<Convention> = {
  name: "conventions",
  folder: "conventions",
  format: 7,
  noun: "convention",
  prefix: ID_PREFIXES.convention,
  loadReader: async () => (await import("./indexing.ts")).indexConvention,
  loadParser: async () => (await import("./format.ts")).parseConvention,
};

export function kindOfId(id: string): EntryKind<Entry> | undefined {
  return [MEMORIES, CONVENTIONS].find(({ prefix }) => id.trim().toLowerCase().startsWith(prefix));
}
