import * as v from "valibot";
import { text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { nameKey } from "../data/projects.ts";
import type { BoardTables } from "../data/tables/board.ts";
import { DATE } from "./arguments.ts";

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
