import * as v from "valibot";
import { text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { nameKey } from "../data/projects.ts";
import type { BoardTables } from "../data/tables/board.ts";
import { DATE } from "./arguments.ts";
import type { Board } from "./board.ts";
import { addEntry, liveTasks, saveTask, type Task } from "./tasks.ts";
import { FINISHED } from "./workflow.ts";

export type Sprint = BoardTables["sprints"];

export const SPRINT_STATUSES = ["planned", "active", "completed"] as const;
export const SPRINT_FIELDS = { goal: v.optional(text(2000)), starts_at: DATE, ends_at: DATE };

/** The newest first. */
export async function sprintsOf(database: TeamDatabase, projectIds: string[]): Promise<Sprint[]> {
  if (projectIds.length === 0) return [];
  return database
    .selectFrom("sprints")
    .selectAll()
    .where("project_id", "in", projectIds)
    .orderBy("id", "desc")
    .execute();
}

/** By id or name. */
export async function requireSprint(database: TeamDatabase, projectIds: string[], reference: string): Promise<Sprint> {
  const sprints = await sprintsOf(database, projectIds);
  const [sprint, duplicate] = sprints.filter(
    ({ id, name }) => id === reference || nameKey(name) === nameKey(reference),
  );
  if (sprint && !duplicate) return sprint;
  const named = quoteLine(reference, 100);
  if (duplicate) throw new Refusal("ambiguous_sprint", `Several projects have a sprint ${named}. Name the project.`);
  throw new PrecedentError("not_found", `There is no sprint ${named}.`, { guidance: "list_sprints gives them." });
}

export async function checkSprint(database: TeamDatabase, sprint: Sprint): Promise<void> {
  const others = (await sprintsOf(database, [sprint.project_id])).filter(({ id }) => id !== sprint.id);
  if (others.some(({ name }) => nameKey(name) === nameKey(sprint.name)))
    throw new Refusal("duplicate", `The project already has a sprint ${quoteLine(sprint.name)}.`);
  if (sprint.starts_at && sprint.ends_at && sprint.ends_at < sprint.starts_at)
    throw new Refusal("invalid_argument", "ends_at is before starts_at.");
}

export function checkTakesTasks({ name, status }: Sprint): void {
  if (status !== "completed") return;
  throw new Refusal("sprint_completed", `${quoteLine(name)} is completed, and takes no new tasks.`, {
    guidance: "Choose another sprint, or have an admin reopen it.",
  });
}

/** Gives, for any of these sprints, how many tasks it has now and how many of them are finished. */
export async function progressOf(database: TeamDatabase, sprints: Sprint[]) {
  const rows = await liveTasks(database)
    .clearSelect()
    .select(({ fn }) => ["sprint_id", "status", fn.countAll<number>().as("count")])
    .where("sprint_id", "in", ["", ...sprints.map(({ id }) => id)])
    .groupBy(["sprint_id", "status"])
    .execute();
  const total = (some: typeof rows): number => some.reduce((sum, { count }) => sum + count, 0);
  return ({ id }: Sprint) => {
    const own = rows.filter((row) => row.sprint_id === id);
    const finished = own.filter(({ status }) => status && FINISHED.includes(status));
    return { task_count: total(own), finished_count: total(finished) };
  };
}

/** Without `to`, they are left in no sprint. Their work is the same, so no agent is woken. */
export async function moveToSprint(board: Board, tasks: Task[], from: Sprint, to?: Sprint): Promise<void> {
  const deed = to ? `carried it over from ${from.name} to ${to.name}` : `took it out of ${from.name}`;
  for (const task of tasks) {
    await addEntry(board, task, "edit", deed);
    await saveTask(board, task, "task.updated", { sprint_id: to?.id ?? null });
  }
}

/** For the audit log, which outlasts the sprint. */
export function sprintTarget({ name }: Sprint): string {
  return quoteLine(name, 100);
}
