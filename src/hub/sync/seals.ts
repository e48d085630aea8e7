import { createHmac } from "node:crypto";
import type { Fingerprint } from "../../record/history/fingerprint.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { readSetting } from "../data/hub-settings.ts";
import { PURGE_KEY } from "../data/migrations/lineage.ts";

/** Shows a restored hub that it made this purge itself. Otherwise any member could purge by claiming to know of one. */
export async function sealOf(database: TeamDatabase, record: string, purge: Fingerprint): Promise<string> {
  const key = (await readSetting<string>(database, PURGE_KEY)) ?? crypto.randomUUID();
  const forms = [purge, purge.lowerCase ?? []].flat();
  const hashes = forms.flatMap(({ length, checksum, digest }) => [length, checksum, digest]);
  const sealed = JSON.stringify([record, purge.salt, ...hashes]);
  return createHmac("sha256", key).update(sealed).digest("base64url");
}
