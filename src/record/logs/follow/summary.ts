import { plural } from "../../../lib/text.ts";
import { STATUSES } from "../../decisions/decision.ts";
import type { DecisionSummary } from "../../decisions/decisions.ts";

/** "12 ADRs (10 active, 2 superseded)". */
export function countsText(adrs: DecisionSummary[]): string {
  const counts = STATUSES.map((status) => [adrs.filter((adr) => adr.status === status).length, status] as const);
  const parts = counts.filter(([count]) => count > 0).map((pair) => pair.join(" "));
  return adrs.length === 0 ? "no ADRs yet" : `${plural(adrs.length, "ADR")} (${parts.join(", ")})`;
}
