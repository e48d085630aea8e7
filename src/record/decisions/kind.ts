import type { Kind } from "../../core/search/collection.ts";
import { DECISIONS_FOLDER } from "./decision.ts";
import type { DecisionSummary } from "./decisions.ts";

export const DECISIONS: Kind<DecisionSummary> = {
  name: "decisions",
  folder: DECISIONS_FOLDER,
  format: 13,
  loadReader: async () => (await import("./indexing.ts")).indexDecision,
};
