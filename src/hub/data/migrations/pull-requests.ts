import { belongsTo, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createPullRequests({ schema, sql }: TeamDatabase): Promise<void> {
  await schema.alterTable("tasks").addColumn("issue", "text").execute();
  await schema
    .createIndex("tasks_by_issue")
    .on("tasks")
    .column("issue")
    .where(sql.ref("issue"), "is not", null)
    .execute();
  await schema
    .createTable("pull_requests")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("task_id", "text", belongsTo("tasks.id"))
    .addColumn("url", "text", required)
    .addColumn("number", "integer", required)
    .addColumn("state", "text", required)
    .addColumn("ended_by", "text")
    .addColumn("settled", "integer", required)
    .execute();
  await schema.createIndex("pull_requests_by_task").on("pull_requests").columns(["task_id", "id"]).execute();
}
