import { type Collection, EVERY_ITEM } from "../../core/search/collection.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { oneLine, someOf } from "../../lib/text.ts";
import type { ProposedTriggers } from "../triggers/annotation.ts";
import type { Triggered } from "../triggers/triggers.ts";
import { type Decision, labelOf, numberIn, numberOfPath, requireNumber, type Status, stemOf } from "./decision.ts";
import { type Holders, numbersOf, successorOf, targetOf } from "./links.ts";

/**
 * A decision as the index keeps it: no rationale, and each alternative's reason cut short. `rejected` ends with
 * the names in `triggers.avoid`, and `files` is `triggers.files_affected`.
 */
export interface DecisionSummary extends Omit<Decision, "rationale">, Triggered {
  path: string;
  /** The rationale's first paragraph, on one line. */
  lede: string;
  fingerprint: string;
  /** The placeholder that Nauro starts a project with. It is listed, but decides nothing. */
  isSeed?: true;
  /** The numbers of the other decisions that its text refers to, whether they exist or not. */
  cites?: number[];
  /** A change to its triggers that waits for a person. */
  proposedTriggers?: ProposedTriggers;
  /** The id of the log that it was imported from, a slash, and its path there. */
  importedFrom?: string;
  /** Only for an ADR of a followed log, whose `path` starts from the checkout's root. */
  inLog?: InLog;
}

export interface InLog {
  /** The log's path. */
  log: string;
  /** What its log calls it. */
  id: string;
  /** In a monorepo, the folder that its log is about. */
  package?: string;
}

export type Decisions = Collection<DecisionSummary>;

export const LABELS = {
  status: (status: Status): string => `status:${status}`,
  number: (number: number): string => `number:${number}`,
  /** It has this number, or had it before it was renumbered. */
  held: (number: number): string => `held:${number}`,
  supersedes: (number: number): string => `supersedes:${number}`,
  title: (title: string): string => `title:${title.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim()}`,
  cites: (number: number): string => `cites:${number}`,
  supersededBy: (number: number): string => `superseded by:${number}`,
  /** Active decisions that name files at or under this folded path. */
  governs: (anchor: string): string => `governs:${anchor}`,
  /** Active decisions that rule out the option with this key. */
  rejects: (key: string): string => `rejects:${key}`,
  /** In force, and counted in this figure of `coverageOf`. */
  counted: (figure: string): string => `counted:${figure}`,
  /** Where logs are followed: its path, its file's stem, or what its log calls it, such as `ADR-0030`. */
  called: (name: string): string =>
    `called:${name
      .trim()
      .toLowerCase()
      .replace(/^adr[-_ #]*0*(?=\d+$)/, "adr-")}`,
  /** Where logs are followed: the number that its own file gives it, which need not be its id. */
  ownNumber: (number: number): string => `own number:${number}`,
  importedFrom: (source: string): string => `imported from:${source}`,
  triggersProposed: "triggers proposed",
};

export function decisionNumbered(decisions: Decisions, number: number): DecisionSummary | undefined {
  return decisions.find(LABELS.number(number), 1)[0];
}

export function holdersIn(decisions: Decisions): Holders<DecisionSummary> {
  return (number) => decisions.find(LABELS.held(number));
}

/** The one decision that an id names. A file's stem tells apart two that share a number. */
export function requireDecision(decisions: Decisions, reference: string | number): DecisionSummary {
  const called = oneOf(decisions.find(LABELS.called(String(reference))), reference);
  if (called) return called;
  // Its year is no number.
  if (/^(?:19|20)\d\d-\d\d-\d\d/.test(String(reference)))
    throw new PrecedentError("not_found", `There is no decision ${oneLine(String(reference), 100)}.`);
  const number = requireNumber(reference);
  const numbered = decisions.find(LABELS.number(number));
  const named = numbered.filter(({ path }) => reference === path || reference === stemOf(path));
  const [decision, duplicate] = named.length > 0 ? named : numbered;
  if (decision && !duplicate) return decision;
  if (decision) {
    throw new Refusal("ambiguous_decision", `${numbered.length} files have the number ${number}.`, {
      guidance: `Name one by its stem: ${numbered.map(({ path }) => stemOf(path)).join(", ")}.`,
    });
  }
  const broken = decisions.problems().find(({ path }) => numberOfPath(path) === number);
  if (broken)
    throw new PrecedentError("unreadable", `${labelOf(number)} (${broken.path}) cannot be read. ${broken.reason}`);
  const elsewhere = /^adr/i.test(String(reference)) ? [] : decisions.find(LABELS.ownNumber(number));
  throw new PrecedentError("not_found", `There is no decision ${labelOf(number)}.`, {
    guidance:
      elsewhere.length > 0 ? `By its file's number: ${idsAndPaths(elsewhere)}.` : "list_decisions shows them all.",
  });
}

