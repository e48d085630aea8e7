import { realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { statIfThere } from "../../lib/stat.ts";
import { isLogFile, type LogFile, markupOf, sidecarOf } from "../logs/log-files.ts";
import { Listing } from "../logs/read/listing.ts";
import type { Adr } from "../logs/read/read-adr.ts";
import { readLog } from "../logs/read-log.ts";
import { logOf } from "./log.ts";
import { commitImport, mergeLog } from "./merge-log.ts";
import { earlierImports, isReadAsNow, markOf } from "./provenance.ts";
import type { ImportItem, ImportOptions, ImportReport } from "./report.ts";
import { filesUnder, readSource, sourceFolder } from "./source-files.ts";

type Sources = Map<string, LogFile>;

/** Brings the record up to date with a folder of ADRs, or a file of them, in one commit. */
export async function importAdrs(
  context: ToolContext,
  log: string,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const file = markupOf(log) && statIfThere(log)?.isFile() ? realpathSync(log) : undefined;
  const root = file ? dirname(file) : sourceFolder(log);
  const id = markOf(file ?? root);
  const report: ImportReport = { items: [], notes: [] };
  const sources = sourcesOf(root, file ? [basename(file)] : filesUnder(root), report);
  const unchanged = await reportIfUnchanged(context.store, id, sources);
  if (unchanged) return { items: [...report.items, ...unchanged], notes: report.notes };

  const progress = (done: number, total: number) => context.call.progress?.("Reading ADRs", done, total);
  const { adrs, skipped } = readLog([...sources.values()], { progress });
  report.items.push(...skipped.map(skippedItem));
  if (adrs.length === 0 && report.items.every(({ outcome }) => outcome === "skipped")) {
    const [first] = report.items;
    throw new Refusal("nothing_to_import", `${log} holds no decisions.`, {
      guidance: `${first ? `${first.source} was skipped: ${first.detail}. ` : ""}Give the folder of the ADRs, such as docs/adr.`,
    });
  }
  const entries = adrs.map((adr) => ({ ...adr, mark: markOfAdr(adr, sources) }));
  return commitImport({ context, report, ...options }, (merge) => mergeLog({ ...logOf(root, entries), id }, merge));
}

function sourcesOf(root: string, paths: string[], report: ImportReport): Sources {
  const all = new Map(paths.filter(isLogFile).map((path) => [path, path]));
  const sources: Sources = new Map();
  for (const path of paths) {
    if (/\.(?:txt|org)$/i.test(path))
      report.items.push(skippedItem({ path, reason: "it is not Markdown, reStructuredText or AsciiDoc" }));
    if (!markupOf(path)) continue;
    const needed = [path, sidecarOf(path, all) ?? []].flat();
    const read = needed.map((one) => ({ path: one, text: readSource(root, one, report) }));
    // Without its sidecar, a decision would lose its status.
    if (read.every((one): one is LogFile => one.text !== undefined)) for (const one of read) sources.set(one.path, one);
  }
  return sources;
}

function markOfFile(path: string, sources: Sources): string {
  return markOf((sources.get(path)?.text.trim() ?? "") + (sidecarOf(path, sources)?.text.trim() ?? ""));
}

/** One of many in a file is marked by its own text, so that a change to another leaves it alone. */
function markOfAdr({ path, span, rationale }: Adr, sources: Sources): string {
  return path === span.file ? markOfFile(path, sources) : markOf(rationale);
}

function skippedItem({ path, reason }: { path: string; reason: string }): ImportItem {
  return { source: path, outcome: "skipped", detail: reason };
}

/** Most reruns find every decision's file as it was imported, and hashes can tell that without parsing any of them. */
async function reportIfUnchanged(store: Store, logId: string, sources: Sources): Promise<ImportItem[] | undefined> {
  await store.refresh();
  const { imported } = await earlierImports(store, logId);
  const isSame = imported.every(
    (one) => isReadAsNow(one) && markOfFile(one.provenance.imported_from, sources) === one.provenance.import_source,
  );
  const decisions = new Map(imported.map(({ provenance, decision }) => [provenance.imported_from, decision]));
  if (imported.length === 0 || !isSame || decisions.size < imported.length) return undefined;

  const others = [...sources.values()].filter(({ path }) => !decisions.has(path));
  const { adrs, skipped } = readLog(others, { listing: new Listing([...sources.keys()]) });
  if (adrs.length > 0) return undefined;
  const kept = [...sources.keys()].flatMap((source): ImportItem[] => {
    const known = decisions.get(source);
    return known ? [{ source, outcome: "unchanged", decision: known.number, detail: known.title }] : [];
  });
  return [...skipped.map(skippedItem), ...kept];
}
