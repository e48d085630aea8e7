import { PrecedentError, Refusal, UsageError } from "../../lib/errors.ts";
import { chunksOf } from "../data/database/chunks.ts";
import {
  type Branch,
  MAX_DEPTH,
  MAX_LINKS,
  MAX_NODES,
  MAX_TEXT_LENGTH,
  ROOT,
  tooDeep,
  tooMany,
  walk,
} from "./branch.ts";
import { isAmong, type Link } from "./links.ts";
import type { Mindmap, NodeRow, RowTree } from "./mindmap.ts";

/** Last among a node's children, or beside another node. */
export interface Place {
  parent?: number;
  before?: number;
  after?: number;
}

/** Room among a node's children: the first position, and the distance to the next. */
export interface Gap {
  /** From the root down to the parent. */
  path: NodeRow[];
  first: number;
  step: number;
}

export interface Added {
  /** The ids of the branches' own nodes. */
  ids: number[];
  count: number;
  /** Links that name nothing which the caller can see. They stay in their nodes' text. */
  unlinked: string[];
}

/** Far above the spacing of doubles, at any position that a map reaches. */
const MIN_STEP = 1e-6;

export async function gapAt(map: Mindmap, place: Place, count: number): Promise<Gap> {
  const { parent, before, after } = place;
  if ([parent, before, after].filter((id) => id !== undefined).length !== 1)
    throw new UsageError("Give one of parent, before and after.");
  const named = await map.node((parent ?? before ?? after) as number);
  const path = (await map.pathTo(named)).slice(0, parent === undefined ? -1 : undefined);
  const above = path.at(-1);
  if (!above) throw new Refusal("invalid_argument", "Nothing can stand beside the root.");
  // Removed siblings keep their places, so that they come back where they were.
  const siblings = map.rows().where("parent", "=", above.id);
  const others = parent === undefined ? siblings.where("position", after ? ">" : "<", named.position) : siblings;
  const next = (
    await others
      .orderBy("position", after ? "asc" : "desc")
      .limit(1)
      .executeTakeFirst()
  )?.position;
  if (parent !== undefined) return { path, first: Math.floor(next ?? 0) + 1, step: 1 };
  const step = next === undefined ? 1 : Math.abs(next - named.position) / (count + 1);
  if (step >= MIN_STEP) return { path, first: named.position + step * (after ? 1 : -count), step };
  // The gap is used up, so those after it make room.
  await map.database
    .updateTable("mindmap_nodes")
    .set((row) => ({ position: row("position", "+", count), revision: map.row.revision }))
    .where("map_id", "=", map.row.id)
    .where("parent", "=", above.id)
    .where("position", after ? ">" : ">=", named.position)
    .execute();
  return gapAt(map, place, count);
}

export async function addBranches(map: Mindmap, branches: Branch[], { path, first, step }: Gap): Promise<Added> {
  const { row } = map;
  const rows: NodeRow[] = [];
  const unlinked = new Set<string>();
  const add = async (branch: Branch, parent: number | null, position: number, depth: number): Promise<number> => {
    if (depth > MAX_DEPTH) throw tooDeep();
    if (++row.size > MAX_NODES) throw tooMany();
    const id = ++row.last_node;
    const content = { ...(await linked(map, branch, unlinked)), note: branch.note };
    rows.push({ map_id: row.id, id, parent, position, ...content, revision: row.revision, removed_with: 0 });
    for (const [place, child] of branch.children.entries()) await add(child, id, place + 1, depth + 1);
    return id;
  };
  const ids: number[] = [];
  for (const [place, branch] of branches.entries())
    ids.push(await add(branch, path.at(-1)?.id ?? null, first + step * place, path.length));
  for (const some of chunksOf(rows)) await map.database.insertInto("mindmap_nodes").values(some).execute();
  if (path.length > 0) map.steps.push({ kind: "added", nodes: ids });
  return { ids, count: rows.length, unlinked: [...unlinked] };
}

export function unlinkedText({ unlinked }: Pick<Added, "unlinked">): string {
  if (unlinked.length === 0) return "";
  return `\nKept as text, since this token finds nothing by these names: ${JSON.stringify(unlinked.slice(0, 20))}`;
}

