import type { Role } from "../roles.ts";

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

export type Member = TeamTables["members"];
