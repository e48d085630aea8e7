import { randomBytes } from "node:crypto";
import { ulid } from "ulid";
import { Refusal } from "../../lib/errors.ts";
import { sha256 } from "../../lib/hash.ts";
import { DAY_MS } from "../../lib/time.ts";
import type { Actor, Scope } from "./access.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { Member } from "./tables/team.ts";

export const TOKEN_PREFIX = "precedent_pat_";

// Noting every use would turn each read into a write.
const USE_PRECISION_MS = 300_000;

export interface NewToken {
  name: string;
  scopes: readonly Scope[];
  readOnly?: boolean;
  projectId?: string;
  expiresAt?: string;
}

/** A credential that the hub knows. `ended` says why it no longer works. */
export interface Recognized {
  actor: Actor;
  ended?: string;
}

/** The token is returned this once: only its hash is kept. */
export async function issueToken(
  database: TeamDatabase,
  member: Member,
  { name, scopes, readOnly, projectId, expiresAt }: NewToken,
): Promise<{ id: string; token: string }> {
  if (member.disabled_at) throw new Refusal("member_disabled", `${member.email} is disabled.`);
  if (member.kind === "agent" && scopes.includes("manage"))
    throw new Refusal("invalid_argument", "An agent's token cannot have the scope manage.");
  if (projectId && scopes.includes("manage"))
    throw new Refusal("invalid_argument", "A token with the scope manage cannot be limited to a project.");
  const [id, token] = [ulid(), TOKEN_PREFIX + randomBytes(24).toString("hex")];
  await database
    .insertInto("tokens")
    .values({
      id,
      member_id: member.id,
      hash: sha256(token),
      name,
      scopes: [...new Set(scopes)].join(","),
      read_only: Number(readOnly ?? false),
      project_id: projectId,
      created_at: new Date().toISOString(),
      expires_at: expiresAt,
    })
    .execute();
  return { id, token };
}

export async function revokeToken(database: TeamDatabase, id: string): Promise<void> {
  const revoked = { revoked_at: new Date().toISOString() };
  await database.updateTable("tokens").set(revoked).where("id", "=", id).where("revoked_at", "is", null).execute();
}

/** Asks the database every time, so that a revocation holds at once in every process. */
export async function recognizeToken(database: TeamDatabase, token: string): Promise<Recognized | undefined> {
  const [row] = await database.prepared("token", [sha256(token)], (hash) =>
    database
      .selectFrom("tokens")
      .innerJoin("members", "members.id", "member_id")
      .selectAll("members")
      .select(["tokens.id as token_id", "scopes", "read_only", "project_id", "expires_at", "revoked_at", "used_at"])
      .where("hash", "=", hash),
  );
  if (!row) return undefined;
  const { token_id: id, scopes, read_only, project_id, expires_at, revoked_at, used_at, ...member } = row;
  const actor: Actor = {
    member,
    credential: `token:${id}`,
    scopes: scopes.split(",") as Scope[],
    readOnly: read_only === 1,
    projectId: project_id ?? undefined,
    expiresAt: expires_at ?? undefined,
  };
  if (revoked_at) return { actor, ended: "This token has been revoked." };
  if (expires_at && Date.parse(expires_at) <= Date.now()) return { actor, ended: "This token has expired." };
  if (!used_at || Date.now() - Date.parse(used_at) > USE_PRECISION_MS) {
    const noteUse = database.updateTable("tokens").set({ used_at: new Date().toISOString() }).where("id", "=", id);
    await database.atomically(() => noteUse.execute(), { expendable: true });
  }
  return { actor };
}

export function daysFromNow(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString();
}
