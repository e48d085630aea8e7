import { excerpt } from "../../core/search/excerpt.ts";
import type { SearchResult } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { HubProject } from "../data/projects.ts";
import { searchTasks } from "./search.ts";
import { liveTasks } from "./tasks.ts";

/** The tasks that match, as `global_search` lists them beside the record's documents. */
export async function taskResults(
  context: HubContext,
  project: HubProject,
  query: string,
  limit: number,
): Promise<SearchResult[]> {
  const matches = await searchTasks(context, [project], query, limit);
  const keys = ["", ...matches.map(({ id }) => id)];
  const tasks = await liveTasks(context.database).where("tasks.id", "in", keys).execute();
  return matches.flatMap(({ id, score, strong, words }) => {
    const task = tasks.find((one) => one.id === id);
    if (!task) return [];
    return {
      id,
      title: task.title,
      score: Number(score.toFixed(3)),
      strength: strong ? "strong" : "weak",
      snippet: excerpt(task.description, words, 200),
      text: `- task ${id} [${task.status}]${strong ? "" : " [weak]"} ${quoteLine(task.title, 200)}`,
    };
  });
}
