import type { Indexed } from "../../../core/search/collection.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { stemOf } from "../../decisions/decision.ts";
import { type DecisionSummary, type InLog, LABELS } from "../../decisions/decisions.ts";
import type { DecisionText } from "../../decisions/form.ts";
import { indexWithTriggers } from "../../decisions/indexing.ts";
import type { ParsedDecision } from "../../decisions/parse.ts";
import type { Annotation } from "../../triggers/annotation.ts";
import type { Adr } from "../read/read-adr.ts";
import { LOG_RANGE } from "./ids.ts";

/** A decision of a checkout, with its id and its links settled. */
export interface Entry {
  path: string;
  decision: Omit<ParsedDecision, "fields">;
  annotation: Annotation;
  /** What is added to the numbers that it uses for itself and its neighbours. */
  offset: number;
  /** The number that its own file gives it. */
  ownNumber?: number;
  /** Absent for a decision of the project's own record. */
  adr?: InLog & Pick<Adr, "span"> & { triggersFile: string };
}

export interface BrokenEntry {
  path: string;
  problem: string;
}

export function indexStoredEntry(_path: string, json: string): Indexed<DecisionSummary> {
  const entry: Entry | BrokenEntry = JSON.parse(json);
  if ("problem" in entry) throw new PrecedentError("unreadable", entry.problem);
  return indexEntry(entry);
}

export function indexEntry({ path, decision, annotation, offset, ownNumber, adr }: Entry): Indexed<DecisionSummary> {
  const indexed = indexWithTriggers(path, decision, annotation, (cited) => (cited < LOG_RANGE ? offset : 0) + cited);
  const names = [path, stemOf(path), adr?.id ?? ""].filter((name) => /\D/.test(name));
  if (adr) indexed.item.inLog = { log: adr.log, id: adr.id, package: adr.package };
  if (adr && ownNumber !== undefined) names.push(`ADR-${ownNumber}`);
  // One with a repeated number is listed where that number is.
  if (adr && ownNumber !== undefined) indexed.order = offset + ownNumber;
  indexed.labels.push(...names.map(LABELS.called), ...(ownNumber === undefined ? [] : [LABELS.ownNumber(ownNumber)]));
  return indexed;
}

/** An ADR's words and parts, from the normalized text of its file. */
export function adrTextOf(entry: Entry & Required<Pick<Entry, "adr">>, file: string, files: string[]): DecisionText {
  const { prose: _prose, faults: _faults, ...parts } = entry.decision;
  const text = file.slice(entry.adr.span.start, entry.adr.span.end);
  const revision = shortHash(JSON.stringify([text, entry.annotation]));
  return { text, revision, parts: { ...parts, files, preface: "", appendix: "" } };
}
