import { decisionNumberOf } from "../../record/decisions/decision.ts";
import { highestNumber, QUESTIONS_PATH } from "../../record/decisions/questions.ts";
import { type Fingerprint, purgesOf } from "../../record/history/fingerprint.ts";
import { chunksOf } from "../data/database/chunks.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { readSetting, writeSetting } from "../data/hub-settings.ts";
import { ISSUED, noteIssued, seriesOf } from "../data/issued.ts";
import { ROLES } from "../data/roles.ts";
import { endSignIns } from "../data/sign-in/accounts.ts";
import { SqlStore } from "../data/sql-store.ts";
import type { Team } from "../data/team.ts";
import { repeatPurge } from "./repeat-purge.ts";

/** The setting that keeps what was ended and is not in this database, for the restore of a later backup. */
const ENDED = "ended";
/** Sign-ins end by losing their rows. */
const SIGN_INS = [
  { table: "auth_sessions", key: "id", owner: "userId", isRevocable: false },
  { table: "oauth_access_tokens", key: "id", owner: "userId", isRevocable: true },
  { table: "oauth_refresh_tokens", key: "id", owner: "userId", isRevocable: true },
  { table: "oauth_consents", key: "id", owner: "userId", isRevocable: false },
  { table: "sign_in_links", key: "hash", owner: "member_id", isRevocable: false },
] as const;

/** When each was ended, by id. */
type Ended = Record<"members" | "tokens", Record<string, string>>;

type Standing = Awaited<ReturnType<typeof readStanding>>;

interface CarriedOver {
  purges: number;
  disabled_members: number;
  revoked_tokens: number;
}

/**
 * Reads what a restore must not undo: access that was ended, texts that were purged and numbers that were given out.
 * What it returns brings the loaded backup in line with that. It gives nothing if the database held no hub.
 */
export async function prepareCarryOver(team: Team): Promise<() => Promise<CarriedOver | undefined>> {
  const standing = await readStanding(team.database);
  return async () => (standing.members.length > 0 ? carryOver(team, standing) : undefined);
}

async function readStanding(database: TeamDatabase) {
  const members = await database.selectFrom("members").select(["id", "role", "disabled_at"]).execute();
  const tokens = await database
    .selectFrom("tokens")
    .select(["id", "revoked_at"])
    .where("revoked_at", "is not", null)
    .execute();
  const ended = (await readSetting<Ended>(database, ENDED)) ?? { members: {}, tokens: {} };
  for (const { id, disabled_at: time } of members) if (time) ended.members[id] = time;
  for (const { id, revoked_at: time } of tokens) if (time) ended.tokens[id] = time;
  const purges: { record: string; fingerprint: Fingerprint }[] = [];
  for (const { id } of await database.selectFrom("records").select("id").execute())
    for (const fingerprint of await purgesOf(new SqlStore(database, id))) purges.unshift({ record: id, fingerprint });
  return {
    members,
    ended,
    purges,
    projects: new Set((await database.selectFrom("projects").select("id").execute()).map(({ id }) => id)),
    memberships: await database.selectFrom("memberships").selectAll().execute(),
    passwords: await database
      .selectFrom("auth_accounts")
      .select(["userId", "providerId", "password"])
      .where("password", "is not", null)
      .execute(),
    signIns: new Set((await liveSignIns(database)).map(({ key }) => key)),
    issued: await readIssued(database),
  };
}

async function carryOver(team: Team, standing: Standing): Promise<CarriedOver> {
  const { database } = team;
  const ended = await endAccess(database, standing);
  await narrowAccess(database, standing);
  const restored = await readIssued(database);
  for (const [series, highest] of standing.issued)
    if (highest > (restored.get(series) ?? 0)) await noteIssued(database, series, highest);
  let purges = 0;
  for (const { record, fingerprint } of standing.purges) {
    if ((await purgesOf(new SqlStore(database, record))).some(({ salt }) => salt === fingerprint.salt)) continue;
    await repeatPurge(team, record, fingerprint);
    purges++;
  }
  return { purges, ...ended };
}

