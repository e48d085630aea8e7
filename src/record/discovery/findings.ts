import { slugOf } from "../../lib/markdown.ts";
import { keyOf } from "./dependency-changes.ts";
import { type Fact, type Finding, nameOf } from "./finding.ts";
import { essenceOf } from "./names.ts";
import { type Ranked, rank } from "./ranking.ts";
import type { Event } from "./scan.ts";
import { isOlder, numbersOf } from "./versions.ts";

/** What each manifest declares now: a dependency's key, and its version. */
export type Manifests = Record<string, [key: string, version: string][]>;

const MAX_FINDINGS = 1000;

/** The events that still hold and teach something, the best commit first. */
export function findingsOf(events: Event[], manifests: Manifests): Finding[] {
  const versions = new Map<string, string[]>();
  for (const [key, version] of Object.values(manifests).flat())
    versions.set(key, [...(versions.get(key) ?? []), version]);
  const names = [...versions.keys()].map((key) => key.slice(key.indexOf(" ") + 1));
  const holds = stillHolds(versions, names);
  const ranked = rank(
    events.flatMap((event) => event.facts.flatMap((fact) => (holds(fact, event) ? { event, fact } : []))),
    names,
  );
  const best = new Map<string, Ranked>();
  for (const one of ranked)
    if (best.size < MAX_FINDINGS && !best.has(subjectOf(one.fact))) best.set(subjectOf(one.fact), one);
  const commits = [...new Set([...best.values()].map(({ event }) => event))];
  return [...best.values()]
    .sort((a, b) => commits.indexOf(a.event) - commits.indexOf(b.event))
    .map(({ event: { commit, date, subject, body, pull_request }, fact, isMinor }) => ({
      id: `${commit.slice(0, 8)}-${slugOf(nameOf(fact) ?? "revert")}`,
      ...fact,
      ...{ commit, date, subject, body, pull_request },
      ...(isMinor && { minor: true as const }),
    }));
}

/** A package that left several manifests, one commit at a time, is one finding. */
function subjectOf(fact: Fact): string {
  return `${fact.kind} ${fact.kind === "reverted" ? fact.change : fact.name.toLowerCase()}`;
}

function stillHolds(versions: Map<string, string[]>, names: string[]): (fact: Fact, event: Event) => boolean {
  const inUse = new Set(names.map(essenceOf));
  return (fact, { samples = [], reappliedBy }) => {
    if (fact.kind === "removed") return !inUse.has(essenceOf(fact.name));
    if (fact.kind === "reverted") return !reappliedBy && !samples.some(({ state }) => state === "reapplied");
    if (fact.kind === "rejected") return true;
    const now = (versions.get(keyOf(fact)) ?? []).filter(numbersOf);
    return now.length > 0 && now.every((version) => isOlder(version, fact.from));
  };
}
