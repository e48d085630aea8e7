import type { Indexed } from "../../core/search/collection.ts";
import { shortHash } from "../../lib/hash.ts";
import { oneLine } from "../../lib/text.ts";
import { type Annotation, annotationIn, digestOf, triggeredBy } from "../triggers/annotation.ts";
import { phrasesOf } from "../triggers/cues.ts";
import { avoidedBy } from "../triggers/triggers.ts";
import type { Coverage } from "./coverage.ts";
import { type Decision, stemOf } from "./decision.ts";
import { type DecisionSummary, LABELS, numbersCitedIn } from "./decisions.ts";
import { parseFilePattern } from "./file-pattern.ts";
import { numbersOf } from "./links.ts";
import { optionsOf } from "./options.ts";
import { type ParsedDecision, parseDecision } from "./parse.ts";

const MAX_LEDE = 300;
const MAX_REASON = 400;

export function isDecisionFile(path: string): boolean {
  return !/^(?:readme|index|template)$/i.test(stemOf(path));
}

export function indexDecision(path: string, text: string): Indexed<DecisionSummary> | undefined {
  if (!isDecisionFile(path)) return undefined;
  const { fields, ...parsed } = parseDecision(path, text);
  const indexed = indexWithTriggers(path, parsed, annotationIn(fields));
  const [log, source] = [fields.text("import_log"), fields.text("imported_from")];
  if (log && source) {
    indexed.item.importedFrom = `${log}/${source}`;
    indexed.labels.push(LABELS.importedFrom(indexed.item.importedFrom));
  }
  return indexed;
}

/** The annotation is given apart, since it need not be kept in the decision's own file. `idOf` reads its citations. */
export function indexWithTriggers(
  path: string,
  parsed: Omit<ParsedDecision, "fields">,
  annotation: Annotation,
  idOf = (cited: number): number => cited,
): Indexed<DecisionSummary> {
  const { rationale, rejected: written, prose, faults, ...decision } = parsed;
  const { number, title, status, supersedes, supersededBy } = decision;
  const triggered = triggeredBy(annotation, () => textDigestOf(parsed));
  const files = annotation.triggers.files_affected ?? [];
  const named = new Set(written.map(({ name }) => name.toLowerCase()));
  const rejected = [
    ...written,
    ...avoidedBy({ title, ...triggered }).filter(({ name }) => !named.has(name.toLowerCase())),
  ];
  const cites = numbersCitedIn(prose)
    .map((cited) => idOf(cited))
    .filter((cited) => cited !== number);
  const item: DecisionSummary = {
    ...decision,
    ...triggered,
    proposedTriggers: annotation.proposed,
    files,
    path,
    title: oneLine(title, 300),
    lede: ledeOf(rationale),
    fingerprint: fingerprintOf(rationale),
    rejected: rejected.map(({ name, reason }) => ({ name: oneLine(name, 300), reason: oneLine(reason, MAX_REASON) })),
    ...(cites.length > 0 && { cites }),
    ...(number === 1 && title === "Initial project setup" && { isSeed: true }),
  };
  const labels = [
    LABELS.status(status),
    LABELS.number(number),
    ...numbersOf(decision).map(LABELS.held),
    LABELS.title(title),
    contentLabel({ title, rationale }),
    ...cites.map(LABELS.cites),
    ...figuresOf(item).map(LABELS.counted),
    ...(annotation.proposed ? [LABELS.triggersProposed] : []),
    ...(supersedes === undefined ? [] : [LABELS.supersedes(supersedes)]),
    ...(supersededBy === undefined ? [] : [LABELS.supersededBy(supersededBy)]),
    ...(status === "active" ? labelsInForce(item) : []),
  ];
  return {
    item,
    document: { title, keys: rejected.map(({ name }) => name), body: prose, phrases: phrasesOf(annotation.triggers) },
    order: number,
    labels,
    fault: faults.join(" ") || undefined,
  };
}

/** What the guard finds a decision by, without reading the others. */
function labelsInForce({ files, triggers, rejected }: DecisionSummary): string[] {
  return [
    ...[...files, ...(triggers.files_added ?? [])].map((entry) => LABELS.governs(parseFilePattern(entry).anchor)),
    ...optionsOf(rejected, triggers.avoid).map(({ key }) => LABELS.rejects(key)),
  ];
}

function figuresOf({ status, isSeed, rejected, triggers, triggers_outdated }: DecisionSummary): string[] {
  if (status !== "active" || isSeed) return [];
  const figures: Record<keyof Coverage, unknown> = {
    decisions: true,
    checkable: rejected.length > 0 || triggers.files_affected || triggers.files_added,
    annotated: triggers.rule && triggers.applies_when,
    outdated: triggers_outdated,
  };
  return Object.entries(figures).flatMap(([figure, isCounted]) => (isCounted ? figure : []));
}

/** Finds a decision with the very same words. */
export function contentLabel({ title, rationale }: Pick<Decision, "title" | "rationale">): string {
  return `content:${shortHash(`${title.trim()}|${rationale.trim()}`.toLowerCase())}`;
}

/** What triggers note of the text that they were written for. */
export function textDigestOf({ title, prose }: Pick<ParsedDecision, "title" | "prose">): string {
  return digestOf(withoutNumbers(`${title}\n${prose}`));
}

export function fingerprintOf(rationale: string): string {
  return shortHash(withoutNumbers(ledeOf(rationale, Number.POSITIVE_INFINITY))).slice(0, 6);
}

/** A text as it stays when the decisions and questions that it names are renumbered. */
export function withoutNumbers(text: string): string {
  return text.replace(/(?<=\b(?:[DQ]|[Dd]ecision[- ]))\d+|\b\d+(?=-[^\s/]{1,200}\.md)/g, "");
}

function ledeOf(rationale: string, maxLength = MAX_LEDE): string {
  const opening = rationale
    .slice(0, 20_000)
    .normalize("NFC")
    .replace(/<!--[^>]*-->|^ {0,3}#{1,6} .*/gm, "\n");
  return oneLine(opening.split(/\n[ \t]*\n/).find((paragraph) => paragraph.trim()) ?? "", maxLength);
}
