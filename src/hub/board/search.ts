import type { Match } from "../../core/search/search-index.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { HubProject } from "../data/projects.ts";
import { epochOf, type RowSource, rankRows } from "../data/row-index.ts";
import { keyOf } from "./tasks.ts";

export interface TaskMatch extends Omit<Match, "id"> {
  id: string;
}

/** By title, labels and description, or by key or number. The best first. */
export async function searchTasks(
  context: HubContext,
  projects: HubProject[],
  query: string,
  limit: number,
): Promise<TaskMatch[]> {
  const { database } = context;
  const found: TaskMatch[] = [];
  for (const project of projects) {
    const named = await tasksOf(database, project.id).where("id", "=", keyOf(query)).executeTakeFirst();
    if (named) {
      found.push({ id: named.id, score: 1, strong: true, words: [] });
      continue;
    }
    const [, digits] = /^\s*#?(\d{1,9})\s*$/.exec(query) ?? [];
    const numbered = digits
      ? await tasksOf(database, project.id).where("number", "=", Number(digits)).executeTakeFirst()
      : undefined;
    if (numbered) found.push({ id: numbered.id, score: 1, strong: true, words: [] });
    const aliases = await aliasesOf(context.record(project));
    const source = await sourceOf(database, project.id);
    const accept = (key: string): boolean => idIn(key) !== numbered?.id;
    const ranked = await rankRows(`tasks ${project.id}`, source, query, { limit, aliases, accept });
    found.push(...ranked.map(({ key, match }) => ({ ...match, id: idIn(key) })));
  }
  return found.sort((a, b) => b.score - a.score).slice(0, limit);
}

function tasksOf(database: TeamDatabase, projectId: string) {
  const tasks = database.selectFrom("tasks").select(["id", "version"]);
  return tasks.where("project_id", "=", projectId).where("deleted_at", "is", null);
}

async function sourceOf(database: TeamDatabase, projectId: string): Promise<RowSource> {
  const epoch = await epochOf(database, projectId);
  const board = database.selectFrom("boards").select("version").where("project_id", "=", projectId);
  const tasks = tasksOf(database, projectId);
  const rowKey = ({ id, version }: { id: string; version: number }): string => `${id} ${version} ${epoch}`;
  return {
    stamp: `${(await board.executeTakeFirst())?.version} ${epoch}`,
    keys: async () => (await tasks.execute()).map(rowKey),
    async *documents(keys) {
      const ids = keys.map(idIn);
      const changed = await tasks.select(["title", "description"]).where("id", "in", ids).execute();
      const links = database.selectFrom("task_links").select(["task_id", "target"]).where("task_id", "in", ids);
      const labels = new Map(ids.map((id): [string, string[]] => [id, []]));
      for (const link of await links.where("kind", "=", "label").execute()) labels.get(link.task_id)?.push(link.target);
      for (const task of changed)
        yield [rowKey(task), { title: task.title, keys: labels.get(task.id) ?? [], body: task.description }];
    },
  };
}

function idIn(key: string): string {
  return key.slice(0, key.indexOf(" "));
}
