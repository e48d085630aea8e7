import type { Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { readAdr } from "../logs/read/read-adr.ts";
import { readLog } from "../logs/read-log.ts";
import { type LogEntry, logOf } from "./log.ts";
import { commitImport, mergeLog } from "./merge-log.ts";
import { earlierImports, markOf } from "./provenance.ts";
import type { ImportItem, ImportOptions, ImportReport } from "./report.ts";
import { filesUnder, isMarkdown, readSource, sourceFolder } from "./source-files.ts";

/** Brings the record up to date with a folder of ADRs, in one commit. */
export async function importAdrs(
  context: ToolContext,
  folder: string,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const root = sourceFolder(folder);
  const report: ImportReport = { items: [], notes: [] };
  const files = filesUnder(root).filter((path) => isMarkdown(path) || /\.(?:a(?:scii)?doc|rst|txt|org)$/i.test(path));
  const sources = files.flatMap((path) => {
    if (!isMarkdown(path)) report.items.push({ source: path, outcome: "skipped", detail: "it is not Markdown" });
    const text = isMarkdown(path) ? readSource(root, path, report) : undefined;
    return text === undefined ? [] : { path, text, mark: markOf(text.trim()) };
  });
  const unchanged = await reportIfUnchanged(context.store, root, sources);
  if (unchanged) return { items: [...report.items, ...unchanged], notes: report.notes };

  const { adrs, skipped } = readLog(sources, (done, total) => context.call.progress?.("Reading ADRs", done, total));
  for (const { path, reason } of skipped) report.items.push({ source: path, outcome: "skipped", detail: reason });
  const marks = new Map(sources.map(({ path, mark }) => [path, mark]));
  const entries: LogEntry[] = adrs.map((adr) => ({ ...adr, mark: marks.get(adr.path) ?? "" }));
  if (entries.length === 0 && report.items.every(({ outcome }) => outcome === "skipped")) {
    const [first] = report.items;
    throw new Refusal("nothing_to_import", `${folder} holds no decisions in Markdown.`, {
      guidance: `${first ? `${first.source} was skipped: ${first.detail}. ` : ""}Give the folder of the ADRs, such as docs/adr.`,
    });
  }

  const log = logOf(root, entries);
  return commitImport({ context, report, ...options }, (merge) => mergeLog(log, merge));
}

/** Most reruns find every decision's file as it was imported, and hashes can tell that without parsing any of them. */
async function reportIfUnchanged(
  store: Store,
  root: string,
  sources: { path: string; text: string; mark: string }[],
): Promise<ImportItem[] | undefined> {
  await store.refresh();
  const logId = markOf(root);
  const { imported } = await earlierImports(store, logId);
  const marks = new Map(sources.map(({ path, mark }) => [path, mark]));
  const isSame = imported.every(({ provenance }) => marks.get(provenance.imported_from) === provenance.import_source);
  const decisions = new Map(imported.map(({ provenance, decision }) => [provenance.imported_from, decision]));
  if (imported.length === 0 || !isSame || decisions.size < imported.length) return undefined;

  const items: ImportItem[] = [];
  for (const { path: source, text } of sources) {
    const known = decisions.get(source) ?? readAdr(source, text);
    if ("skipped" in known) items.push({ source, outcome: "skipped", detail: known.skipped });
    else if (!decisions.has(source)) return undefined;
    else items.push({ source, outcome: "unchanged", decision: known.number, detail: known.title });
  }
  return items;
}
