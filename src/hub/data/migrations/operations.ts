import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export async function createOperations({ schema }: TeamDatabase): Promise<void> {
  const statements = [
    schema
      .createTable("audit")
      .addColumn("id", "text", key)
      .addColumn("time", "text", required)
      .addColumn("member_id", "text")
      .addColumn("actor", "text", required)
      .addColumn("action", "text", required)
      .addColumn("target", "text")
      .addColumn("project_id", "text")
      .addColumn("outcome", "text", required)
      .addColumn("credential", "text")
      .addColumn("address", "text"),
    schema.createIndex("audit_by_member").on("audit").columns(["member_id", "id"]),
    schema.createIndex("audit_by_project").on("audit").columns(["project_id", "id"]),
    schema.createTable("counters").addColumn("name", "text", key).addColumn("value", "bigint", required),
    schema
      .createTable("events")
      .addColumn("id", "bigint", key)
      .addColumn("time", "text", required)
      .addColumn("body", "text", required),
    schema
      .createTable("retries")
      .addColumn("member_id", "text", belongsTo("members.id"))
      .addColumn("key", "text", required)
      .addColumn("payload", "text", required)
      .addColumn("result", "text")
      .addColumn("time", "text", required)
      .addPrimaryKeyConstraint("retries_key", ["member_id", "key"]),
    schema
      .createTable("rate_windows")
      .addColumn("key", "text", key)
      .addColumn("ends_at", "bigint", required)
      .addColumn("used", "integer", required),
    schema.createTable("hub_settings").addColumn("name", "text", key).addColumn("value", "text", required),
    schema
      .createTable("deliveries")
      .addColumn("id", "text", key)
      .addColumn("body", "text", required)
      .addColumn("attempts", "integer", required)
      .addColumn("due_at", "text", required),
  ];
  for (const statement of statements) await statement.execute();
}
