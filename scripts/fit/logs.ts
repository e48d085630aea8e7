import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Indexed } from "../../src/core/search/collection.ts";
import type { DecisionSummary } from "../../src/record/decisions/decisions.ts";
import { indexWithTriggers } from "../../src/record/decisions/indexing.ts";
import { parseDecision } from "../../src/record/decisions/parse.ts";
import { annotationIn } from "../../src/record/triggers/annotation.ts";

export interface Request {
  /** `real` for a commit message, and any other name for a kind of request that was written for the purpose. */
  kind: string;
  text: string;
  commit?: string;
  /** The decisions that the work has to follow, and those that are fair background. Any other hit is noise. */
  must: number[];
  may: number[];
}

export interface Log {
  name: string;
  plain: Indexed<DecisionSummary>[];
  triggered: Indexed<DecisionSummary>[];
  requests: Request[];
  repository?: string;
}

/** Each folder holds `decisions/` with their triggers, `requests.jsonl`, and a clone of the project as `repository/`. */
export function readLogs(root: string): Log[] {
  return readdirSync(root).map((name) => {
    const at = (...path: string[]) => join(root, name, ...path);
    const files = readdirSync(at("decisions")).filter((file) => file.endsWith(".md"));
    const indexed = (withTriggers: boolean) =>
      files.map((file) => {
        const path = `decisions/${file}`;
        const parsed = parseDecision(path, readFileSync(at(path), "utf8"));
        return indexWithTriggers(path, parsed, withTriggers ? annotationIn(parsed.fields) : { triggers: {} });
      });
    const lines = readFileSync(at("requests.jsonl"), "utf8").trim().split("\n");
    return {
      name,
      plain: indexed(false),
      triggered: indexed(true),
      requests: lines.map((line) => JSON.parse(line)),
      repository: existsSync(at("repository")) ? at("repository") : undefined,
    };
  });
}
