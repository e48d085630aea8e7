import { ulid } from "ulid";
import type { TeamDatabase } from "../database/team-database.ts";
import type { Member } from "../tables/team.ts";

const PASSWORD_PROVIDER = "credential";

/** Gives the member their matching user in better-auth's tables. Nothing else creates one, so nobody can sign up. */
export async function admit(database: TeamDatabase, { id, name, email }: Member): Promise<void> {
  const now = new Date().toISOString();
  await database
    .insertInto("auth_users")
    .values({ id, name, email, emailVerified: 1, createdAt: now, updatedAt: now })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Those who have ever signed in, or used a token. */
export async function arrivedMemberIds(database: TeamDatabase): Promise<Set<string>> {
  const byToken = database.selectFrom("tokens").select("member_id as id").where("used_at", "is not", null);
  const rows = await database.selectFrom("auth_users").select("id").union(byToken).execute();
  return new Set(rows.map(({ id }) => id));
}

export async function passwordHashOf(database: TeamDatabase, memberId: string): Promise<string | undefined> {
  const accounts = database.selectFrom("auth_accounts").select("password").where("userId", "=", memberId);
  return (await accounts.where("providerId", "=", PASSWORD_PROVIDER).executeTakeFirst())?.password ?? undefined;
}

/** Whoever knew the old password is signed out everywhere. */
export function setPasswordHash(database: TeamDatabase, { id: userId }: Member, password: string): Promise<void> {
  return database.atomically(async () => {
    const [now, providerId] = [new Date().toISOString(), PASSWORD_PROVIDER];
    await database.lock("members");
    await endSignIns(database, userId);
    await database
      .deleteFrom("auth_accounts")
      .where("userId", "=", userId)
      .where("providerId", "=", providerId)
      .execute();
    await database
      .insertInto("auth_accounts")
      .values({ id: ulid(), userId, providerId, accountId: userId, password, createdAt: now, updatedAt: now })
      .execute();
  });
}

/** Ends a member's sessions, OAuth grants and unused links for good. */
export async function endSignIns(database: TeamDatabase, memberId: string): Promise<void> {
  const tables = ["auth_sessions", "oauth_device_codes", "oauth_refresh_tokens", "oauth_access_tokens"] as const;
  for (const table of tables) await database.deleteFrom(table).where("userId", "=", memberId).execute();
  await database.deleteFrom("sign_in_links").where("member_id", "=", memberId).execute();
}
