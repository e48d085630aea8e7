import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { plural } from "../../lib/text.ts";
import { chunksOf } from "../data/database/chunks.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import { type HubProject, nameKey } from "../data/projects.ts";
import type { Schema } from "../data/schema.ts";
import { cleanText } from "./branch.ts";
import { type MapChange, recordChange, type Step } from "./changes.ts";
import { type Link, Links, type ShownLink } from "./links.ts";

export type MapRow = Schema["mindmaps"];
export type NodeRow = Schema["mindmap_nodes"];
export type MapSummary = Pick<MapRow, "id" | "name" | "revision" | "size" | "updated_at">;

/** A node as callers see it. An empty note and no links are left out, which halves a large map. */
export interface MapNode extends Pick<NodeRow, "id" | "parent" | "position" | "text"> {
  note?: string;
  links?: ShownLink[];
}

export interface RowTree extends NodeRow {
  children: RowTree[];
}

/** Reads one map. */
export class Mindmap {
  readonly context: HubContext;
  readonly database: TeamDatabase;
  readonly project: HubProject;
  readonly row: MapRow;
  readonly links: Links;
  /** What this write has done to the nodes so far. */
  readonly steps: Step[] = [];

  /** By id or name. */
  static async open(context: HubContext, reference: string, among: "live" | "deleted" = "live"): Promise<Mindmap> {
    const project = await context.project();
    const named = context.database
      .selectFrom("mindmaps")
      .selectAll()
      .where("project_id", "=", project.id)
      .where((is) => is("id", "=", reference).or("name_key", "=", nameKey(cleanText(reference))));
    const [row, ...namesakes] = await named.where("deleted_at", among === "live" ? "is" : "is not", null).execute();
    const quoted = quoteLine(reference, 200);
    if (!row) {
      const deleted = among === "live" && (await named.executeTakeFirst());
      if (deleted) {
        throw new PrecedentError("not_found", `The mind map ${quoteLine(deleted.name, 200)} was deleted.`, {
          guidance: "restore_mindmap brings it back.",
        });
      }
      throw new PrecedentError("not_found", `There is no ${among === "live" ? "" : "deleted "}mind map ${quoted}.`, {
        guidance: "list_mindmaps shows them all.",
      });
    }
    if (namesakes.length === 0) return new Mindmap(context, project, row);
    throw new PrecedentError("ambiguous_map", `Several mind maps are named ${quoted}.`, {
      guidance: `Pass one of these ids: ${[row, ...namesakes].map(({ id }) => id).join(", ")}.`,
    });
  }

  /**
   * For a write, as the map's next revision. Writers to one map take turns, so revisions become visible in order, and
   * two moves cannot make a cycle between them.
   */
  static async revise(context: HubContext, reference: string, among?: "deleted"): Promise<Mindmap> {
    const { id } = (await Mindmap.open(context, reference, among)).row;
    await context.database.lock(`mindmap ${id}`);
    const map = await Mindmap.open(context, id, among);
    map.row.revision++;
    return map;
  }

  constructor(context: HubContext, project: HubProject, row: MapRow) {
    this.context = context;
    this.database = context.database;
    this.project = project;
    this.row = row;
    this.links = new Links(context, project);
  }

  get summary(): MapSummary {
    const { id, name, revision, size, updated_at } = this.row;
    return { id, name, revision, size, updated_at };
  }

  /** Removed ones too. */
  rows() {
    return this.database.selectFrom("mindmap_nodes").selectAll().where("map_id", "=", this.row.id);
  }

  nodes() {
    return this.rows().where("removed_with", "=", 0);
  }

  async rowsWith(ids: number[], among?: "live" | "removed"): Promise<NodeRow[]> {
    const rows: NodeRow[] = [];
    for (const some of chunksOf(ids)) rows.push(...(await this.rows().where("id", "in", some).execute()));
    return among ? rows.filter((row) => row.removed_with === (among === "live" ? 0 : row.id)) : rows;
  }

