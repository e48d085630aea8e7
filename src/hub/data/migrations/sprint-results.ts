import type { TeamDatabase } from "../database/team-database.ts";

/** A sprint that is already completed takes the tasks that it still has as its result. */
export async function addSprintResults(database: TeamDatabase): Promise<void> {
  const { schema, sql } = database;
  for (const name of ["task_count", "finished_count"])
    await schema.alterTable("sprints").addColumn(name, "integer").execute();
  const count = sql`select count(*) from tasks
    join board_columns on board_columns.project_id = tasks.project_id and board_columns.id = column_id
    where sprint_id = sprints.id and deleted_at is null`;
  await sql`update sprints
    set task_count = (${count}), finished_count = (${count} and board_columns.status in ('done', 'cancelled'))
    where status = 'completed'`.execute(database);
}
