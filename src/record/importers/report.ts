import { oneLine, plural, withRest } from "../../lib/text.ts";
import { labelOf } from "../decisions/decision.ts";

const HEADINGS = {
  added: "Added",
  updated: "Updated",
  renamed: "Renamed in the source",
  unchanged: "Unchanged",
  gone: "Gone from the source, and kept in the record",
  skipped: "Skipped",
  failed: "Not imported",
  conflict: "Changed on both sides, and left as it is in the record",
};

export type ImportStatus = keyof typeof HEADINGS;

export interface ImportItem {
  /** The file, relative to the folder that was imported. */
  source: string;
  outcome: ImportStatus;
  decision?: number;
  /** A title, a place in the record, or the reason for the outcome. */
  detail?: string;
}

export interface ImportNote {
  source: string;
  note: string;
}

export interface ImportReport {
  items: ImportItem[];
  /** What was imported, but could not be placed exactly. */
  notes: ImportNote[];
}

export interface ImportOptions {
  /** Only report. */
  dryRun?: boolean;
  /** Settles what was changed on both sides. */
  prefer?: "source" | "record";
}

/** Routine outcomes are listed up to here. Whatever needs attention is listed in full. */
const LONGEST_LIST = 20;

export function needsAttention({ outcome }: ImportItem): boolean {
  return outcome === "failed" || outcome === "conflict";
}

export function reportText({ items, notes }: ImportReport): string {
  const groups = Object.entries(HEADINGS).flatMap(([outcome, heading]) => {
    const group = items.filter((item) => item.outcome === outcome);
    if (group.length === 0) return [];
    if (outcome === "unchanged") return `${heading}: ${group.length}`;
    const shown = group.filter((item, index) => index < LONGEST_LIST || needsAttention(item));
    return [
      `${heading}: ${group.length}`,
      ...withRest(shown.map(itemText), group.length, (rest) => `  ${rest} (--json lists all)`),
      ...(outcome === "conflict"
        ? ["  Compare them, then run this again with --prefer source or --prefer record."]
        : []),
    ].join("\n");
  });
  return [...groups, ...(notes.length > 0 ? [`Notes:\n${notesText(notes)}`] : [])].join("\n\n");
}

function itemText({ source, decision, detail }: ImportItem): string {
  const label = decision === undefined ? "" : `${labelOf(decision)}  `;
  return `  ${label}${oneLine(source)}${detail ? `: ${oneLine(detail, 200)}` : ""}`;
}

/** A note that holds for many files is given once. */
function notesText(notes: ImportNote[]): string {
  const sources = new Map<string, string[]>();
  for (const { source, note } of notes)
    sources
      .set(note, sources.get(note) ?? [])
      .get(note)
      ?.push(source);
  const lines = [...sources].map(([note, [first, ...others]]) => {
    return `  ${oneLine(`${first}${others.length > 0 ? ` and ${plural(others.length, "other")}` : ""}: ${note}`)}`;
  });
  return lines.join("\n");
}
