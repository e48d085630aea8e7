import type { TeamDatabase } from "../data/database/team-database.ts";

/** The most recently seen first. */
export async function supervisorsOf(database: TeamDatabase, projectIds: string[]) {
  if (projectIds.length === 0) return [];
  const rows = database.selectFrom("supervisors").selectAll().where("project_id", "in", projectIds);
  const now = new Date().toISOString();
  return (await rows.orderBy("seen_at", "desc").execute()).map(({ alive_until: until, repositories, ...row }) => ({
    ...row,
    repositories: repositories ? (JSON.parse(repositories) as string[]) : undefined,
    alive: until > now,
  }));
}
