import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { forbidden } from "../data/access.ts";
import { changesOf, KEPT_CHANGES, type MapChange, parseChange, type Step } from "./changes.ts";
import { conflictsOf } from "./conflicts.ts";
import { linksJson, moveNode, removeBranches, restoreBranches, reviseNode } from "./edit.ts";
import { isAmong, type Link } from "./links.ts";
import type { Mindmap, NodeRow } from "./mindmap.ts";

const MAX_CONFLICTS_SHOWN = 10;

/** The caller's change that made this revision, or else their latest that is in effect. */
export async function ownChange(map: Mindmap, revision: number | undefined): Promise<MapChange> {
  const { id: me } = map.context.member;
  const changes = changesOf(map.database, map.row.id);
  const query = revision
    ? changes.where("revision", "=", revision)
    : changes.where("author_id", "=", me).where("is_undo", "=", 0).where("undone_by", "is", null);
  const row = await query.orderBy("revision", "desc").limit(1).executeTakeFirst();
  if (!row)
    throw new PrecedentError("not_found", "There is no such change to take back.", {
      guidance: `Changes to nodes are kept for a map's last ${KEPT_CHANGES} revisions.`,
    });
  if (row.author_id !== me) throw forbidden(`This change is for ${quoteLine(row.author, 100)} to take back.`);
  return parseChange(row);
}

/** Reverses all of a change, or fails. Conflicts up to the revision `despite` have been shown and accepted. */
export async function undoChange(map: Mindmap, change: MapChange, despite = 0): Promise<void> {
  const conflicts = await conflictsOf(map, change);
  const last = conflicts.at(-1)?.revision ?? 0;
  if (last > despite) {
    const shown = conflicts.slice(-MAX_CONFLICTS_SHOWN).map(({ description }) => description);
    if (conflicts.length > shown.length) shown.unshift(`${conflicts.length - shown.length} earlier changes`);
    throw new Refusal("later_changes", `Later work would go with it: ${shown.join("; ")}. Nothing was changed.`, {
      guidance: `Ask the user. If they agree, call again with revision ${change.revision} and despite ${last}.`,
      fields: { revision: change.revision, later_changes: shown, despite: last },
    });
  }
  for (const step of change.steps) await reverse(map, step);
  await map.database
    .updateTable("mindmap_changes")
    .set({ undone_by: map.row.revision })
    .where("map_id", "=", map.row.id)
    .where("revision", "=", change.revision)
    .execute();
}

async function reverse(map: Mindmap, step: Step): Promise<void> {
  if (step.kind === "tasks")
    throw new Refusal("invalid_argument", "This change made tasks, which only the board can delete.");
  if (step.kind === "added") return removeBranches(map, await map.rowsWith(step.nodes, "live"));
  if (step.kind === "removed") return restoreBranches(map, await map.rowsWith(step.nodes, "removed"));
  const node = await map.node(step.node);
  if (step.kind === "moved") return moveBack(map, node, step.from);
  if (step.kind !== "links") return reviseNode(map, node, { [step.kind]: step.from });
  const kept = (JSON.parse(node.links) as Link[]).filter((link) => !isAmong(link, step.added));
  return reviseNode(map, node, { links: linksJson([...kept, ...step.dropped]) });
}

/** If another node has taken its position, it goes just before that one. */
async function moveBack(map: Mindmap, node: NodeRow, from: { parent: number; position: number }): Promise<void> {
  const path = await map.pathTo(await map.node(from.parent));
  const siblings = map.rows().where("parent", "=", from.parent).where("id", "!=", node.id);
  const nearest = siblings.where("position", "<=", from.position).orderBy("position", "desc").limit(2);
  const [first, second] = (await nearest.execute()).map(({ position }) => position);
  await moveNode(map, node, path, first === from.position ? (first + (second ?? first - 1)) / 2 : from.position);
}
