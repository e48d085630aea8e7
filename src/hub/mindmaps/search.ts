import { excerpt } from "../../core/search/excerpt.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import { hasCode } from "../../lib/errors.ts";
import type { HubContext } from "../data/hub-context.ts";
import { epochOf, type RowSource, rankRows } from "../data/row-index.ts";
import { type MapNode, type MapSummary, Mindmap } from "./mindmap.ts";

export interface NodeHit {
  map: MapSummary;
  node: MapNode;
  /** The texts of the nodes above it. */
  path: string[];
  excerpt: string;
  score: number;
}

const EXCERPT_LENGTH = 200;

export async function searchNodes(
  context: HubContext,
  query: string,
  limit: number,
  only?: string,
): Promise<NodeHit[]> {
  const project = await context.project();
  const aliases = await aliasesOf(context.record(project));
  const accept = (key: string): boolean => key.startsWith(only ?? "");
  const source = await sourceOf(context, project.id);
  const hits: NodeHit[] = [];
  for (const { key, match } of await rankRows(`mindmaps ${project.id}`, source, query, { limit, aliases, accept })) {
    const { mapId, id } = partsOf(key);
    try {
      const map = await Mindmap.open(context, mapId);
      const node = await map.node(id);
      const path = (await map.pathTo(node)).slice(0, -1).map(({ text }) => text);
      const shown = excerpt(node.note, match.words, EXCERPT_LENGTH, aliases);
      hits.push({
        map: map.summary,
        node: await map.show({ ...node, note: "" }),
        path,
        excerpt: shown,
        score: match.score,
      });
    } catch (error) {
      // It was removed after it was ranked.
      if (!hasCode(error, "not_found")) throw error;
    }
  }
  return hits;
}

async function sourceOf({ database }: HubContext, projectId: string): Promise<RowSource> {
  const maps = database.selectFrom("mindmaps").where("project_id", "=", projectId).where("deleted_at", "is", null);
  const stamps = await maps.select(["id", "revision", "updated_at"]).orderBy("id").execute();
  const epoch = await epochOf(database, projectId);
  const keyOf = ({ map_id, id, revision }: { map_id: string; id: number; revision: number }): string =>
    `${map_id} ${id} ${revision} ${epoch}`;
  const nodes = database.selectFrom("mindmap_nodes").select(["map_id", "id", "revision"]).where("removed_with", "=", 0);
  return {
    stamp: JSON.stringify(stamps),
    keys: async () => (await nodes.where("map_id", "in", maps.select("id")).execute()).map(keyOf),
    async *documents(keys) {
      const wanted = keys.map(partsOf);
      for (const mapId of new Set(wanted.map((one) => one.mapId))) {
        const ids = wanted.filter((one) => one.mapId === mapId).map(({ id }) => id);
        for (const node of await nodes
          .select(["text", "note"])
          .where("map_id", "=", mapId)
          .where("id", "in", ids)
          .execute())
          yield [keyOf(node), { title: node.text, keys: [], body: node.note }];
      }
    },
  };
}

function partsOf(key: string): { mapId: string; id: number } {
  const [mapId = "", id] = key.split(" ");
  return { mapId, id: Number(id) };
}
