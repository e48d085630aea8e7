import type { TeamDatabase } from "./database/team-database.ts";
import type { SqlStore } from "./sql-store.ts";

// The hub has no sessions, so a member who asks again within this time is taken to be in the same one.
const SESSION_GAP_MS = 30 * 60_000;

/** Notes the member's visit, and returns the version that their previous session last saw. */
export function visit(database: TeamDatabase, memberId: string, store: SqlStore): Promise<number | undefined> {
  return database.atomically(
    async () => {
      const visits = database.selectFrom("visits").selectAll().where("member_id", "=", memberId);
      const last = await visits.where("record_id", "=", store.id).executeTakeFirst();
      const isSameSession = last && Date.now() - Date.parse(last.time) < SESSION_GAP_MS;
      const previous = (isSameSession ? last.previous : undefined) ?? last?.version ?? null;
      const now = { version: await store.version(), previous, time: new Date().toISOString() };
      await database
        .insertInto("visits")
        .values({ member_id: memberId, record_id: store.id, ...now })
        .onConflict((conflict) => conflict.columns(["member_id", "record_id"]).doUpdateSet(now))
        .execute();
      return previous ?? undefined;
    },
    { expendable: true },
  );
}