async function endAccess(database: TeamDatabase, { ended }: Standing): Promise<Omit<CarriedOver, "purges">> {
  const counts = { disabled_members: 0, revoked_tokens: 0 };
  for (const [id, time] of Object.entries(ended.members)) {
    const member = database.updateTable("members").where("id", "=", id).where("disabled_at", "is", null);
    counts.disabled_members += Number((await member.set({ disabled_at: time }).executeTakeFirst()).numUpdatedRows);
    await endSignIns(database, id);
  }
  for (const [id, time] of Object.entries(ended.tokens)) {
    const token = database.updateTable("tokens").where("id", "=", id).where("revoked_at", "is", null);
    counts.revoked_tokens += Number((await token.set({ revoked_at: time }).executeTakeFirst()).numUpdatedRows);
  }
  for (const table of ["members", "tokens"] as const)
    for (const { id } of await database.selectFrom(table).select("id").execute()) delete ended[table][id];
  const isEmpty = Object.values(ended).every((times) => Object.keys(times).length === 0);
  await writeSetting(database, ENDED, isEmpty ? undefined : ended);
  return counts;
}

/** A member whom both know gets no more than they had in either, and keeps their later password. */
async function narrowAccess(database: TeamDatabase, standing: Standing): Promise<void> {
  const known = new Set(standing.members.map(({ id }) => id));
  for (const { id, role } of standing.members) {
    const higher = ROLES.slice(0, ROLES.indexOf(role));
    if (higher.length > 0)
      await database.updateTable("members").set({ role }).where("id", "=", id).where("role", "in", higher).execute();
  }
  const joined = new Set(standing.memberships.map((row) => `${row.member_id} ${row.project_id}`));
  for (const row of await database.selectFrom("memberships").selectAll().execute()) {
    const { member_id: member, project_id: project } = row;
    if (known.has(member) && standing.projects.has(project) && !joined.has(`${member} ${project}`))
      await database
        .deleteFrom("memberships")
        .where(({ and }) => and(row))
        .execute();
  }
  for (const { password, ...account } of standing.passwords)
    await database
      .updateTable("auth_accounts")
      .set({ password })
      .where(({ and }) => and(account))
      .execute();
  const over = (await liveSignIns(database)).filter(({ key, owner }) => known.has(owner) && !standing.signIns.has(key));
  const { sql } = database;
  for (const { table, key } of SIGN_INS)
    for (const some of chunksOf(over.filter((row) => row.table === table).map((row) => row.key)))
      await sql`delete from ${sql.table(table)} where ${sql.ref(key)} in (${sql.join(some)})`.execute(database);
}

async function liveSignIns(database: TeamDatabase): Promise<{ table: string; key: string; owner: string }[]> {
  const { sql } = database;
  const selects = SIGN_INS.map(
    ({ table, key, owner, isRevocable }) =>
      sql`select ${sql.lit(table)} as "table", ${sql.ref(key)} as "key", ${sql.ref(owner)} as "owner"
        from ${sql.table(table)} ${isRevocable ? sql`where revoked is null` : sql``}`,
  );
  return (
    await sql<{ table: string; key: string; owner: string }>`${sql.join(selects, sql` union all `)}`.execute(database)
  ).rows;
}

/** The highest number of each series. Removed decisions count too. */
async function readIssued(database: TeamDatabase): Promise<Map<string, number>> {
  const issued = new Map<string, number>();
  const raise = (series: string, number = 0): void =>
    void issued.set(series, Math.max(number, issued.get(series) ?? 0));
  for (const { name, value } of await database
    .selectFrom("counters")
    .selectAll()
    .where("name", "like", `${ISSUED}%`)
    .execute())
    raise(name, value);
  for (const { prefix, tasks } of await database.selectFrom("boards").selectAll().execute())
    raise(seriesOf("task", prefix), tasks);
  const documents = database.selectFrom("documents").select("record_id");
  for (const { record_id: id, path } of await documents.select("path").where("folder", "=", "decisions").execute())
    raise(seriesOf("D", id), decisionNumberOf(path));
  for (const { record_id: id, text } of await documents.select("text").where("path", "=", QUESTIONS_PATH).execute())
    raise(seriesOf("Q", id), highestNumber(text ?? ""));
  return issued;
}
