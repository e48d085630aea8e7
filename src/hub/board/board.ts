import { shortHash } from "../../lib/hash.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { highestIssued, seriesOf } from "../data/issued.ts";
import type { Member } from "../data/tables/team.ts";
import type { Team } from "../data/team.ts";
import { type Column, DEFAULT_COLUMNS } from "./workflow.ts";

/** A project's board inside a transaction that holds its lock, so that what it reads stays true until the commit. */
export interface Board {
  team: Team;
  database: TeamDatabase;
  projectId: string;
  prefix: string;
  columns: Column[];
  /** This change's number among the board's. */
  version: number;
  /** Read once the lock is held, so that a claim is not judged by a time from before the wait. */
  time: string;
  /** Absent when the hub acts by itself. */
  member?: Member;
  /** The run whose token the call came with. */
  runId?: string;
}

export async function columnsOf(database: TeamDatabase, projectId: string): Promise<Column[]> {
  const rows = await database
    .selectFrom("board_columns")
    .select(["id", "name", "status", "owner", "human"])
    .where("project_id", "=", projectId)
    .orderBy("position")
    .execute();
  return rows.length > 0 ? rows.map((row) => ({ ...row, human: row.human === 1 })) : DEFAULT_COLUMNS;
}

export async function lockBoard(team: Team, projectId: string, member?: Member): Promise<Board> {
  const { database } = team;
  const advance = database
    .updateTable("boards")
    .set((row) => ({ version: row("version", "+", 1) }))
    .where("project_id", "=", projectId)
    .returning(["prefix", "version"]);
  let locked = await advance.executeTakeFirst();
  if (!locked) {
    await startBoard(database, projectId);
    locked = await advance.executeTakeFirstOrThrow();
  }
  const columns = await columnsOf(database, projectId);
  return { team, database, projectId, ...locked, columns, member, time: new Date().toISOString() };
}

/** Runs statements with the database told who makes them, which its guard on human columns goes by. */
export async function actingAs<Result>(
  database: TeamDatabase,
  member: Pick<Member, "id"> | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!member) return work();
  return database.atomically(async () => {
    await database.insertInto("acting").values({ member_id: member.id }).execute();
    const result = await work();
    await database.deleteFrom("acting").execute();
    return result;
  });
}

export function announce({ team, projectId }: Board, type: string, data?: Record<string, unknown>): Promise<void> {
  return team.events.publish({ type, scope: "board", projectId, data });
}

async function startBoard(database: TeamDatabase, projectId: string): Promise<void> {
  await database.lock("boards");
  const boards = await database.selectFrom("boards").select(["project_id", "prefix"]).execute();
  if (boards.some(({ project_id: id }) => id === projectId)) return;
  const project = database.selectFrom("projects").select("name").where("id", "=", projectId);
  const stem = prefixFor((await project.executeTakeFirstOrThrow()).name);
  const taken = new Set(boards.map(({ prefix }) => prefix));
  let prefix = stem;
  for (let suffix = 2; taken.has(prefix); suffix++) prefix = stem + suffix;
  const tasks = await highestIssued(database, seriesOf("task", prefix));
  await database.insertInto("boards").values({ project_id: projectId, prefix, tasks, version: 0 }).execute();
  const rows = DEFAULT_COLUMNS.map((column, position) => columnRow(projectId, column, position));
  await database.insertInto("board_columns").values(rows).execute();
}

export function columnRow(projectId: string, column: Column, position: number) {
  return { ...column, project_id: projectId, human: Number(column.human), position };
}

/** SHOP for "shop", PRE for "precedent", BO for "box office". */
function prefixFor(name: string): string {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  const [first = "TASK", ...rest] = plain.match(/[A-Z][A-Z\d]*/g) ?? [];
  if (rest.length > 0) return [first, ...rest.slice(0, 3)].map((word) => word[0]).join("");
  return first.length <= 4 ? first : first.slice(0, 3);
}

/** Tells one state of a board's columns from another. */
export function revisionOf(columns: Column[]): string {
  return shortHash(JSON.stringify(columns));
}
