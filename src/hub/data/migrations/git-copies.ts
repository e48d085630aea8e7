import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createGitCopies({ schema }: TeamDatabase): Promise<void> {
  await schema
    .createTable("git_copies")
    .addColumn("project_id", "text", (column) => belongsTo("projects.id")(column).primaryKey())
    .addColumn("copy", "text", required)
    .addColumn("earlier_commits", "text", required)
    .addColumn("digest", "text", required)
    .addColumn("stamp", "text", required)
    .execute();
  await schema
    .createTable("copied_files")
    .addColumn("project_id", "text", belongsTo("projects.id"))
    .addColumn("path", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("text", "text", required)
    .addColumn("arrival", "integer", required)
    .addPrimaryKeyConstraint("copied_files_key", ["project_id", "path"])
    .execute();
  await schema
    .createTable("branch_writes")
    .addColumn("id", "text", key)
    .addColumn("run_id", "text", belongsTo("runs.id"))
    .addColumn("project_id", "text", belongsTo("projects.id"))
    .addColumn("tool", "text", required)
    .addColumn("input", "text", required)
    .execute();
  await schema.createIndex("branch_writes_by_run").on("branch_writes").column("run_id").execute();
}
