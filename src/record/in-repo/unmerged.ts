import type { Git } from "../../lib/git.ts";
import { outlineOf } from "../../lib/markdown.ts";
import { normalized } from "../../lib/text-file.ts";
import { withoutNumbers } from "../decisions/indexing.ts";
import { holdersAmong, numbersOf, pinOf } from "../decisions/links.ts";
import { mapSides } from "../merge/lines.ts";
import { mergeDocument } from "../merge/merge-document.ts";
import { withReferences } from "../merge/references.ts";
import { withDecisionNumber } from "../merge/renumber.ts";
import { type DecisionClaimant, type Document, decisionIn } from "./claimants.ts";
import type { Provenance } from "./provenance.ts";

/**
 * Does what the merge driver would have done, for a clone that does not have it, and parts two decisions that were
 * given one file name. Returns the paths that it merged.
 */
export function mergeConflicts(documents: Document[], git: Git): string[] {
  const stages = new Map<string, string[]>();
  for (const entry of git.fields(["ls-files", "--unmerged", "-z"])) {
    const [, id = "", stage, path = ""] = /^\d+ (\w+) (\d)\t(.*)/s.exec(entry) ?? [];
    stages.set(path, Object.assign(stages.get(path) ?? [], { [Number(stage)]: id }));
  }
  return [...stages].flatMap(([path, [, base, ours, theirs]]) => {
    const document = documents.find((one) => one.path === path);
    if (!document || !hasMarkers(document.text)) return [];
    const versions = mapSides({ base, ours, theirs }, (id) => id && git.blobs([id])[0]?.toString());
    // A line from neither side is one that a person has typed since, in settling it by hand.
    const known = new Set(normalized(Object.values(versions).join("\n")).split("\n"));
    const lines = normalized(document.text).split("\n");
    if (lines.some((line) => line && !known.has(line) && !/^[<=>|]{7}/.test(line))) return [];

    const sides = mapSides(versions, (text) => (text ? decisionIn({ path, text }) : undefined));
    if (sides.ours && sides.theirs && sides.ours.fingerprint !== sides.theirs.fingerprint) {
      const isMoved = (one: DecisionClaimant): boolean =>
        documents.some((other) => isRenumbered(one, decisionIn(other)));
      if (versions.base === undefined || isMoved(sides.ours) || isMoved(sides.theirs)) {
        document.text = sides.ours.document.text;
        documents.push(sides.theirs.document);
        return [];
      }
    }
    const { text, conflict } = mergeDocument(path, versions);
    if (conflict || text === undefined) return [];
    document.text = text;
    return path;
  });
}

export interface Copy {
  from: string;
  into: string;
}

/**
 * A branch that was stacked on a squashed one brings that one's decisions in again, under their old numbers. Each is
 * merged into its renumbered self, and leaves `documents`.
 */
export function mergeCopies(documents: Document[], provenance: () => Provenance): Copy[] {
  const decisions = documents.flatMap((document) => decisionIn(document) ?? []);
  const holders = holdersAmong(decisions);
  return decisions.flatMap((copy): Copy | [] => {
    const moved = holders(copy.number).findLast((other) => isRenumbered(copy, other));
    if (!moved) return [];
    const numbers = numbersOf(moved);
    const renumbered = (text: string): string =>
      numbers
        .slice(numbers.indexOf(copy.number) + 1)
        .reduce((old, to) => withDecisionNumber(old.path, old.text, to), { path: copy.path, text }).text;
    const versionsOf = ({ path, document }: DecisionClaimant): string[] =>
      [
        document.text,
        ...provenance()
          .versionsOf(path)
          .map((text) => `${text}\n`),
      ].filter((text) => decisionIn({ path, text }));
    const known = new Set(versionsOf(moved).map(wording));
    const base = versionsOf(copy)
      .map(renumbered)
      .find((text) => known.has(wording(text)));
    if (base === undefined) return [];
    const theirs = renumbered(copy.document.text);
    moved.document.text = mergeDocument(moved.path, { base, ours: moved.document.text, theirs }).text ?? theirs;
    documents.splice(documents.indexOf(copy.document), 1);
    return { from: copy.path, into: moved.path };
  });
}

function isRenumbered(decision: DecisionClaimant, other: DecisionClaimant | undefined): boolean {
  const [name, otherName] = [decision, other].map((one) => one && pinOf(one).replace(/\d+/, ""));
  return name === otherName && (other?.formerly ?? []).includes(decision.number);
}

function wording(text: string): string {
  return withoutNumbers(normalized(withReferences(text, () => 0))).trim();
}

function hasMarkers(text: string): boolean {
  return text.includes("<<<<<<<") && outlineOf(normalized(text)).hasConflict;
}
