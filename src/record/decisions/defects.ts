import { EVERY_ITEM } from "../../core/search/collection.ts";
import { labelOf } from "./decision.ts";
import { type DecisionSummary, type Decisions, namesOf } from "./decisions.ts";
import { type Holders, holdersAmong, numberOfPin, pinFor, pinned, successorOf, targetOf } from "./links.ts";

export interface Defect {
  code:
    | "unreadable"
    | "duplicate_number"
    | "dangling_reference"
    | "stale_reference"
    | "cycle"
    | "no_successor"
    | "half_done_supersede"
    | "two_successors";
  path: string;
  message: string;
  /** Set when giving the decision at `path` this successor mends it. */
  successor?: number;
}

/** What is wrong with the decisions as a whole. Only hand edits and merges can bring any of it about. */
export function findDefects(decisions: Decisions): Defect[] {
  const all = decisions.find(EVERY_ITEM).reverse();
  const byNumber = groupBy(all, ({ number }) => number);
  const holders = holdersAmong(all);
  const claimants = groupBy(
    all.filter(({ status }) => status === "active"),
    (one) => (one.supersedes === undefined ? undefined : targetOf(holders, one)),
  );
  const defects = decisions
    .problems()
    .map(({ path, reason }): Defect => ({ code: "unreadable", path, message: reason }));
  for (const decision of all) {
    const { path, number, status, supersededBy } = decision;
    const report = (code: Defect["code"], message: string, successor?: number): unknown =>
      defects.push({ code, path, message, successor });
    const [first] = byNumber.get(number) ?? [];
    if (first && first !== decision)
      report(
        "duplicate_number",
        `It has the same number as ${first.path}. Rename one of them; in a record kept in git, \`precedent repair\` does it.`,
      );
    defects.push(...linkDefects(holders, decision));
    if (isInCycle(holders, decision)) report("cycle", "Its chain of successors leads back to itself.");

    const successors = claimants.get(decision) ?? [];
    const successor = successors[0]?.number;
    if (successors.length > 1) {
      report("two_successors", `${namesOf(successors)} each supersede it. Supersede or retire all but one.`);
    } else if (supersededBy === undefined && successor !== undefined && status !== "retired") {
      report(
        "half_done_supersede",
        `${labelOf(successor)} supersedes it, but it does not say so. Run \`precedent repair\`.`,
        successor,
      );
    } else if (supersededBy === undefined && status === "superseded") {
      report(
        "no_successor",
        "It is superseded, but names no successor. Set superseded_by, or set its status to retired.",
      );
    }
  }
  return defects;
}

function linkDefects(holders: Holders<DecisionSummary>, decision: DecisionSummary): Defect[] {
  const { path, supersedes, amends, supersededBy } = decision;
  const target = amends ?? supersedes;
  const links = [
    { key: amends === undefined ? "supersedes" : "amends", number: target, meant: targetOf(holders, decision) },
    { key: "superseded_by", number: supersededBy, meant: successorOf(holders, decision) },
    ...(decision.refersTo ?? [])
      .filter((pin) => numberOfPin(pin) !== target)
      .map((pin) => ({ key: "text", number: numberOfPin(pin), meant: pinned(holders, pin) })),
  ];
  return links.flatMap(({ key, number, meant }): Defect | [] => {
    if (number === undefined || meant?.number === number) return [];
    const names = `Its ${key} names ${labelOf(number)}`;
    if (meant) {
      const message = `${names}, but means ${meant.path}, which was renumbered. Run \`precedent repair\`.`;
      return { code: "stale_reference", path, message };
    }
    if (key === "text") return [];
    if (!holders(number).some((one) => one.number === number))
      return { code: "dangling_reference", path, message: `${names}, which does not exist.` };
    const pin = number === target && pinFor(decision, number);
    const message = `${names}, but means ${pin}, which is not here. Bring that in, or take it out of refers_to.`;
    return pin ? { code: "dangling_reference", path, message } : [];
  });
}

function isInCycle(holders: Holders<DecisionSummary>, start: DecisionSummary): boolean {
  const seen = new Set<DecisionSummary>();
  for (let next = successorOf(holders, start); next && !seen.has(next); next = successorOf(holders, next))
    seen.add(next);
  return seen.has(start);
}

function groupBy<Key>(
  decisions: DecisionSummary[],
  keyOf: (decision: DecisionSummary) => Key,
): Map<Key, DecisionSummary[]> {
  const groups = new Map<Key, DecisionSummary[]>();
  for (const decision of decisions) {
    const group = groups.get(keyOf(decision)) ?? [];
    groups.set(keyOf(decision), group);
    group.push(decision);
  }
  return groups;
}
