import type { TeamDatabase } from "../data/database/team-database.ts";
import { daysFromNow } from "../data/tokens.ts";

const DAYS_OF_EVENTS = 1;
const DAYS_OF_RETRIES = 7;

/** Deletes the rows that only mattered for a while. */
export async function prune(database: TeamDatabase): Promise<void> {
  await database.deleteFrom("events").where("time", "<", daysFromNow(-DAYS_OF_EVENTS)).execute();
  await database.deleteFrom("retries").where("time", "<", daysFromNow(-DAYS_OF_RETRIES)).execute();
  await database.deleteFrom("rate_windows").where("ends_at", "<", Date.now()).execute();
}
