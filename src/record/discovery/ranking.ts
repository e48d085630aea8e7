import type { Fact, Removed, Reverted } from "./finding.ts";
import { REMOVAL, SWAP } from "./message.ts";
import { essenceOf, isNamedIn, mentions, tellingWordsOf, wordsOf } from "./names.ts";
import type { Event } from "./scan.ts";

/** Words with which people say why. */
const REASON =
  /\b(?:because|since|due to|so that|otherwise|caus\w+|deprecat\w+|(?:un|not |no longer )(?:maintained|supported)|abandoned|archived|end.of.life|eol|licen[cs]\w+|cve|vulnerab\w+|secur\w+|slow\w*|performance|memory|leak\w*|crash\w*|br[eo]ak\w*|broke\w*|regress\w+|incompatib\w+|conflict\w*|fail\w*|flak\w+|bugs?|issues? with|problem\w*|does ?n[o']t (?:work|support))\b/i;
const TIDYING =
  /\b(?:unused|unneeded|unnecessary|(?:not|no longer) (?:used|needed|required)|clean ?up|obsolete|redundant|duplicated?)\b/i;
/** A change that is no feature or design of its own. */
const ROUTINE =
  /^(?:chore|ci|build|style|refactor\w*)\b|\b(?:fix|bump|updat|upgrad|address|rework|adjust|improv|clean|renam|tweak|workaround)/i;
const TICKET = /^\[?[A-Z]+-\d+\W+/;
/** Files that set up a program or its build. */
const SETTINGS = /\.(?:ya?ml|json|xml|toml|ini|properties|neon|gradle|kts|ignore)$|(?:^|\/)(?:\.[^/]*|[^./]*)$/i;
const BACKING_OFF = /\b(?:revert|roll(?:ed)? ?back|downgrad|pin|back to|go back|stay)/i;
const YEAR_MS = 365 * 86_400_000;

/** Too little evidence to be listed unasked. */
const MINOR = 0.5;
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
  const isUpkeep = upkeepAmong(namesInUse);
  const latest = candidates.reduce((time, { event }) => Math.max(time, Date.parse(event.date)), 0);
  const reasons = new Set<string>();
  return candidates
    .map(({ event, fact }) => {
      const evidence = evidenceOf(fact, event, latest) * (fact.kind === "removed" && isUpkeep(fact, event) ? 0.4 : 1);
      // In logarithms, so that the order does not depend on today's date.
      const worth = Math.log(evidence) - (Math.log(AGEING) * Date.parse(event.date)) / YEAR_MS;
      return { event, fact, isMinor: evidence < 1, evidence, worth };
    })
    .filter(({ evidence }) => evidence > 0)
    .map((one) => {
      if (one.fact.kind !== "reverted" || one.isMinor) return one;
      // A change that is taken back a commit at a time teaches its lesson once.
      const reason = `${one.event.date} ${one.event.body || (one.event.pull_request ?? one.event.commit)}`;
      const isMinor = reasons.has(reason);
      reasons.add(reason);
      return { ...one, isMinor };
    })
    .sort((a, b) => Number(a.isMinor) - Number(b.isMinor) || b.worth - a.worth);
}

/** Whether a removal only trimmed something that is still in use, or was overtaken when its successor left too. */
function upkeepAmong(namesInUse: string[]): (fact: Removed, event: Event) => boolean {
  const families = new Map<string, number>();
  for (const name of namesInUse) families.set(vendorOf(name), (families.get(vendorOf(name)) ?? 0) + 1);
  const lineOf = (name: string): string => `${vendorOf(name)} ${tellingWordsOf(name)[0]}`;
  const [lines, essences] = [new Set(namesInUse.map(lineOf)), new Set(namesInUse.map(essenceOf))];
  return ({ name, replaced_by }, { subject }) => {
    const hasVendor = vendorOf(name) !== "";
    if (hasVendor && (families.get(vendorOf(name)) ?? 0) >= FAMILY_SIZE) return true;
    if (replaced_by) return !essences.has(essenceOf(replaced_by));
    return lines.has(lineOf(name)) && (hasVendor || TIDYING.test(subject));
  };
}

function vendorOf(name: string): string {
  return name.replace(/[:/]?[^:/]*$/, "");
}

function evidenceOf(fact: Fact, event: Event, latest: number): number {
  if (fact.kind === "rejected") return fact.reason ? 9 : 5;
  if (fact.kind === "reverted") return evidenceOfRevert(fact, event, latest - Date.parse(event.date));
  const { subject, body, size } = event;
  const inSubject = isNamedIn(subject, fact.name);
  // A squashed pull request lists many commits, and names much in passing.
  const inBody = !isList(body) && isNamedIn(body, fact.name);
  const isNamed = inSubject || inBody;
  const isExplained = isNamed && (REASON.test(subject) || (givesReason(body) && (inSubject || body.length < 400)));
  if (fact.kind === "rolled_back")
    return sum([MINOR, true], [2.5, isNamed], [3, BACKING_OFF.test(subject)], [3, isExplained]);
  const isSubject = inSubject && (REMOVAL.test(subject) || SWAP.test(subject));
  // A container's own packages change with its base image.
  if (fact.ecosystem === "system" && !isSubject) return 0;
  const isChosen =
    isSubject ||
    isExplained ||
    inBody ||
    fact.replaced_by !== undefined ||
    (REMOVAL.test(subject) && mentions(subject, fact.name));
  if (!isChosen) return MINOR;
  return sum(
    [1, true],
    [1, isNamed],
    [3, isSubject],
    [2, fact.replaced_by !== undefined],
    [1.5, inSubject && SWAP.test(subject)],
    [2, isExplained],
    [0.5, isSubject && size > 5],
    [-3, TIDYING.test(subject) && isSubject],
  );
}

function evidenceOfRevert(
  { change, files }: Reverted & Fact,
  { subject, body, samples = [] }: Event,
  age: number,
): number {
  if (!samples.some(({ state }) => state === "reverted")) return 0;
  // "Revert the settings when the dialog closes" is a feature. Git puts the subject that it takes back in quotes.
  const isQuoted = subject.includes(`"${change}"`);
  const isExplained = body.length > 40 && !/^(?:\*|http)/.test(body);
  if (givesReason(body)) return isExplained ? 5 : 4;
  if (!isQuoted) return MINOR;
  if (isExplained) return 2;
  // With no reason, only that a feature was tried lately is worth knowing.
  const isFeature = !ROUTINE.test(change.replace(TICKET, "")) && wordsOf(change).length > 1;
  return isFeature && age < 2 * YEAR_MS && files.some((path) => !SETTINGS.test(path)) ? 1 : MINOR;
}

function givesReason(body: string): boolean {
  return REASON.test(body) && !isList(body);
}

function isList(body: string): boolean {
  return body.startsWith("* ") && body.includes(" * ");
}

function sum(...terms: [points: number, applies: boolean][]): number {
  return terms.reduce((total, [points, applies]) => total + (applies ? points : 0), 0);
}
