import type { Kind } from "../../core/search/collection.ts";
import type { SpecSummary } from "./specs.ts";

export const SPECS: Kind<SpecSummary> = {
  name: "specs",
  folder: "specs",
  format: 2,
  loadReader: async () => (await import("./indexing.ts")).indexSpec,
};
