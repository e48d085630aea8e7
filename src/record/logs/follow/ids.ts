import { posix } from "node:path";
import type { FollowedLog } from "../../../core/projects/pointer.ts";
import { shortHash } from "../../../lib/hash.ts";
import type { Adr } from "../read/read-adr.ts";

/** Each log's numbers are counted from a multiple of this: ADR 30 of the second log is D100030. */
export const LOG_RANGE = 100_000;
/** Where a log has taken the low numbers, the record's own decisions are counted from here. */
export const OWN_OFFSET = 9 * LOG_RANGE;
/** Above every log's range, and below every dated id. */
export const FIRST_HASHED = 50_000_000;

const DATED = /^\D{0,4}20([1-9]\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:\d{6}|\d{4})?(?!\d)/;

export interface Logged {
  adr: Adr;
  log: FollowedLog;
}

/** The files among these that git knows, the one that came to this branch first with the lowest rank. */
export type ArrivalOrder = (files: string[]) => Map<string, number>;

export function ownOffsetBeside(logs: FollowedLog[]): number {
  return logs.some(({ offset }) => !offset) ? OWN_OFFSET : 0;
}

/**
 * An id for each ADR. It follows from the ADR's own name, so that every clone and branch agrees and no other file
 * moves it. Where several want the same, the one that was committed first has it.
 */
export function idsOf(all: Logged[], arrivalOrder: ArrivalOrder): Map<Adr, number> {
  const wanting = new Map<number, Adr[]>();
  for (const one of all) {
    const id = wantedId(one);
    if (!wanting.get(id)?.push(one.adr)) wanting.set(id, [one.adr]);
  }
  const rivalFiles = [...wanting.values()].flatMap((rivals) => (rivals.length > 1 ? rivals.map(fileOf) : []));
  const order = rivalFiles.length > 0 ? arrivalOrder([...new Set(rivalFiles)]) : new Map<string, number>();
  const rankOf = (adr: Adr): number => order.get(fileOf(adr)) ?? Number.MAX_SAFE_INTEGER;
  const earlierFirst = (a: Adr, b: Adr): number =>
    rankOf(a) - rankOf(b) ||
    a.path.split("/").length - b.path.split("/").length ||
    (a.date ?? "9").localeCompare(b.date ?? "9") ||
    (a.path < b.path ? -1 : 1);

  const ids = new Map<Adr, number>();
  const later: Adr[] = [];
  for (const [id, rivals] of wanting) {
    const [first, ...others] = rivals.sort(earlierFirst);
    if (first) ids.set(first, id);
    later.push(...others);
  }
  const taken = new Set(wanting.keys());
  for (const adr of later.sort(earlierFirst)) {
    let id = hashedId(adr.path);
    while (taken.has(id)) id++;
    taken.add(id);
    ids.set(adr, id);
  }
  return ids;
}

export function wantedId({ adr: { number, id, path }, log }: Logged): number {
  if (number !== undefined && number < LOG_RANGE) return (log.offset ?? 0) + number;
  // Without its folder, since some logs move a file when its status changes.
  const name = `${log.path} ${id} ${posix.basename(path)}`;
  const day = DATED.exec(id)?.slice(1).join("");
  return day ? Number(day) * 1000 + (hashOf(name) % 1000) : hashedId(name);
}

function hashedId(name: string): number {
  return FIRST_HASHED + (hashOf(name) % (FIRST_HASHED - LOG_RANGE));
}

function hashOf(name: string): number {
  return Number.parseInt(shortHash(name.normalize("NFC")).slice(0, 12), 16);
}

function fileOf({ span }: Adr): string {
  return span.file;
}
