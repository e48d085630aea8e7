import type { FollowedLog } from "../../../core/projects/pointer.ts";
import { textDigestOf } from "../../decisions/indexing.ts";
import { applied } from "../../triggers/triggers.ts";
import type { Adr } from "../read/read-adr.ts";
import { findSuccessors } from "../read/successors.ts";
import { claimResolver } from "../read/supersession.ts";
import type { BrokenEntry, Entry } from "./entry.ts";
import { type ArrivalOrder, idsOf, ownOffsetBeside } from "./ids.ts";
import type { FollowedAdr, OwnDecision, Reading } from "./readings.ts";
import { logHolding, nameInLog, triggersFileOf, usualNameOf } from "./sources.ts";

interface Logged {
  adr: FollowedAdr;
  log: FollowedLog;
}

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A checkout's decisions, from what each of its files says. */
export function entriesOf(readings: Reading[], logs: FollowedLog[], arrivals: ArrivalOrder): (Entry | BrokenEntry)[] {
  const logged = loggedIn(readings, logs);
  const ids = idsOf(logged, arrivals);
  const triggersOf = triggersFinder(readings, logged);
  const adrs = new Map(logged.map((one) => [one.adr.path, adrEntry(one, ids.get(one.adr) ?? 0, triggersOf(one.adr))]));
  for (const log of logs) {
    const members = logged.flatMap((one) => (one.log === log ? one.adr : []));
    link(members, (adr) => adrs.get(adr.path) as Entry);
  }
  const broken = readings.flatMap(({ path, problem }) => (problem ? { path, problem } : []));
  return [...broken, ...ownEntries(readings, logs, logged, adrs), ...adrs.values()];
}

/** In each log's order, which settles which of two successors is the later. */
export function loggedIn(readings: Reading[], logs: FollowedLog[]): Logged[] {
  const logged = readings.flatMap(({ path, adrs = [] }) => {
    const log = logHolding(logs, path);
    return log ? adrs.map((adr) => ({ adr, log })) : [];
  });
  const sortKey = ({ number, date = "9", path }: Adr): string => `${number === undefined ? `b${date}` : "a"} ${path}`;
  return logged.sort((a, b) => inOrder(sortKey(a.adr), sortKey(b.adr)));
}

/** Finds the ADR that an import copied, for as long as it has its file name and either its title or its log's mark. */
function originalFinder(logged: Logged[]): (own: OwnDecision) => FollowedAdr | undefined {
  const byName = new Map<string, Logged[]>();
  for (const one of logged) {
    const name = nameInLog(one.log, one.adr.path);
    byName.set(name, [...(byName.get(name) ?? []), one]);
  }
  return ({ copyOf, decision }) => {
    const named = byName.get(copyOf?.path ?? "") ?? [];
    const marked = named.find(({ log }) => log.imported?.includes(copyOf?.log ?? ""));
    return (marked ?? named.find(({ adr }) => adr.title === decision.title))?.adr;
  };
}

/** An ADR that was renamed or moved keeps its triggers, which know the text that they were written for. */
function triggersFinder(readings: Reading[], logged: Logged[]): (adr: FollowedAdr) => Reading | undefined {
  const files = new Map<string, Reading>();
  for (const one of readings.filter(({ triggers }) => triggers)) {
    const name = usualNameOf(one.path);
    if (name === one.path || !files.has(name)) files.set(name, one);
  }
  const expected = new Set(logged.map(({ adr }) => triggersFileOf(adr.path)));
  const strays = [...files.values()].filter(({ path }) => !expected.has(path));
  const byText = new Map(strays.map((one) => [one.triggers?.annotation.writtenFor, one]));
  return (adr) =>
    files.get(triggersFileOf(adr.path)) ?? (strays.length > 0 ? byText.get(textDigestOf(adr)) : undefined);
}