function oneOf(called: DecisionSummary[], reference: string | number): DecisionSummary | undefined {
  if (called.length < 2) return called[0];
  throw new Refusal("ambiguous_decision", `${called.length} decisions are called ${JSON.stringify(reference)}.`, {
    guidance: `Name one by its id: ${idsAndPaths(called)}.`,
  });
}

function idsAndPaths(decisions: DecisionSummary[]): string {
  return someOf(decisions.map(({ number, path }) => `${labelOf(number)} (${oneLine(path)})`).reverse(), 10);
}

/** One past the highest number in any file name, readable or not. */
export function nextNumber(decisions: Decisions): number {
  const broken = decisions.problems().map(({ path }) => numberOfPath(path) ?? 0);
  return (
    broken.reduce((highest, number) => Math.max(highest, number), decisions.find(EVERY_ITEM, 1)[0]?.number ?? 0) + 1
  );
}

/** Where a chain of supersessions ends: the decision itself if it has no successor, `undefined` if the chain is broken. */
export function latestOf(decisions: Decisions, decision: DecisionSummary): DecisionSummary | undefined {
  const seen = new Set<string>();
  let current: DecisionSummary | undefined = decision;
  while (current?.supersededBy !== undefined) {
    if (seen.has(current.path)) return undefined;
    seen.add(current.path);
    current = successorOf(holdersIn(decisions), current);
  }
  return current;
}

/** The decisions in force that say that they supersede this one. Only a merge or a hand edit makes it more than one. */
export function activeSuccessorsOf(decisions: Decisions, decision: DecisionSummary): DecisionSummary[] {
  return [...new Set(numbersOf(decision))]
    .flatMap((number) => decisions.find(LABELS.supersedes(number)))
    .filter((one) => one.status === "active" && targetOf(holdersIn(decisions), one)?.path === decision.path)
    .sort((a, b) => a.number - b.number);
}

/** What a reader must know before relying on a decision that a merge has left unsettled. */
export function cautionFor(decisions: Decisions, decision: DecisionSummary): string | undefined {
  const { number, path, status, supersededBy } = decision;
  const old = status === "active" ? targetOf(holdersIn(decisions), decision) : decision;
  const rivals = old && old.status !== "active" ? activeSuccessorsOf(decisions, old) : [];
  if (old && rivals.length > 1)
    return `${namesOf(rivals)} each supersede ${labelOf(old.number)}. A person has to choose between them.`;
  const shared = [number, supersededBy ?? []].flat().find((one) => decisions.count(LABELS.number(one)) > 1);
  if (shared === undefined) return undefined;
  const which = shared === number ? ` This one is ${stemOf(path)}.` : "";
  return `Several decisions have the number ${labelOf(shared)} until \`precedent repair\` is run.${which}`;
}

/** By label or, where labels do not tell them apart, by file name. */
export function namesOf(decisions: DecisionSummary[]): string {
  const areDistinct = new Set(decisions.map(({ number }) => number)).size === decisions.length;
  return decisions.map(({ number, path }) => (areDistinct ? labelOf(number) : stemOf(path))).join(" and ");
}

/** `D15`, `ADR-0015` or `decision-015` in running text, but not `D3.js` or `x-D15`. */
const REFERENCE = /(?<![\w./-])(?:D|[Aa][Dd][Rr][- ]?|[Dd]ecision-|[Dd]ecision #)(\d{1,9})(?!\w|\.\w)/g;
const MAX_REFERENCES = 50;

export function numbersCitedIn(text: string): number[] {
  return [...new Set(Array.from(text.matchAll(REFERENCE), ([, digits]) => Number(digits)))].slice(0, MAX_REFERENCES);
}

/** The decisions that a text refers to by id. A text that is nothing but an id may spell it in any way. */
export function decisionsNamedIn(decisions: Decisions, text: string): { decision: DecisionSummary; written: string }[] {
  const alone = /^\s*((?:d|#|decision )?\d{1,9})\s*$/i.exec(text)?.[1];
  const references = new Set(alone ? [alone] : text.match(REFERENCE));
  return [...references].slice(0, MAX_REFERENCES).flatMap((written) => {
    const called = decisions.find(LABELS.called(written));
    const numbered = () => decisionNumbered(decisions, numberIn(written.replace(" #", " ")) ?? 0) ?? [];
    return (called.length > 0 ? called : [numbered()].flat()).map((decision) => ({ decision, written }));
  });
}
