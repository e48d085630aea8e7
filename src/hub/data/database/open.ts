import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../../core/projects/home.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { MIGRATIONS } from "../migrations.ts";
import { SqliteEngine } from "./sqlite-engine.ts";
import { TeamDatabase } from "./team-database.ts";

function sqliteFile(home: Home): string {
  return join(home.path, "hub", "hub.db");
}

/** PostgreSQL if there is a URL, else SQLite under the home folder. Its tables are not yet brought up to date. */
export async function connect(home: Home, url: string | undefined): Promise<TeamDatabase> {
  if (!url) return new TeamDatabase(await SqliteEngine.open(sqliteFile(home)));
  if (!/^postgres(?:ql)?:\/\//i.test(url))
    throw new PrecedentError("invalid_setting", "PRECEDENT_DATABASE_URL must start with postgres://.");
  return new TeamDatabase(await (await import("./postgres-engine.ts")).PostgresEngine.open(url));
}

/** For a command that has no use for a new, empty hub, which is what opening the wrong home folder would make. */
export function checkHubExists(home: Home): void {
  if (process.env.PRECEDENT_DATABASE_URL?.trim() || existsSync(sqliteFile(home))) return;
  throw new PrecedentError("no_hub", `There is no hub at ${sqliteFile(home)}.`, {
    guidance:
      "Run this on the hub's machine, with PRECEDENT_HOME or PRECEDENT_DATABASE_URL as they are set for the hub.",
  });
}

/** For a command on the hub's machine, which works on the database directly whether or not the hub is running. */
export async function withDatabase<Result>(
  home: Home,
  work: (database: TeamDatabase) => Promise<Result>,
): Promise<Result> {
  const database = await connect(home, process.env.PRECEDENT_DATABASE_URL?.trim());
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

/** Runs the migrations that have not run yet, all or none. Processes that start together take turns. */
export function migrate(database: TeamDatabase, wanted: string[] = Object.keys(MIGRATIONS)): Promise<void> {
  return database.atomically(async () => {
    await database.lock("migrations");
    await database.schema
      .createTable("migrations")
      .ifNotExists()
      .addColumn("name", "text", (column) => column.primaryKey())
      .execute();
    const done = (await database.selectFrom("migrations").select("name").execute()).map(({ name }) => name);
    const unknown = [...done, ...wanted].find((name) => !Object.hasOwn(MIGRATIONS, name));
    if (unknown) {
      throw new PrecedentError(
        "data_too_new",
        `A newer Precedent wrote this data: it has the migration "${unknown}".`,
        {
          guidance: "Upgrade Precedent on this machine.",
        },
      );
    }
    for (const [name, migration] of Object.entries(MIGRATIONS)) {
      if (done.includes(name) || !wanted.includes(name)) continue;
      await migration(database);
      await database.insertInto("migrations").values({ name }).execute();
    }
  });
}