function adrEntry({ adr, log }: Logged, number: number, beside: Reading | undefined): Entry {
  const { path, id, title, date, status, rationale, rejected, prose, span } = adr;
  const { annotation = { triggers: {} }, remarks = {} } = beside?.triggers ?? {};
  const hasEnded = status === "rejected" || status === "retired";
  return {
    path,
    decision: {
      ...remarks,
      ...{ number, title, date, status, rationale, rejected, prose, version: 1, files: [], faults: [] },
      confidence: remarks.confidence ?? (status === "active" ? "high" : "medium"),
      statusReason: hasEnded ? remarks.statusReason : undefined,
    },
    // Paths that the ADR names itself count unless its triggers give others.
    annotation: { ...annotation, triggers: applied({ files_affected: adr.files }, annotation.triggers) },
    offset: log.offset ?? 0,
    ownNumber: adr.number,
    adr: {
      ...{ log: log.path, id, package: log.package, span },
      triggersFile: beside?.path ?? triggersFileOf(path),
    },
  };
}

function link(adrs: FollowedAdr[], entryOf: (adr: FollowedAdr) => Entry): void {
  for (const [old, successor] of findSuccessors(adrs)) supersede(entryOf(old), entryOf(successor));
  const proposals = adrs.filter(({ status, claims }) => status === "proposed" && claims.length > 0);
  const resolve = claimResolver(proposals.length > 0 ? adrs : []);
  for (const adr of proposals) {
    const [target] = adr.claims.flatMap((claim) => (claim.relation === "supersedes" ? resolve(claim, adr) : []));
    if (target) entryOf(adr).decision.supersedes ??= entryOf(target).decision.number;
  }
}

function supersede({ decision: old }: Entry, { decision: successor }: Entry): void {
  Object.assign(old, { status: "superseded", supersededBy: successor.number, statusReason: undefined });
  successor.supersedes ??= old.number;
}

/** The record's own decisions stay in force. Only the copies that an import made give way, each to its original. */
function ownEntries(readings: Reading[], logs: FollowedLog[], logged: Logged[], adrs: Map<string, Entry>): Entry[] {
  const all = readings.flatMap(({ path, own }) => (own ? { path, ...own } : []));
  if (all.length === 0) return [];
  const offset = ownOffsetBeside(logs);
  const originalOf = originalFinder(logged);
  // Each teammate's import has a mark of its own, and is known by most of its copies having an original.
  const leads = new Map<string | undefined, number>();
  for (const own of all) leads.set(own.copyOf?.log, (leads.get(own.copyOf?.log) ?? 0) + (originalOf(own) ? 1 : -1));
  const marks = new Set([
    ...logs.flatMap(({ imported = [] }) => imported),
    ...[...leads].flatMap(([mark, lead]) => (mark && lead > 0 ? mark : [])),
  ]);
  const originals = new Map<number, Entry>();
  const kept = all.filter((own) => {
    const original = adrs.get(originalOf(own)?.path ?? own.path);
    if (original) originals.set(own.decision.number, original);
    return !original && !marks.has(own.copyOf?.log ?? "");
  });
  const idOf = (number: number | undefined): number | undefined =>
    number === undefined ? undefined : (originals.get(number)?.decision.number ?? number + offset);

  return kept.map(({ path, decision, annotation, supersededByAdr }) => {
    const { number, supersedes, supersededBy, amends, status } = decision;
    const links = { supersedes: idOf(supersedes), supersededBy: idOf(supersededBy), amends: idOf(amends) };
    // Former numbers and pins are in the record's own numbering.
    const pins = offset > 0 && { formerly: undefined, refersTo: undefined };
    const entry = {
      ...{ path, annotation, offset, ownNumber: number },
      decision: { ...decision, ...links, ...pins, number: number + offset },
    };
    const [replaced, successor] = [originals.get(supersedes ?? -1), adrs.get(supersededByAdr ?? "")];
    const hasTakenEffect = status !== "proposed" && status !== "rejected";
    if (replaced?.decision.status === "active" && hasTakenEffect) supersede(replaced, entry);
    // On a branch without that ADR it still holds.
    if (successor?.decision.status === "proposed") successor.decision.supersedes ??= entry.decision.number;
    else if (successor && successor.decision.status !== "rejected") supersede(entry, successor);
    return entry;
  });
}
