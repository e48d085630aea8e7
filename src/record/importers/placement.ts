import type { Status } from "../decisions/decision.ts";
import type { Log, LogEntry } from "./log.ts";
import { hasOnlyMovedOn, type Imported, isAsImported, isReadAsNow } from "./provenance.ts";
import type { ImportOptions, ImportStatus } from "./report.ts";

/** Where and how one entry of a log will stand in the record. */
export interface Placement {
  entry: LogEntry;
  earlier: Imported | undefined;
  outcome: ImportStatus;
  /** Whether the entry's text is written, as opposed to only its links or its path. */
  takesText: boolean;
  number: number;
  status: Status;
  supersededBy: number | undefined;
  supersedes: number | undefined;
  note?: string;
}

export function place(
  log: Log,
  matches: Map<LogEntry, Imported>,
  taken: Set<number>,
  prefer: ImportOptions["prefer"],
): Placement[] {
  const placements = new Map<LogEntry, Placement>();
  const numbers = numbersOf(log.entries, matches, taken);
  for (const [entry, number] of numbers) {
    const earlier = matches.get(entry);
    const outcome = outcomeOf(entry, earlier, prefer, numbers.get(log.successors.get(entry) as LogEntry));
    const { status, supersededBy, supersedes } = earlier?.decision ?? { status: entry.status };
    const takesText = outcome === "added" || outcome === "updated";
    placements.set(entry, { entry, earlier, outcome, takesText, number, status, supersededBy, supersedes });
  }

  const byNumber = new Map([...placements.values()].map((one) => [one.number, one]));
  for (const old of placements.values()) {
    const wanted = placements.get(log.successors.get(old.entry) as LogEntry);
    const present = byNumber.get(old.supersededBy ?? Number.NaN);
    // A link is looked at again only when a file at one of its ends has changed.
    const isAffected = old.takesText || (wanted !== present && (wanted?.takesText || present?.takesText));
    if (isAffected && old.outcome !== "conflict") relink(old, present, wanted);
  }
  return log.entries.flatMap((entry) => placements.get(entry) ?? []);
}

/** Each new entry keeps its own number if that is free. The rest follow the highest. */
function numbersOf(entries: LogEntry[], matches: Map<LogEntry, Imported>, inUse: Set<number>): Map<LogEntry, number> {
  const taken = new Set(inUse);
  const numbers = new Map([...matches].map(([entry, { decision }]) => [entry, decision.number]));
  for (const entry of entries) {
    if (numbers.has(entry) || entry.number === undefined || taken.has(entry.number)) continue;
    numbers.set(entry, entry.number);
    taken.add(entry.number);
  }
  let highest = [...taken].reduce((most, number) => Math.max(most, number), 0);
  for (const entry of entries) if (!numbers.has(entry)) numbers.set(entry, ++highest);
  return numbers;
}

function outcomeOf(
  entry: LogEntry,
  earlier: Imported | undefined,
  prefer: ImportOptions["prefer"],
  successor: number | undefined,
): ImportStatus {
  if (!earlier) return "added";
  const { decision, provenance } = earlier;
  const hasSameStatus =
    successor === undefined ? entry.status === decision.status : successor === decision.supersededBy;
  const hasSameText =
    entry.title === decision.title &&
    entry.rationale.trim() === decision.rationale.trim() &&
    (entry.date ?? decision.date) === decision.date &&
    entry.rejected.map(({ name }) => name).join() === decision.rejected.map(({ name }) => name).join();

  if (provenance.import_source !== entry.mark) {
    const isSameChange = hasSameStatus && (hasSameText || hasOnlyMovedOn(earlier));
    if (isAsImported(earlier) || isSameChange || prefer === "source") return "updated";
    if (prefer !== "record") return "conflict";
  } else if (!isReadAsNow(earlier) && isAsImported(earlier) && !(hasSameStatus && hasSameText)) return "updated";
  return provenance.imported_from === entry.path ? "unchanged" : "renamed";
}

function relink(old: Placement, present: Placement | undefined, wanted: Placement | undefined): void {
  const isReplacedHere = old.supersededBy !== undefined && !present;
  const isOurs = old.takesText || (old.earlier !== undefined && isAsImported(old.earlier));
  if (isReplacedHere || !(isOurs || (wanted && old.status === "active"))) {
    if (wanted) old.note = `It is already ${old.status} in the record, so it was not linked to ${wanted.entry.path}.`;
    return;
  }
  old.status = wanted ? "superseded" : old.entry.status;
  old.supersededBy = wanted?.number;
  if (!old.takesText) old.outcome = "updated";
  if (present && present !== wanted && present.supersedes === old.number) present.supersedes = undefined;
  // On a proposal, `supersedes` means that the supersession is still to come.
  if (wanted && wanted.entry.status !== "proposed" && wanted.outcome !== "conflict") wanted.supersedes ??= old.number;
}