export async function changeNodes(map: Mindmap, ids: number[], changes: Partial<NodeRow>): Promise<void> {
  const update = map.database.updateTable("mindmap_nodes").set({ ...changes, revision: map.row.revision });
  for (const some of chunksOf(ids)) await update.where("map_id", "=", map.row.id).where("id", "in", some).execute();
}

export async function reviseNode(
  map: Mindmap,
  node: NodeRow,
  changes: Partial<Pick<NodeRow, "text" | "note" | "links">>,
): Promise<void> {
  const next = { ...node, ...changes };
  const [before, after]: [Link[], Link[]] = [JSON.parse(node.links), JSON.parse(next.links)];
  if (next.links !== node.links && after.length > MAX_LINKS)
    throw new Refusal("too_large", `A node may have at most ${MAX_LINKS} links.`);
  await changeNodes(map, [node.id], changes);
  if (node.id === ROOT) map.row.name = next.text;
  for (const kind of ["text", "note"] as const)
    if (next[kind] !== node[kind]) map.steps.push({ kind, node: node.id, from: node[kind], to: next[kind] });
  const added = after.filter((link) => !isAmong(link, before));
  const dropped = before.filter((link) => !isAmong(link, after));
  if (added.length + dropped.length > 0) map.steps.push({ kind: "links", node: node.id, added, dropped });
}

/** `path` leads from the root down to the new parent. */
export async function moveNode(map: Mindmap, node: NodeRow, path: NodeRow[], position: number): Promise<void> {
  const { id, parent } = node;
  if (parent === null || path.some((above) => above.id === id))
    throw new Refusal("cycle", "A node cannot be moved into its own branch.");
  if (path.length >= (await map.pathTo(node)).length) idsIn(await map.tree(node), path.length);
  await changeNodes(map, [id], { parent: path.at(-1)?.id, position });
  map.steps.push({ kind: "moved", node: id, from: { parent, position: node.position } });
}

export async function removeBranches(map: Mindmap, tops: NodeRow[]): Promise<void> {
  const trees = await map.trees(tops);
  const nodes = trees.map(({ id }) => id);
  const update = map.database
    .updateTable("mindmap_nodes")
    .set((row) => ({ removed_with: row.ref("id"), revision: map.row.revision }))
    .where("map_id", "=", map.row.id);
  for (const some of chunksOf(nodes)) await update.where("id", "in", some).execute();
  for (const tree of trees) {
    const ids = idsIn(tree);
    map.row.size -= ids.length;
    if (ids.length > 1) await changeNodes(map, ids.slice(1), { removed_with: tree.id });
  }
  if (nodes.length > 0) map.steps.push({ kind: "removed", nodes });
}

export async function restoreBranches(map: Mindmap, tops: NodeRow[]): Promise<void> {
  const trees = await map.trees(tops);
  const depths = new Map<number | null, number>();
  for (const tree of trees) if (!depths.has(tree.parent)) depths.set(tree.parent, (await map.pathTo(tree)).length - 1);
  const ids = trees.flatMap((tree) => idsIn(tree, depths.get(tree.parent)));
  map.row.size += ids.length;
  if (map.row.size > MAX_NODES) throw tooMany();
  await changeNodes(map, ids, { removed_with: 0 });
  if (ids.length > 0) map.steps.push({ kind: "added", nodes: trees.map(({ id }) => id) });
}

/** Fails if the branch would reach too deep with that many nodes above it. */
function idsIn(branch: RowTree, above = 0): number[] {
  return [...walk(branch)].map(([{ id }, depth]) => {
    if (above + depth > MAX_DEPTH) throw tooDeep();
    return id;
  });
}

export function linksJson(links: Link[]): string {
  return JSON.stringify([...new Map(links.map((link) => [`${link.kind} ${link.id}`, link])).values()]);
}

async function linked(map: Mindmap, branch: Branch, unlinked: Set<string>): Promise<Pick<NodeRow, "text" | "links">> {
  const links: Link[] = [];
  let { text } = branch;
  for (const ref of branch.links) {
    try {
      links.push(await map.links.resolve(ref));
    } catch (error) {
      if (!(error instanceof PrecedentError) || text.length + ref.length + 5 > MAX_TEXT_LENGTH) throw error;
      unlinked.add(ref);
      text += ` [[${ref}]]`;
    }
  }
  return { text, links: linksJson(links) };
}
