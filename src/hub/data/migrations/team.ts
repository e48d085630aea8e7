import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createTeam({ schema }: TeamDatabase): Promise<void> {
  const statements = [
    schema
      .createTable("members")
      .addColumn("id", "text", key)
      .addColumn("email", "text", (column) => column.notNull().unique())
      .addColumn("name", "text", required)
      .addColumn("kind", "text", required)
      .addColumn("role", "text", required)
      .addColumn("function", "text")
      .addColumn("description", "text")
      .addColumn("created_at", "text", required)
      .addColumn("disabled_at", "text"),
    schema
      .createTable("clients")
      .addColumn("id", "text", key)
      .addColumn("slug", "text", (column) => column.notNull().unique())
      .addColumn("name", "text", required)
      .addColumn("status", "text", required)
      .addColumn("created_at", "text", required),
    schema
      .createTable("projects")
      .addColumn("id", "text", key)
      .addColumn("name", "text", required)
      .addColumn("name_key", "text", required)
      .addColumn("description", "text")
      .addColumn("client_id", "text", (column) => column.references("clients.id"))
      .addColumn("created_at", "text", required),
    schema.createIndex("projects_by_name").on("projects").column("name_key"),
    schema
      .createTable("memberships")
      .addColumn("member_id", "text", belongsTo("members.id"))
      .addColumn("project_id", "text", belongsTo("projects.id"))
      .addPrimaryKeyConstraint("memberships_key", ["member_id", "project_id"]),
    schema.createIndex("memberships_by_project").on("memberships").column("project_id"),
    schema
      .createTable("tokens")
      .addColumn("id", "text", key)
      .addColumn("member_id", "text", belongsTo("members.id"))
      .addColumn("hash", "text", (column) => column.notNull().unique())
      .addColumn("name", "text", required)
      .addColumn("scopes", "text", required)
      .addColumn("read_only", "integer", required)
      .addColumn("project_id", "text", (column) => column.references("projects.id").onDelete("cascade"))
      .addColumn("created_at", "text", required)
      .addColumn("expires_at", "text")
      .addColumn("revoked_at", "text")
      .addColumn("used_at", "text"),
    schema.createIndex("tokens_by_member").on("tokens").column("member_id"),
  ];
  for (const statement of statements) await statement.execute();
}
