import type { ToolContext } from "../../../core/tools/context.ts";
import { Refusal } from "../../../lib/errors.ts";
import { slugOf } from "../../../lib/markdown.ts";
import { PROJECT_PATH, STACK_PATH } from "../../context/overview.ts";
import { readAdrNamed } from "../../logs/read/read-adr.ts";
import { type LogEntry, logOf } from "../log.ts";
import { commitImport, mergeLog } from "../merge-log.ts";
import { markOf } from "../provenance.ts";
import type { ImportOptions, ImportReport } from "../report.ts";
import { filesUnder, isMarkdown, readSource, sourceFolder } from "../source-files.ts";
import { entriesOf } from "./entries.ts";
import { mergeSection } from "./sections.ts";
import { mergeState } from "./state.ts";

const STATE = "state";
const DECISIONS = "decisions";
/** Where each file goes, in the order in which it is taken. Any other becomes a brief. */
const PLACES = new Map([
  ["projectbrief", PROJECT_PATH],
  ["productcontext", PROJECT_PATH],
  ["techcontext", STACK_PATH],
  ["activecontext", STATE],
  ["progress", STATE],
  ["decisionlog", DECISIONS],
]);
/** Text above a log's first entry is only its introduction, unless there is more than this. */
const LONGEST_INTRODUCTION = 500;

/** Brings the record up to date with a Memory Bank, in one commit. */
export async function importMemoryBank(
  context: ToolContext,
  folder: string,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const root = sourceFolder(folder);
  const report: ImportReport = { items: [], notes: [] };
  const sources = filesUnder(root).filter(isMarkdown);
  const known = [...PLACES.keys()].flatMap((key) => sources.filter((source) => keyOf(source) === key));
  if (known.length === 0) {
    throw new Refusal("nothing_to_import", `${folder} is not a Memory Bank.`, {
      guidance: "Give the folder that holds projectbrief.md, activeContext.md or decisionLog.md.",
    });
  }
  const files = [...new Set([...known, ...sources])].flatMap((source) => {
    const text = readSource(root, source, report)?.trim();
    if (text === "") report.items.push({ source, outcome: "skipped", detail: "it is empty" });
    return text ? { source, text, place: PLACES.get(keyOf(source)) } : [];
  });

  return commitImport({ context, report, ...options }, async (merge) => {
    const entries: LogEntry[] = [];
    for (const { source, text, place } of files) {
      const brief = `context/memory-bank-${slugOf(source.replace(/\.\w+$/, "").replace(/(?<=[a-z])(?=[A-Z])/g, " "))}.md`;
      if (place === DECISIONS) {
        const { decisions, rest } = decisionsIn(source, text);
        entries.push(...decisions);
        if (decisions.length === 0)
          report.notes.push({ source, note: "No entries were found in it, so it is kept as a brief." });
        if (decisions.length === 0 || rest.length > LONGEST_INTRODUCTION)
          await mergeSection(merge, source, rest, brief);
      } else if (place !== STATE) await mergeSection(merge, source, text, place ?? brief);
    }
    await mergeState(
      merge,
      files.filter(({ place }) => place === STATE),
    );
    if (entries.length > 0) await mergeLog(logOf(root, entries), merge);
  });
}

/** Tools spell the names in several ways: `projectbrief.md`, `projectBrief.md`, `project-brief.md`. */
function keyOf(source: string): string {
  return source.toLowerCase().replace(/\.\w+$|[-_ ]/g, "");
}

function decisionsIn(source: string, log: string): { decisions: LogEntry[]; rest: string } {
  const { entries, rest } = entriesOf(log);
  const seen = new Map<string, number>();
  const decisions = entries.map(({ title, date, text }): LogEntry => {
    const slug = slugOf(title);
    const count = (seen.get(slug) ?? 0) + 1;
    seen.set(slug, count);
    const adr = readAdrNamed(`${source}#${slug}${count > 1 ? `-${count}` : ""}`, title, text);
    return { ...adr, date: adr.date ?? date, mark: markOf(text) };
  });
  return { decisions, rest: entries.length > 0 ? rest : log };
}
