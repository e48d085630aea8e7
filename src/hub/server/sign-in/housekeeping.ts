import type { TeamDatabase } from "../../data/database/team-database.ts";
import { daysFromNow } from "../../data/tokens.ts";
import { GUESS_WINDOW_MS } from "./guesses.ts";

const EXPIRING = [
  "auth_sessions",
  "auth_verifications",
  "oauth_access_tokens",
  "oauth_refresh_tokens",
  "oauth_device_codes",
  "oauth_client_assertions",
] as const;
// Anyone may register a client, so one that nobody has allowed does not stay.
const DAYS_OF_UNUSED_CLIENT = 30;

export async function pruneSignIns(database: TeamDatabase): Promise<void> {
  const now = new Date().toISOString();
  for (const table of EXPIRING) await database.deleteFrom(table).where("expiresAt", "<", now).execute();
  await database.deleteFrom("sign_in_links").where("expires_at", "<", now).execute();
  await database
    .deleteFrom("sign_in_attempts")
    .where("time", "<", new Date(Date.now() - GUESS_WINDOW_MS).toISOString())
    .execute();
  await database
    .deleteFrom("oauth_clients")
    .where("createdAt", "<", daysFromNow(-DAYS_OF_UNUSED_CLIENT))
    .where("clientId", "not in", database.selectFrom("oauth_consents").select("clientId"))
    .execute();
}
