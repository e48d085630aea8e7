import { closeSync, createWriteStream, openSync, readdirSync, readSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip, gunzipSync } from "node:zlib";
import { sql } from "kysely";
import { isAnotherRunning } from "../../../core/store/processes.ts";
import { messageOf, PrecedentError } from "../../../lib/errors.ts";
import type { TeamDatabase } from "../database/team-database.ts";
import { encodeValue, FORMAT, type Header, type Totals } from "./format.ts";
import { columnsByTable } from "./tables.ts";

const CHUNK_LENGTH = 256 * 1024;

/** Writes every table as it stood at one moment, while the hub goes on serving. The file appears only once it is whole. */
export function backUp(database: TeamDatabase, file: string): Promise<Totals> {
  return database.atomically(
    async () => {
      const columns = await columnsByTable(database);
      if (!columns.migrations) throw new PrecedentError("no_hub", "This database holds no hub.");
      const migrations = (await database.selectFrom("migrations").select("name").execute()).map(({ name }) => name);
      const header: Header = { format: FORMAT, time: new Date().toISOString(), migrations, columns };
      const totals = { tables: Object.keys(columns).length, rows: 0 };
      const partial = `${file}.${process.pid}.partial`;
      try {
        removeAbandoned(file);
        const output = createWriteStream(partial, { mode: 0o600, flags: "wx", flush: true });
        await pipeline(textOf(database, header, totals), createGzip({ level: 3 }), output);
        renameSync(partial, file);
      } catch (error) {
        rmSync(partial, { force: true });
        throw new PrecedentError("backup_failed", `${file} was not written: ${messageOf(error)}.`, { cause: error });
      }
      return totals;
    },
    { snapshot: true },
  );
}

/** Removes what killed backups left in the folder. Their names often hold a date, so it goes by their contents too. */
function removeAbandoned(file: string): void {
  for (const name of readdirSync(dirname(file))) {
    const [, stem, writer] = /^(.+)\.(\d+)\.partial$/.exec(name) ?? [];
    if (!stem || isAnotherRunning(Number(writer))) continue;
    const partial = join(dirname(file), name);
    if (stem === basename(file) || startsAsBackup(partial)) rmSync(partial, { force: true });
  }
}

function startsAsBackup(file: string): boolean {
  try {
    const [descriptor, start] = [openSync(file, "r"), Buffer.alloc(4096)];
    const length = readSync(descriptor, start);
    closeSync(descriptor);
    return gunzipSync(start.subarray(0, length), { finishFlush: constants.Z_SYNC_FLUSH }).includes(FORMAT);
  } catch {
    return false;
  }
}

async function* textOf(database: TeamDatabase, header: Header, totals: Totals): AsyncIterable<string> {
  let text = `${JSON.stringify(header)}\n`;
  for (const [table, columns] of Object.entries(header.columns)) {
    text += `${JSON.stringify(table)}\n`;
    for await (const row of database.rowsOf(sql`select * from ${sql.id(table)}`.compile(database))) {
      text += `${JSON.stringify(columns.map((column) => encodeValue(row[column])))}\n`;
      totals.rows++;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = "";
    }
  }
  yield text;
}
