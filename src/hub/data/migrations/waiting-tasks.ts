import type { TeamDatabase } from "../database/team-database.ts";

/** The newest tasks of a column, and the newest that were set aside, can then be read without sorting them all. */
export async function indexWaitingTasks({ schema, sql }: TeamDatabase): Promise<void> {
  const index = (name: string) => schema.createIndex(name).on("tasks");
  await schema.dropIndex("tasks_by_aside").execute();
  await index("tasks_by_aside").columns(["project_id", "number"]).where(sql.ref("set_aside"), "is not", null).execute();
  await index("tasks_by_column_number").columns(["project_id", "column_id", "number"]).execute();
}