  async node(id: number): Promise<NodeRow> {
    const node = await this.rows().where("id", "=", id).executeTakeFirst();
    if (node?.removed_with === 0) return node;
    if (node)
      throw new PrecedentError("not_found", `The node ${quoteLine(node.text, 100)} has been removed.`, {
        guidance: `restore_mindmap with node ${node.removed_with} brings it back.`,
      });
    throw new PrecedentError("not_found", `${quoteLine(this.row.name, 100)} has no node ${id}.`, {
      guidance: "get_mindmap shows each node's id.",
    });
  }

  /** From the root down to the node. */
  async pathTo(node: NodeRow): Promise<NodeRow[]> {
    return node.parent === null ? [node] : [...(await this.pathTo(await this.node(node.parent))), node];
  }

  /** A node with all that is below it, or that was removed with it. It reads only that branch. */
  async tree(top: NodeRow): Promise<RowTree> {
    const trees =
      top.parent === null ? nested(await this.nodes().orderBy("position").execute()) : await this.trees([top]);
    return trees[0] as RowTree;
  }

  /** The branches of these nodes. One that lies inside another is given only there. */
  async trees(tops: NodeRow[]): Promise<RowTree[]> {
    const { sql } = this.database;
    const found: NodeRow[][] = [];
    for (const ids of chunksOf(tops.map(({ id }) => id))) {
      // SQLite keeps the order of a cross join, and so looks up each node's children instead of scanning the map.
      const query = sql<NodeRow>`select * from (with recursive branch as (
          select * from mindmap_nodes where map_id = ${this.row.id} and id in (${sql.join(ids)})
          union all select node.* from branch cross join mindmap_nodes node
          where node.map_id = branch.map_id and node.parent = branch.id and node.removed_with = branch.removed_with
        ) select * from branch) as nodes order by position`;
      found.push((await query.execute(this.database)).rows);
    }
    return nested(found.flat());
  }

  async show({ id, parent, position, text, note, links: stored }: NodeRow): Promise<MapNode> {
    const links: ShownLink[] = [];
    for (const link of JSON.parse(stored) as Link[]) links.push(await this.links.show(link));
    return { id, parent, position, text, ...(note && { note }), ...(links.length > 0 && { links }) };
  }

  /** Ends a write: stores the map's row and the steps taken, and tells those who have the map open. An undo passes what it took back. */
  async save(undone?: MapChange): Promise<MapSummary> {
    const { context, row } = this;
    Object.assign(row, { name_key: nameKey(row.name), author_id: context.member.id, updated_at: context.cause.time });
    const { id, project_id: projectId, ...changes } = row;
    await this.database.updateTable("mindmaps").set(changes).where("id", "=", id).execute();
    const { revision, author_id, updated_at: time } = row;
    if (this.steps.length > 0 || undone)
      await recordChange(this.database, {
        map_id: id,
        revision,
        author_id,
        time,
        steps: this.steps,
        is_undo: undone && !undone.is_undo ? 1 : 0,
      });
    context.target = id;
    await context.publish({
      type: "mindmap.changed",
      scope: "mindmap",
      projectId,
      data: { id, revision },
    });
    return this.summary;
  }
}

/** Puts each row below its parent, and returns those whose parent is not among them. */
function nested(rows: NodeRow[]): RowTree[] {
  const trees = new Map(rows.map((row): [number, RowTree] => [row.id, { ...row, children: [] }]));
  const tops: RowTree[] = [];
  for (const tree of trees.values()) (trees.get(tree.parent ?? 0)?.children ?? tops).push(tree);
  return tops;
}

export function mapLine({ id, name, size }: MapSummary): string {
  return `${quoteLine(name, 200)} [${plural(size, "node")}, id ${id}]`;
}

export function nodeLine({ id, text, links = [] }: MapNode): string {
  const shown = links.map(
    ({ ref, kind, is_gone }) => (kind === "file" ? quoteLine(ref) : ref) + (is_gone ? " (gone)" : ""),
  );
  return `#${id} ${quoteLine(text)}${shown.length > 0 ? ` → ${shown.join(", ")}` : ""}`;
}
