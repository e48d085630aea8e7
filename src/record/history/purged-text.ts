import type { PurgedHoldings } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { plural, someOf } from "../../lib/text.ts";

export interface Purged extends Partial<PurgedHoldings> {
  files: string[];
  history_entries: number;
}

const MAX_NAMED = 20;

/** What a purge changed, and what it could not. */
export function purgedText({ files, history_entries: entries, other_rows: others, ...held }: Purged): string {
  const changed = [
    files.length + entries > 0 &&
      `The record: ${plural(files.length, "file")} and ${plural(entries, "history entry", "history entries")}`,
    named("Tasks, with their comments and runs", held.tasks),
    named("Files of the drive, with their versions", held.drive_files),
    named("Mind maps", held.mindmaps),
    named("Harnesses, whose changed versions can no longer be installed", held.harnesses),
    others && `Sprints, the audit log, kept replies and the like: ${plural(others, "row")}`,
  ].filter(Boolean);
  const left = named(
    "These files of the drive still hold it, and are not text in UTF-8. Run delete-file and purge-file on each",
    held.not_purged,
  );
  if (changed.length === 0 && !left)
    return `That text is nowhere in the ${held.tasks ? "project" : "record"} or its history.`;
  return [
    ...(changed.length > 0 ? ["Purged from:", ...changed.map((line) => `- ${line}`)] : []),
    ...(left ? [left] : []),
    "Revoke the secret too: backups and committed copies of AGENTS.md may still hold it.",
  ].join("\n");
}

function named(heading: string, names: string[] = []): string | undefined {
  if (names.length === 0) return undefined;
  const shown = names.map((name) => quoteLine(name, 200));
  return `${heading}: ${someOf(shown, MAX_NAMED)}`;
}
