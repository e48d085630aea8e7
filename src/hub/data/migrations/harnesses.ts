import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createHarnesses({ schema }: TeamDatabase): Promise<void> {
  const statements = [
    schema
      .createTable("harnesses")
      .addColumn("id", "text", key)
      .addColumn("slug", "text", required)
      .addColumn("name", "text", required)
      .addColumn("description", "text")
      .addColumn("visibility", "text", required)
      .addColumn("audience", "text", required)
      .addColumn("project_id", "text", (column) => column.references("projects.id").onDelete("cascade"))
      .addColumn("owner_id", "text", belongsTo("members.id"))
      .addColumn("created_at", "text", required)
      .addUniqueConstraint("harnesses_slug", ["slug", "audience"]),
    schema
      .createTable("harness_versions")
      .addColumn("id", "text", key)
      .addColumn("harness_id", "text", belongsTo("harnesses.id"))
      .addColumn("version", "text", required)
      .addColumn("status", "text", required)
      .addColumn("manifest_hash", "text", required)
      .addColumn("summary", "text", required)
      .addColumn("author_id", "text", belongsTo("members.id"))
      .addColumn("created_at", "text", required)
      .addColumn("reviewer_id", "text")
      .addColumn("reason", "text")
      .addColumn("manifest", "text", required)
      .addUniqueConstraint("harness_versions_version", ["harness_id", "version"]),
    schema
      .createTable("harness_installs")
      .addColumn("id", "text", key)
      .addColumn("version_id", "text", belongsTo("harness_versions.id"))
      .addColumn("member_id", "text", belongsTo("members.id"))
      .addColumn("target", "text", required)
      .addColumn("scope", "text", required)
      .addColumn("status", "text", required)
      .addColumn("time", "text", required),
    schema.createIndex("harness_installs_by_version").on("harness_installs").column("version_id"),
    schema
      .createTable("harness_config_reviews")
      .addColumn("id", "text", key)
      .addColumn("project_id", "text", (column) => column.references("projects.id").onDelete("cascade"))
      .addColumn("author_id", "text", belongsTo("members.id"))
      .addColumn("source_tool", "text", required)
      .addColumn("file_name", "text", required)
      .addColumn("content_hash", "text", required)
      .addColumn("status", "text", required)
      .addColumn("created_at", "text", required)
      .addColumn("reviewer_id", "text")
      .addColumn("reason", "text")
      .addColumn("report", "text", required)
      .addColumn("config", "text", required),
  ];
  for (const statement of statements) await statement.execute();
}
