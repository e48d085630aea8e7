import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { hasCode } from "../../lib/errors.ts";
import { Database } from "../../lib/sqlite.ts";

/** An index in memory, for where none can be written. It starts as a copy of the one in `file`, if that can be read. */
export function detachedIndex(file: string, schema: string): Database {
  const index = new Database(":memory:");
  index.exec(schema);
  const tables = index.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
  // With no write-ahead log nobody has the file open, and SQLite would have to create one in order to lock it.
  const mode = existsSync(`${file}-wal`) ? "mode=ro" : "immutable=1";
  try {
    index.run("ATTACH ? AS stored", `${pathToFileURL(file)}?${mode}`);
    index.read(() => {
      for (const { name } of tables) index.exec(`INSERT INTO main.${name} SELECT * FROM stored.${name}`);
    });
    index.exec("DETACH stored");
  } catch (error) {
    // It stays empty, and is filled from the record's files.
    if (!hasCode(error, "ERR_SQLITE_ERROR")) throw error;
  }
  return index;
}
