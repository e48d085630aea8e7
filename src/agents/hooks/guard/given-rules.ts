import type { Checkout } from "../../../core/projects/checkout.ts";
import { readJsonFile } from "../../../lib/text-file.ts";
import { type DecisionSummary, LABELS } from "../../../record/decisions/decisions.ts";
import { parseFilePattern } from "../../../record/decisions/file-pattern.ts";
import type { Convention, Summary } from "../../../record/memories/entry.ts";
import type { HookInput } from "../../hosts/hook-protocol.ts";
import { adviceOnAct } from "../act.ts";
import type { AdviceAndWarnings } from "../advise.ts";

/** The rules in force, for a guard that may open no record and reach no hub: that of a supervised run. */
export interface GivenRules {
  checkout: Checkout;
  records: { id: string; decisions: DecisionSummary[]; conventions: Summary<Convention>[] }[];
}

export async function adviseByRules(input: HookInput, file: string, limit: number): Promise<AdviceAndWarnings> {
  const { checkout, records } = readJsonFile(file) as unknown as GivenRules;
  const advice = await Promise.all(
    records.map(({ id, decisions, conventions }) => {
      const find = (label: string) => decisions.filter((decision) => labelsOf(decision).includes(label));
      const scope = {
        projectId: id,
        checkout: { ...checkout, cwd: input.cwd },
        rules: { decisions: { find }, conventions },
      };
      return adviceOnAct(input, scope, { limit, isGuarded: true });
    }),
  );
  return {
    ...advice[0],
    notes: advice.flatMap(({ notes }) => notes),
    conflicts: advice.flatMap(({ conflicts = [] }) => conflicts),
    warnings: [],
  };
}

function labelsOf({ triggers: { files_affected = [], files_added = [] } }: DecisionSummary): string[] {
  const anchors = [...files_affected, ...files_added].map((entry) => parseFilePattern(entry).anchor);
  return [LABELS.status("active"), ...anchors.map(LABELS.governs)];
}
