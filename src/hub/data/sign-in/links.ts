import { randomBytes } from "node:crypto";
import { Refusal } from "../../../lib/errors.ts";
import { sha256 } from "../../../lib/hash.ts";
import type { TeamDatabase } from "../database/team-database.ts";
import { findMember, hasAdmin } from "../members.ts";
import type { SignInTables } from "../tables/sign-in.ts";
import type { Member } from "../tables/team.ts";
import type { Team } from "../team.ts";
import { daysFromNow } from "../tokens.ts";

export type Purpose = SignInTables["sign_in_links"]["purpose"];

export interface IssuedLink {
  link: string;
  expires_at: string;
}

/** Only the first run's has no member. */
export interface Link {
  purpose: Purpose;
  member: Member | undefined;
}

const DAYS: Record<Purpose, number> = { "first-run": 1, invitation: 7, reset: 1, "sign-in": 1 };

/** A link that works once. It is returned this once, and replaces the member's earlier ones. */
export async function issueLink(team: Team, purpose: Purpose, member?: Member): Promise<IssuedLink> {
  if (member?.kind === "agent") throw new Refusal("invalid_argument", "An agent does not sign in. Give it a token.");
  if (member?.disabled_at) throw new Refusal("member_disabled", `${member.email} is disabled.`);
  const { database } = team;
  const url = team.url || (await lastUrl(database));
  const [secret, expires_at] = [randomBytes(24).toString("base64url"), daysFromNow(DAYS[purpose])];
  if (member) await withdrawLinks(database, member.id);
  const row = { hash: sha256(secret), purpose, member_id: member?.id, expires_at };
  await database.insertInto("sign_in_links").values(row).execute();
  return { link: `${url}/welcome/${secret}`, expires_at };
}

/** A link on which to choose a password: to someone who has never signed in, it reads as their invitation. */
export async function issueResetLink(team: Team, member: Member): Promise<IssuedLink> {
  const account = team.database.selectFrom("auth_accounts").select("id").where("userId", "=", member.id);
  return issueLink(team, (await account.executeTakeFirst()) ? "reset" : "invitation", member);
}

/** Looking does not use a link up, so a chat app's preview cannot. */
export async function findLink(database: TeamDatabase, secret: string): Promise<Link | undefined> {
  const row = await database
    .selectFrom("sign_in_links")
    .selectAll()
    .where("hash", "=", sha256(secret))
    .where("expires_at", ">", new Date().toISOString())
    .executeTakeFirst();
  if (!row) return undefined;
  if (!row.member_id) return (await hasAdmin(database)) ? undefined : { purpose: row.purpose, member: undefined };
  const member = await findMember(database, row.member_id);
  return member && !member.disabled_at ? { purpose: row.purpose, member } : undefined;
}

/** Uses the link up if `work` succeeds. Of several callers at once, all but one get nothing. */
export function redeemLink<Result>(
  database: TeamDatabase,
  secret: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  return database.atomically(async () => {
    await database.lock("members");
    const link = await findLink(database, secret);
    if (!link) return undefined;
    await withdrawLinks(database, link.member?.id ?? null);
    return work();
  });
}

export async function withdrawLinks(database: TeamDatabase, memberId: string | null): Promise<void> {
  await database
    .deleteFrom("sign_in_links")
    .where("member_id", memberId ? "=" : "is", memberId)
    .execute();
}

/** Lets a command on the hub's machine write links to it. */
export async function rememberUrl({ database, url }: Team): Promise<void> {
  await database
    .insertInto("sign_in_settings")
    .values({ name: "url", value: url })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value: url }))
    .execute();
}

async function lastUrl(database: TeamDatabase): Promise<string> {
  const row = await database
    .selectFrom("sign_in_settings")
    .select("value")
    .where("name", "=", "url")
    .executeTakeFirst();
  if (row) return row.value;
  throw new Refusal("no_hub", "This hub has never run, so it has no address to link to.", {
    guidance: "Start it with `precedent hub serve`.",
  });
}
