import type { Adr } from "./read-adr.ts";
import { claimResolver } from "./supersession.ts";

/**
 * Links each replaced decision to its successor, whichever of the two says so, and adds to an ADR's notes what could
 * not be linked. `adrs` is in the log's order.
 */
export function findSuccessors<One extends Adr>(adrs: One[]): Map<One, One> {
  const resolve = claimResolver(adrs);
  const order = new Map(adrs.map((adr, index) => [adr, index]));
  const note = ({ notes }: One, text: string) => notes.includes(text) || notes.push(text);
  const claimed = new Map<One, Set<One>>(adrs.map((adr) => [adr, new Set()]));
  const keepsPart = (old: One, next: One) =>
    old.status !== "retired" && old.claims.some((claim) => claim.isPartial && resolve(claim, old).includes(next));

  for (const adr of adrs) {
    for (const relation of ["supersededBy", "supersedes"] as const) {
      const claims = adr.claims.filter((claim) => claim.relation === relation && !claim.isPartial);
      const others = claims.flatMap((claim) => resolve(claim, adr));
      if (claims[0] && others.length === 0) {
        const verb = relation === "supersedes" ? "supersedes" : "is superseded by";
        note(
          adr,
          `It ${verb} ${JSON.stringify(claims[0].text.slice(0, 100))}, which is no single decision of this log.`,
        );
      }
      for (const other of others) {
        if (relation === "supersededBy") claimed.get(adr)?.add(other);
        else if (keepsPart(other, adr)) note(adr, `It replaces only a part of ${other.path}, as that says.`);
        // A proposal replaces nothing until it is accepted.
        else if (other.status === "retired" || !["proposed", "rejected"].includes(adr.status))
          claimed.get(other)?.add(adr);
        else note(adr, `It is ${adr.status}, so it does not supersede ${other.path}.`);
      }
    }
  }

  const successors = new Map<One, One>();
  for (const [adr, all] of claimed) {
    const [latest, ...earlier] = [...all].sort((a, b) => (order.get(b) ?? 0) - (order.get(a) ?? 0));
    if (!latest) continue;
    if (earlier.length > 0) note(adr, `It has ${all.size} successors and is linked to the latest, ${latest.path}.`);
    let end = latest;
    for (let next = successors.get(end); next; next = successors.get(end)) end = next;
    if (end === adr) note(adr, `It is not linked to ${latest.path}: they would supersede each other.`);
    else successors.set(adr, latest);
  }
  return successors;
}
