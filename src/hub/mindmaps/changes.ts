import type { TeamDatabase } from "../data/database/team-database.ts";
import type { Schema } from "../data/schema.ts";
import type { Link } from "./links.ts";

/** How many of a map's latest revisions can be undone. */
export const KEPT_CHANGES = 1000;

/** Part of a change, with what it takes to reverse it. Adding and removing name each branch by its top node. */
export type Step =
  | { kind: "added"; nodes: number[] }
  | { kind: "removed"; nodes: number[] }
  | { kind: "moved"; node: number; from: { parent: number; position: number } }
  | { kind: "text" | "note"; node: number; from: string; to: string }
  | { kind: "links"; node: number; added: Link[]; dropped: Link[] }
  | { kind: "tasks"; nodes: number[] };

type ChangeRow = Schema["mindmap_changes"];

export interface MapChange extends Omit<ChangeRow, "steps"> {
  author: string;
  steps: Step[];
}

export function nodesOf(step: Step): number[] {
  return "nodes" in step ? step.nodes : [step.node];
}

export async function recordChange(
  database: TeamDatabase,
  change: Omit<MapChange, "author" | "undone_by">,
): Promise<void> {
  const row = { ...change, steps: JSON.stringify(change.steps) };
  await database.insertInto("mindmap_changes").values(row).execute();
  if (change.revision <= KEPT_CHANGES) return;
  const ofMap = database.deleteFrom("mindmap_changes").where("map_id", "=", change.map_id);
  await ofMap.where("revision", "<=", change.revision - KEPT_CHANGES).execute();
}

/** A query, whose rows `parseChange` reads. */
export function changesOf(database: TeamDatabase, mapId: string) {
  return database
    .selectFrom("mindmap_changes")
    .innerJoin("members", "members.id", "author_id")
    .selectAll("mindmap_changes")
    .select("members.name as author")
    .where("map_id", "=", mapId);
}

export function parseChange(row: ChangeRow & { author: string }): MapChange {
  return { ...row, steps: JSON.parse(row.steps) };
}
