import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { sql } from "kysely";
import * as v from "valibot";
import { messageOf, PrecedentError, Refusal } from "../../../lib/errors.ts";
import { migrate } from "../database/open.ts";
import type { TeamDatabase } from "../database/team-database.ts";
import { MIGRATIONS } from "../migrations.ts";
import { decodeValue, HEADER, type Header, type Totals } from "./format.ts";
import { columnsByTable, dropTables, unconstrained } from "./tables.ts";

const MAX_VALUES_PER_INSERT = 2000;
const MAX_BYTES_PER_INSERT = 2_000_000;
const NEWLINE = 10;

interface Line {
  value: unknown;
  size: number;
}

/**
 * Puts a backup in place of the database's contents, all or nothing, whichever kind of database it was taken from.
 * `prepare` sees the old contents, and what it returns is run on the new.
 */
export function restore<Carried>(
  database: TeamDatabase,
  file: string,
  mayReplace: boolean,
  prepare: () => Promise<() => Promise<Carried>>,
): Promise<Totals & { backup_time: string; carried_over: Carried }> {
  return database.atomically(async () => {
    const lines = linesOf(file);
    try {
      const { success, output: header } = v.safeParse(HEADER, (await lines.next()).value?.value);
      if (!success) throw damaged(file, "it does not start as one does");
      await migrate(database);
      await checkIsReplaceable(database, mayReplace);
      const carryOver = await prepare();
      // An older backup goes into the tables that it came from, and is upgraded from there.
      if (Object.keys(MIGRATIONS).some((name) => !header.migrations.includes(name))) await dropTables(database);
      await migrate(database, header.migrations);
      const totals = { tables: Object.keys(header.columns).length, rows: 0 };
      await unconstrained(database, () => load(database, header, lines, totals));
      await migrate(database);
      const carried = await carryOver();
      // Replicas and indexes may have seen more than the backup holds, so they must compare afresh.
      await database.updateTable("records").set({ epoch: randomUUID() }).execute();
      return { ...totals, backup_time: header.time, carried_over: carried };
    } finally {
      await lines.return(undefined);
    }
  });
}

async function checkIsReplaceable(database: TeamDatabase, mayReplace: boolean): Promise<void> {
  if (!mayReplace && (await database.selectFrom("members").select("id").limit(1).executeTakeFirst())) {
    throw new Refusal("hub_not_empty", "This hub already has members. Nothing was changed.", {
      guidance: "Pass --force to replace all that it holds with the backup.",
    });
  }
}

async function load(database: TeamDatabase, header: Header, lines: AsyncIterable<Line>, totals: Totals): Promise<void> {
  // The migrations are the same, so what is missing here is something that only the other kind of database needs.
  const present = await columnsByTable(database);
  for (const table of Object.keys(header.columns))
    if (present[table]) await sql`delete from ${sql.id(table)}`.execute(database);

  let [table, rows, size] = ["", [] as unknown[][], 0];
  const insertRows = async (): Promise<void> => {
    const given = header.columns[table] ?? [];
    const names = given.filter((name) => present[table]?.includes(name));
    const tupleOf = (row: unknown[]) => sql`(${sql.join(names.map((name) => decodeValue(row[given.indexOf(name)])))})`;
    const overriding = sql.raw(database.dialect === "postgres" ? "overriding system value" : "");
    const target = sql`${sql.id(table)} (${sql.join(names.map((name) => sql.id(name)))})`;
    if (rows.length > 0 && names.length > 0)
      await sql`insert into ${target} ${overriding} values ${sql.join(rows.map(tupleOf))}`.execute(database);
    totals.rows += rows.length;
    [rows, size] = [[], 0];
  };
  for await (const line of lines) {
    if (Array.isArray(line.value)) {
      size += line.size;
      if (rows.push(line.value) * line.value.length > MAX_VALUES_PER_INSERT || size > MAX_BYTES_PER_INSERT)
        await insertRows();
    } else {
      await insertRows();
      table = String(line.value);
    }
  }
  await insertRows();
}

/** Not `readline`, which reads a thousand lines ahead however long they are. */
async function* linesOf(file: string): AsyncGenerator<Line, undefined> {
  let pieces: Buffer[] = [];
  try {
    for await (let chunk of pipeline(createReadStream(file), createGunzip(), () => {}) as AsyncIterable<Buffer>) {
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
        const line = Buffer.concat([...pieces, chunk.subarray(0, end)]);
        [pieces, chunk] = [[], chunk.subarray(end + 1)];
        yield { value: JSON.parse(line.toString()), size: line.length };
      }
      pieces.push(chunk);
    }
  } catch (error) {
    throw damaged(file, messageOf(error));
  }
}

function damaged(file: string, reason: string): PrecedentError {
  return new PrecedentError("unreadable", `${file} cannot be read as a hub's backup: ${reason}. Nothing was changed.`);
}
