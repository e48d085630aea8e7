import type { ToolContext } from "../../core/tools/context.ts";
import { labelOf } from "../decisions/decision.ts";
import { LABELS } from "../decisions/decisions.ts";
import { formOf } from "../decisions/form-of.ts";
import { textDigestOf } from "../decisions/indexing.ts";
import { DECISIONS } from "../decisions/kind.ts";
import type { FollowedAdr } from "../logs/follow/readings.ts";
import { annotationIn, triggeredBy } from "../triggers/annotation.ts";
import { hasTriggers } from "../triggers/triggers.ts";
import { earlierImports, type Imported, isAsImported, markOf } from "./provenance.ts";

export interface Copy extends Imported {
  /** Absent if it has since been removed from the log. */
  original?: FollowedAdr;
}

/** The copies that imports made of a log, here or in another clone. `folder` is where the log's paths start. */
export async function copiesOf(context: ToolContext, folder: string, adrs: Map<string, FollowedAdr>): Promise<Copy[]> {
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
    if (mark !== markOf(folder) && alike.length * 2 <= imported.length) return [];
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
