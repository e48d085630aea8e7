import { join } from "node:path";
import { logsFollowedIn } from "../../core/projects/pointer.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { plural } from "../../lib/text.ts";
import type { Finding } from "../context/examine.ts";
import { labelOf } from "../decisions/decision.ts";
import { LABELS } from "../decisions/decisions.ts";
import { formOf } from "../decisions/form-of.ts";
import { textDigestOf } from "../decisions/indexing.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { findLogs } from "../logs/find-logs.ts";
import { readingsOfLog } from "../logs/follow/choose.ts";
import type { FollowedAdr } from "../logs/follow/readings.ts";
import { isWithin, nameInLog } from "../logs/follow/sources.ts";
import { annotationIn, triggeredBy } from "../triggers/annotation.ts";
import { hasTriggers } from "../triggers/triggers.ts";
import { earlierImports, type Imported, isAsImported, markOf } from "./provenance.ts";

interface Copy extends Imported {
  /** Absent if it has since been removed from the log. */
  original?: FollowedAdr;
}

/** The copies that imports made of the log at `path`, here or in another clone. */
export async function copiesOf(context: ToolContext, root: string, path: string, all: FollowedAdr[]): Promise<Copy[]> {
  const adrs = new Map(all.map((adr) => [nameInLog({ path }, adr.path), adr]));
  await context.store.refresh();
  const byLog = new Map<string, Imported[]>();
  for (const one of (await earlierImports(context.store)).imported) {
    const mark = one.provenance.import_log;
    if (!byLog.get(mark)?.push(one)) byLog.set(mark, [one]);
  }
  const byTitle = new Map([...adrs.values()].map((adr) => [adr.title, adr]));
  return [...byLog].flatMap(([mark, imported]) => {
    const alike = imported.filter((one) => adrs.get(one.provenance.imported_from)?.title === one.decision.title);
    // Two logs made with one tool share their first file, and no more.
    if (mark !== markOf(join(root, path)) && alike.length * 2 <= imported.length) return [];
    return imported.map((one) => ({
      ...one,
      original: adrs.get(one.provenance.imported_from) ?? byTitle.get(one.decision.title),
    }));
  });
}

/** Gives each original the triggers of its copy, unless it has some. Returns how many it gave. */
export async function carryTriggersOver(context: ToolContext, copies: Copy[]): Promise<number> {
  const { count } = await context.transact(async (draft) => {
    const decisions = await context.collection(DECISIONS);
    let count = 0;
    for (const { decision, original } of copies) {
      const annotation = annotationIn(decision.fields);
      const [adr] = original ? decisions.find(LABELS.called(original.path), 1) : [];
      if (!adr || !(hasTriggers(annotation.triggers) || annotation.proposed)) continue;
      const { triggers_outdated: isOutdated } = triggeredBy(annotation, () => textDigestOf(decision));
      const isGiven = await (await formOf(context, adr)).annotate(draft, adr, (current, digest) =>
        hasTriggers(current.triggers)
          ? current
          : { ...annotation, writtenFor: isOutdated ? annotation.writtenFor : digest },
      );
      count += Number(isGiven);
    }
    return { count };
  });
  return count;
}

/** What the record said that the log does not, and a person has to carry over. */
export function differencesOf(copies: Copy[], folder: string): string[] {
  const numbers = new Set(copies.map(({ decision }) => decision.number));
  return copies.flatMap((copy) => {
    const { decision, original, path } = copy;
    const name = `${labelOf(decision.number)} (${folder}/${path})`;
    if (!original) return `${name} has no ADR in the log any more, so it no longer counts.`;
    // A decision of the record's own goes on superseding the original.
    const isSupersededHere = decision.supersededBy !== undefined && !numbers.has(decision.supersededBy);
    if (isAsImported(copy) || (isSupersededHere && decision.version === 1)) return [];
    const how = decision.status === original.status || isSupersededHere ? "changed" : decision.status;
    return `${name} was ${how} after the import, but ${original.path} is what counts now. Carry the change over.`;
  });
}

/** The checkout's logs that were imported and have moved on since. */
export async function driftingImports(context: ToolContext, root: string): Promise<Finding[]> {
  await context.store.refresh([DECISIONS.folder]);
  if ((await earlierImports(context.store)).imported.length === 0) return [];
  const followed = logsFollowedIn(root) ?? [];
  const findings: Finding[] = [];
  for (const path of findLogs(root).filter((found) => !followed.some((log) => isWithin(log.path, found)))) {
    const adrs = (await readingsOfLog(root, path)).flatMap((reading) => reading.adrs ?? []);
    const copies = await copiesOf(context, root, path, adrs);
    const copied = new Map(copies.map((copy) => [copy.original, copy]));
    const hasDrifted = (adr: FollowedAdr): boolean => {
      const copy = copied.get(adr);
      return (
        !copy || (isAsImported(copy) && copy.decision.status !== "superseded" && copy.decision.status !== adr.status)
      );
    };
    const count = copies.length > 0 ? adrs.filter(hasDrifted).length : 0;
    const message = `Since it was imported, it has gained or changed the status of ${plural(count, "ADR")}. Run \`precedent follow ${path}\` to stay in step.`;
    if (count > 0) findings.push({ code: "import_behind", path, message });
  }
  return findings;
}
