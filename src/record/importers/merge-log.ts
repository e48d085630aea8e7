import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { editFrontMatter, readFrontMatter } from "../../lib/front-matter.ts";
import { plural } from "../../lib/text.ts";
import { editKeepingStyle } from "../../lib/text-file.ts";
import { removedDecisions } from "../decisions/numbers.ts";
import { withTextNoted } from "../decisions/own-form.ts";
import { parseDecision } from "../decisions/parse.ts";
import { formatDecision, pathOf } from "../decisions/write.ts";
import type { Log, LogEntry } from "./log.ts";
import { matchEarlier } from "./matching.ts";
import { type Placement, place } from "./placement.ts";
import {
  earlierImports,
  filesMark,
  type Imported,
  isAsImported,
  isReadAsNow,
  READER,
  resultMark,
} from "./provenance.ts";
import type { ImportOptions, ImportReport } from "./report.ts";

/** An import in progress. */
export interface Merge extends ImportOptions {
  context: ToolContext;
  draft: Draft;
  report: ImportReport;
}

/** Runs an import as one commit, or as none in a dry run. */
export function commitImport(
  { context, report, ...options }: Omit<Merge, "draft">,
  work: (merge: Merge) => Promise<void>,
): Promise<ImportReport> {
  return context.transact(async (draft) => {
    await context.store.refresh();
    await work({ context, report, draft, ...options });
    if (options.dryRun) draft.writes.clear();
    draft.summary = plural(draft.writes.size, "file");
    return report;
  });
}

/** Drafts the writes that bring the record up to date with a log, and reports on each entry. */
export async function mergeLog(log: Log, { context, draft, report, prefer }: Merge): Promise<void> {
  const { imported, broken, taken } = await earlierImports(context.store);
  const { logId, matches, gone } = matchEarlier(log, imported);
  const entries = log.entries.filter((entry) => {
    // Importing it again beside a decision that no longer parses would make two of it.
    const damaged = broken.find(({ text }) => text.includes(logId) && text.includes(entry.path));
    if (!damaged || matches.has(entry)) return true;
    const detail = `Its decision, ${damaged.path}, cannot be read. Mend that first.`;
    report.items.push({ source: entry.path, outcome: "failed", detail });
    return false;
  });

  for (const number of await numbersOfRemoved(context, entries)) taken.add(number);
  for (const placement of place({ ...log, entries }, matches, taken, prefer)) {
    const { entry, earlier, number, outcome, takesText } = placement;
    const notes = [placement.note, ...(takesText ? entry.notes : [])];
    const knownDate = entry.date ?? earlier?.decision.date;
    const date = knownDate ?? log.firstCommitted(entry);
    if (!knownDate && takesText)
      notes.push(`It has no usable date, so ${date ? "that of the first commit" : "today's"} is used.`);
    if (!earlier && (entry.number ?? number) !== number) notes.push("Its number was taken, so it has a new one.");

    const fresh = takesText ? freshText(placement, date ?? context.today, logId) : undefined;
    const text = earlier ? revisedText(placement, earlier, fresh) : fresh;
    if (text && text !== earlier?.text) draft.write(earlier?.path ?? pathOf({ number, title: entry.title }), text);
    report.items.push({ source: entry.path, outcome, decision: number, detail: entry.title });
    report.notes.push(...notes.flatMap((note) => (note ? { source: entry.path, note } : [])));
  }

  const named = new Set(report.items.map(({ source }) => source));
  for (const { provenance, decision } of gone) {
    const source = provenance.imported_from;
    if (!named.has(source)) report.items.push({ source, outcome: "gone", decision: decision.number });
  }
}

/** A removed decision keeps its number from every entry but the one that it was imported from. */
async function numbersOfRemoved(context: ToolContext, entries: LogEntry[]): Promise<number[]> {
  const sources = new Map(entries.map(({ number, path }) => [number, path]));
  const [kept, returning] = [new Set<number>(), new Set<number>()];
  for (const { path, number, version } of await removedDecisions(context, () => true)) {
    const source = sources.get(number);
    const isSame = source !== undefined && (await context.store.readAt(path, version - 1))?.includes(source);
    (isSame ? returning : kept).add(number);
  }
  return [...kept].filter((number) => !returning.has(number));
}

function freshText(
  { entry, number, status, supersededBy, supersedes }: Placement,
  date: string,
  logId: string,
): string {
  const { title, rationale, rejected } = entry;
  const confidence = entry.status === "active" ? "high" : "medium";
  const links = { status, supersededBy, supersedes };
  const decision = {
    number,
    title,
    date,
    version: 1,
    confidence,
    source: "import",
    rationale,
    rejected,
    ...links,
  } as const;
  const format = (extra = {}) => formatDecision({ ...decision, files: entry.files }, extra);
  return format({
    imported_from: entry.path,
    import_log: logId,
    import_files: filesMark(entry.files),
    import_reader: READER,
    import_source: entry.mark,
    import_result: resultMark(parseDecision(pathOf(decision), format())),
  });
}

/** Edits the decision in place, so that its name, comments and other fields stay. */
function revisedText(placement: Placement, earlier: Imported, fresh: string | undefined): string {
  const { entry, outcome, status, supersededBy, supersedes } = placement;
  const { decision, provenance, path } = earlier;
  if (outcome === "conflict") return earlier.text;
  const isRelinked = status !== decision.status || supersededBy !== decision.supersededBy;
  // Paths that someone set in the record are theirs, and stay.
  const imported = decision.fields.text("import_files");
  const takesFiles = imported === filesMark(decision.files) && imported !== filesMark(entry.files);
  const fields = {
    ...(isRelinked && { status, superseded_by: supersededBy?.toString() ?? null, status_reason: undefined }),
    ...(supersedes !== decision.supersedes && { supersedes: supersedes?.toString() ?? null }),
    ...(provenance.imported_from !== entry.path && { imported_from: entry.path }),
    ...(provenance.import_source !== entry.mark && { import_source: entry.mark }),
    ...(!isReadAsNow(earlier) && { import_reader: READER }),
    ...(takesFiles && { files_affected: entry.files, import_files: filesMark(entry.files) }),
  };
  if (Object.keys(fields).length === 0) return earlier.text;

  const edited = editFrontMatter(
    fresh && imported !== filesMark(decision.files) ? withTextNoted(path, earlier.text) : earlier.text,
    fields,
  );
  const text = fresh ? withTextOf(fresh, edited, decision.version + 1) : edited;
  // A decision that someone changed must still look changed to the next import.
  if (!fresh && !isAsImported(earlier)) return text;
  return editFrontMatter(text, { import_result: resultMark(parseDecision(path, text)) });
}

function withTextOf(fresh: string, original: string, version: number): string {
  const { fields, body } = readFrontMatter(fresh);
  const dated = editFrontMatter(original, { date: new Date(fields.text("date") ?? ""), version });
  return editKeepingStyle(dated, (text) => text.slice(0, text.length - readFrontMatter(text).body.length) + body);
}
