import { type Fact, nameOf } from "./finding.ts";
import { REMOVAL, SWAP } from "./message.ts";
import { isNamedIn, wordsOf } from "./names.ts";
import type { Event } from "./scan.ts";

/** Words with which people say why. */
const REASON =
  /\b(?:because|since|due to|so that|otherwise|caus\w+|deprecat\w+|(?:un|not |no longer )(?:maintained|supported)|abandoned|archived|end.of.life|eol|licen[cs]\w+|cve|vulnerab\w+|secur\w+|slow\w*|performance|memory|leak\w*|crash\w*|br[eo]ak\w*|broke\w*|regress\w+|incompatib\w+|conflict\w*|fail\w*|flak\w+|bugs?|issues? with|problem\w*|does ?n[o']t (?:work|support))\b/i;
const TIDYING = /\b(?:unused|unneeded|unnecessary|not (?:used|needed)|clean ?up|obsolete|redundant|duplicated?)\b/i;
/** Upkeep, in the course of which things come and go without anyone choosing. */
const ROUTINE = /^(?:chore|ci|build|fix|style)\b(?!.*(?:remov|drop|replac))|\b(?:bump|updat|upgrad|address|rework)/i;
const BACKING_OFF = /\b(?:revert|roll(?:ed)? ?back|downgrad|pin|back to|go back|stay)/i;
const YEAR_MS = 365 * 86_400_000;

/** Each year costs a finding a tenth of its weight. */
const AGEING = 0.9;
/** A vendor with this many packages in use is a framework, or the project itself. Their parts come and go. */
const FAMILY_SIZE = 15;

export interface Ranked {
  event: Event;
  fact: Fact;
  isMinor: boolean;
}

/** Those first that would teach most to someone about to repeat them. What teaches nothing is left out. */
export function rank(candidates: Omit<Ranked, "isMinor">[], namesInUse: string[]): Ranked[] {
  const families = new Map<string, number>();
  for (const name of namesInUse) families.set(vendorOf(name), (families.get(vendorOf(name)) ?? 0) + 1);
  const isOfFamily = (name: string): boolean =>
    vendorOf(name) !== "" && (families.get(vendorOf(name)) ?? 0) >= FAMILY_SIZE;
  return candidates
    .map(({ event, fact }) => {
      const evidence = evidenceOf(fact, event) * (fact.kind === "removed" && isOfFamily(fact.name) ? 0.4 : 1);
      // In logarithms, so that the order does not depend on today's date.
      const worth = Math.log(evidence) - (Math.log(AGEING) * Date.parse(event.date)) / YEAR_MS;
      return { event, fact, isMinor: evidence < 1, evidence, worth };
    })
    .filter(({ evidence }) => evidence > 0)
    .sort((a, b) => Number(a.isMinor) - Number(b.isMinor) || b.worth - a.worth);
}

function vendorOf(name: string): string {
  return name.replace(/[:/]?[^:/]*$/, "");
}

function evidenceOf(fact: Fact, { subject, body, facts, size, samples = [] }: Event): number {
  const hasReason = REASON.test(body) && !isList(body);
  if (fact.kind === "rejected") return fact.reason ? 9 : 5;
  if (fact.kind === "reverted") {
    if (!samples.some(({ state }) => state === "reverted")) return 0;
    const isRoutine = ROUTINE.test(fact.change) || wordsOf(fact.change).length < 2;
    return sum([1, true], [3, hasReason], [1, body.length > 40 && !/^(?:\*|http)/.test(body)], [-0.5, isRoutine]);
  }
  const inSubject = isNamedIn(subject, fact.name);
  // A squashed pull request lists many commits, and names much in passing.
  const isNamed = inSubject || (!isList(body) && isNamedIn(body, fact.name));
  const isExplained = isNamed && (REASON.test(subject) || (hasReason && (inSubject || body.length < 400)));
  if (fact.kind === "rolled_back")
    return sum([1, true], [2, isNamed], [3, BACKING_OFF.test(subject)], [3, isExplained]);
  // A container's own packages change with its base image.
  if (fact.ecosystem === "system" && !(inSubject && (REMOVAL.test(subject) || SWAP.test(subject)))) return 0;
  const isSubject = inSubject && (REMOVAL.test(subject) || SWAP.test(subject));
  const isTidying = TIDYING.test(subject);
  const isPassenger =
    !isNamed &&
    (facts.length > 2 || ROUTINE.test(subject) || facts.some((other) => isNamedIn(subject, nameOf(other) ?? "")));
  return sum(
    [1, true],
    [1, isNamed],
    [3, isSubject],
    [2, fact.replaced_by !== undefined],
    [1.5, inSubject && SWAP.test(subject)],
    [2, isExplained],
    [0.5, isSubject && size > 5],
    [-3, isTidying && isSubject],
    [-0.5, isPassenger],
  );
}

function isList(body: string): boolean {
  return body.startsWith("* ") && body.split(" * ").length > 2;
}

function sum(...terms: [points: number, applies: boolean][]): number {
  return terms.reduce((total, [points, applies]) => total + (applies ? points : 0), 0);
}
