import type { Home } from "../../core/projects/home.ts";
import { connect, migrate, withDatabase } from "./database/open.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { Events } from "./events.ts";
import { Records } from "./records.ts";

export interface TeamOptions {
  databaseUrl?: string;
  /** How many records a process keeps indexed. */
  openRecords?: number;
}

export const DEFAULT_OPEN_RECORDS = 200;

/** Everything that the hub keeps, as one process sees it. */
export class Team {
  readonly home: Home;
  readonly database: TeamDatabase;
  readonly events: Events;
  readonly records: Records;
  /** Where members reach the hub, without a slash at the end. Empty in a process that does not serve it. */
  url = "";

  static async open(home: Home, { databaseUrl, openRecords = DEFAULT_OPEN_RECORDS }: TeamOptions): Promise<Team> {
    const database = await connect(home, databaseUrl);
    try {
      await migrate(database);
    } catch (error) {
      await database.close();
      throw error;
    }
    return new Team(home, database, openRecords);
  }

  constructor(home: Home, database: TeamDatabase, openRecords: number) {
    this.home = home;
    this.database = database;
    this.events = new Events(database);
    this.records = new Records(database, this.events, openRecords);
  }

  close(): Promise<void> {
    this.events.close();
    return this.database.close();
  }
}

/** For a command on the hub's machine. */
export function withTeam<Result>(home: Home, work: (team: Team) => Promise<Result>): Promise<Result> {
  return withDatabase(home, async (database) => {
    await migrate(database);
    return work(new Team(home, database, DEFAULT_OPEN_RECORDS));
  });
}
