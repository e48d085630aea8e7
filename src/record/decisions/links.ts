import { type Decision, numberIn, stemOf } from "./decision.ts";

/** What it takes to tell which decision a link means when several have, or once had, its number. */
export interface Linked
  extends Pick<Decision, "number" | "status" | "supersedes" | "supersededBy" | "amends" | "formerly" | "refersTo"> {
  path: string;
  /** A hash of its opening paragraph, which neither an update nor renumbering changes. */
  fingerprint: string;
}

/** The decisions that have or once had a number. */
export type Holders<Item> = (number: number) => Item[];

export function numbersOf({ number, formerly = [] }: Pick<Linked, "number" | "formerly">): number[] {
  return [...formerly, number];
}

export function holdersAmong<Item extends Pick<Linked, "number" | "formerly">>(items: Item[]): Holders<Item> {
  const groups = new Map<number, Item[]>();
  for (const item of items)
    for (const number of new Set(numbersOf(item))) groups.set(number, [...(groups.get(number) ?? []), item]);
  return (number) => groups.get(number) ?? [];
}

/** `002-cache-in-redis@3fa9c1`, which names a decision whatever its number becomes. */
export function pinOf({ path, fingerprint }: Pick<Linked, "path" | "fingerprint">): string {
  return `${stemOf(path)}@${fingerprint}`;
}

export function numberOfPin(pin: string): number | undefined {
  return numberIn(pin.replace("@", " "));
}

/** Either half of a pin will do, since a person may rename the file or reword the opening. */
export function pinned<Item extends Linked>(holders: Holders<Item>, pin: string): Item | undefined {
  const [, name, fingerprint] = /^\D*\d+(.*)@(\w+)$/.exec(pin) ?? [];
  const candidates = holders(numberOfPin(pin) ?? -1);
  const named = candidates.filter(({ path }) => stemOf(path).replace(/^\D*\d+/, "") === name);
  const worded = candidates.filter((one) => one.fingerprint === fingerprint);
  const both = named.filter((one) => worded.includes(one));
  // A squashed branch can bring a renumbered decision in again. The renumbered file is the one that stays.
  return both.sort((a, b) => b.number - a.number)[0] ?? only(worded) ?? only(named);
}

export function pinFor({ refersTo = [] }: Linked, number: number): string | undefined {
  return refersTo.find((pin) => numberOfPin(pin) === number);
}

/** The decision that this one supersedes or amends, or proposes to. Nothing if it is missing or could be either of two. */
export function targetOf<Item extends Linked>(holders: Holders<Item>, decision: Linked): Item | undefined {
  const number = decision.amends ?? decision.supersedes;
  if (number === undefined) return undefined;
  const pin = pinFor(decision, number);
  if (pin) return pinned(holders, pin);
  const candidates = holders(number).filter(({ path }) => path !== decision.path);
  return confirmedTarget(candidates, decision) ?? only(candidates.filter((one) => one.number === number));
}

/** Among the holders of the number that a decision supersedes, the one that names it as its successor. */
export function confirmedTarget<Item extends Linked>(candidates: Item[], decision: Linked): Item | undefined {
  if (!hasTakenEffect(decision)) return undefined;
  return only(candidates.filter(({ supersededBy = -1 }) => numbersOf(decision).includes(supersededBy)));
}

/** The holders of a decision's `superseded_by` that say themselves that they supersede it, lowest number first. */
export function confirmedSuccessors<Item extends Linked>(holders: Holders<Item>, decision: Linked): Item[] {
  const { supersededBy = -1, amends, path } = decision;
  if (amends === supersededBy && pinFor(decision, supersededBy)) {
    const amended = targetOf(holders, decision);
    return amended ? [amended] : [];
  }
  return holders(supersededBy)
    .filter((one) => hasTakenEffect(one) && one.amends === undefined && targetOf(holders, one)?.path === path)
    .sort((a, b) => a.number - b.number);
}

/** Nothing if it has none, or that one is missing or could be either of two. */
export function successorOf<Item extends Linked>(holders: Holders<Item>, decision: Linked): Item | undefined {
  const candidates = holders(decision.supersededBy ?? -1);
  const confirmed = candidates.length > 1 ? confirmedSuccessors(holders, decision)[0] : undefined;
  return confirmed ?? only(candidates.filter(({ number }) => number === decision.supersededBy));
}

function hasTakenEffect({ status }: Linked): boolean {
  return status !== "proposed" && status !== "rejected";
}

export function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
