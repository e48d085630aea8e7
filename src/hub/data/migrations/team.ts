import type { Role } from "../access.ts";
import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

export interface TeamTables {
  members: {
    id: string;
    /** In lower case. An agent's is never mailed. */
    email: string;
    name: string;
    kind: "person" | "agent";
    role: Role;
    /** An agent's part in the team, such as `dev` or `qa`. */
    function: string | null;
    /** What an agent is told about itself. */
    description: string | null;
    created_at: string;
    disabled_at: string | null;
  };
  tokens: {
    id: string;
    member_id: string;
    hash: string;
    name: string;
    /** Separated by commas. */
    scopes: string;
    read_only: number;
    /** The only project that it opens, if it is limited to one. */
    project_id: string | null;
    created_at: string;
    expires_at: string | null;
    revoked_at: string | null;
    used_at: string | null;
  };
  clients: { id: string; slug: string; name: string; status: "active" | "paused" | "offboarded"; created_at: string };
  projects: {
    id: string;
    name: string;
    /** The name in lower case. Not unique: a refusal would give away a project that the caller cannot see. */
    name_key: string;
    description: string | null;
    client_id: string | null;
    created_at: string;
  };
  memberships: { project_id: string; member_id: string };
}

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
