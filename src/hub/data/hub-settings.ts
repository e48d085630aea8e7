import type { TeamDatabase } from "./database/team-database.ts";

export async function readSetting<Value>(database: TeamDatabase, name: string): Promise<Value | undefined> {
  const row = await database.selectFrom("hub_settings").select("value").where("name", "=", name).executeTakeFirst();
  return row && JSON.parse(row.value);
}

/** `undefined` removes it. */
export async function writeSetting(database: TeamDatabase, name: string, given: unknown): Promise<void> {
  if (given === undefined) return void (await database.deleteFrom("hub_settings").where("name", "=", name).execute());
  const value = JSON.stringify(given);
  await database
    .insertInto("hub_settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
