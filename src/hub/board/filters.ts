import * as v from "valibot";
import { described, flag, integer, text } from "../../core/tools/arguments.ts";
import { Refusal } from "../../lib/errors.ts";
import { labelOf as decisionLabel, requireNumber } from "../../record/decisions/decision.ts";
import { changeName } from "../../record/specs/arguments.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import { findProjects, type HubProject } from "../data/projects.ts";
import type { LinkKind } from "../data/tables/board.ts";
import { memberAmong, membersOf } from "./assignees.ts";
import { columnsOf } from "./board.ts";
import { labelOf, linkedTo } from "./links.ts";
import { searchTasks } from "./search.ts";
import { requireSprint } from "./sprints.ts";
import { fewTasksIn, liveTasks, type Task, type TaskQuery, taskQuery } from "./tasks.ts";
import { viewsOf } from "./view.ts";
import { FINISHED, PRIORITIES, requireColumn, STATUSES } from "./workflow.ts";

export const FILTERS = {
  query: v.optional(described(text(2000), "Words to search for")),
  sprint: v.optional(text(100)),
  label: v.optional(text(60)),
  assignee: v.optional(described(text(254), "Id, email, me or none")),
  priority: v.optional(v.picklist(PRIORITIES)),
};

export const PAGE = {
  status: v.optional(v.picklist(STATUSES)),
  limit: v.optional(integer(1, 500), 50),
  offset: v.optional(integer(0, 1_000_000), 0),
};

export const LISTING = v.object({
  ...PAGE,
  ...FILTERS,
  column: v.optional(text(100)),
  decision: v.optional(described(text(40), "Linked to it, or a run was shown it or proposed it")),
  spec_change_name: v.optional(changeName),
  needs_person: flag("In a human column, or set aside"),
  deleted: flag("The deleted ones instead, last deleted first"),
});

type Listing = v.InferOutput<typeof LISTING>;

const MAX_MATCHES = 1000;

/** The one that the call names, or else all that the caller can see. */
export async function projectsInView(context: HubContext): Promise<HubProject[]> {
  return context.namedProject === undefined ? findProjects(context.database, context.actor) : [await context.project()];
}

/** With a query, `ranks` has the keys of the tasks that match, the best first. */
export async function filtered(
  context: HubContext,
  projects: HubProject[],
  filters: Partial<Listing>,
): Promise<{ tasks: TaskQuery; ranks?: string[] }> {
  const { database, member } = context;
  const { query, sprint, label, assignee, priority, status, decision, needs_person: needsPerson } = filters;
  const ids = projects.map(({ id }) => id);
  let tasks = isNarrow(filters) ? fewTasksIn(database, ids) : liveTasks(database).where("tasks.project_id", "in", ids);
  if (filters.deleted)
    tasks = taskQuery(database).where("deleted_at", "is not", null).where("tasks.project_id", "in", ids);
  const keepLinked = (kind: LinkKind, target: string) =>
    tasks.where("tasks.id", "in", linkedTo(database, kind, target));
  if (status) tasks = tasks.where("status", "=", status);
  if (priority) tasks = tasks.where("priority", "=", PRIORITIES.indexOf(priority));
  if (sprint) tasks = tasks.where("sprint_id", "=", (await requireSprint(database, ids, sprint)).id);
  if (label) tasks = keepLinked("label", labelOf(label));
  if (filters.spec_change_name) tasks = keepLinked("spec", filters.spec_change_name);
  if (needsPerson)
    tasks = tasks
      .where((is) => is("human", "=", 1).or("set_aside", "is not", null))
      .where("status", "not in", FINISHED);
  if (decision) {
    const target = decisionLabel(requireNumber(decision));
    const links = database.selectFrom("task_links").select("task_id").where("target", "=", target);
    tasks = tasks.where("tasks.id", "in", links.where("kind", "in", ["decision", "shown", "proposed"]));
  }
  if (assignee === "none") {
    tasks = tasks.where(({ not, exists, selectFrom }) => {
      const links = selectFrom("task_links").select("task_id").whereRef("task_id", "=", "tasks.id");
      return not(exists(links.where("kind", "=", "assignee")));
    });
  } else if (assignee === "me") tasks = keepLinked("assignee", member.id);
  else if (assignee) {
    const members = (await Promise.all(ids.map((id) => membersOf(database, id)))).flat();
    tasks = keepLinked(
      "assignee",
      memberAmong([...new Map(members.map((one) => [one.id, one])).values()], assignee, member).id,
    );
  }
  if (!query?.trim()) return { tasks };
  if (filters.deleted) throw new Refusal("invalid_argument", "Deleted tasks can be listed, but not searched.");
  const ranks = (await searchTasks(context, projects, query, MAX_MATCHES)).map(({ id }) => id);
  return { tasks: tasks.where("tasks.id", "in", ["", ...ranks]), ranks };
}

/** Whether the filters name the few tasks that can match. */
function isNarrow({ decision, query, assignee }: Partial<Listing>): boolean {
  return Boolean(decision || query?.trim() || (assignee && assignee !== "none"));
}

/** The newest first; a column's in its own order; a query's by how well they match. */
export async function listTasks(context: HubContext, listing: Listing) {
  const { database, team } = context;
  const { column, limit, offset } = listing;
  const projects = column ? [await context.project()] : await projectsInView(context);
  const [project] = projects;
  if (!project) return { tasks: [], more: false };
  const { tasks, ranks } = await filtered(context, projects, listing);
  const pageOf = (ordered: TaskQuery): Promise<Task[]> =>
    ordered
      .limit(limit + 1)
      .offset(offset)
      .execute();
  let found: Task[];
  if (column) {
    const { id } = requireColumn(await columnsOf(database, project.id), column);
    found = await pageOf(tasks.where("column_id", "=", id).orderBy("tasks.position"));
  } else if (listing.deleted) found = await pageOf(tasks.orderBy("deleted_at", "desc"));
  else if (ranks) {
    const byKey = new Map((await tasks.execute()).map((task) => [task.id, task]));
    found = ranks.flatMap((key) => byKey.get(key) ?? []).slice(offset);
  } else if (listing.needs_person && !isNarrow(listing)) {
    found = (await newestWaiting(database, tasks, projects, offset + limit + 1)).slice(offset);
  } else found = await pageOf(tasks.orderBy(projects.length > 1 ? "tasks.created_at" : "number", "desc"));
  return { tasks: await viewsOf(team, found.slice(0, limit)), more: found.length > limit };
}

/**
 * At least the newest `count` that wait for a person. Each place where they wait is read from an index in order, since one
 * condition with an `or` would sort them all. The inbox asks on every page.
 */
async function newestWaiting(
  database: TeamDatabase,
  tasks: TaskQuery,
  projects: HubProject[],
  count: number,
): Promise<Task[]> {
  const found = new Map<string, Task>();
  for (const { id } of projects) {
    const newest = tasks.where("tasks.project_id", "=", id).orderBy("number", "desc").limit(count);
    const columns = (await columnsOf(database, id)).filter(({ human, status }) => human && !FINISHED.includes(status));
    const places = [
      newest.where("set_aside", "is not", null),
      ...columns.map((one) => newest.where("column_id", "=", one.id)),
    ];
    for (const place of places) for (const task of await place.execute()) found.set(task.id, task);
  }
  return [...found.values()].sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at) || b.number - a.number);
}
