import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { Home } from "../../../core/projects/home.ts";
import { connect, migrate } from "../database/open.ts";
import type { TeamDatabase } from "../database/team-database.ts";

/** Every table's stored columns, as the database itself lists them, so that no feature has to register its own. */
export async function columnsByTable(database: TeamDatabase): Promise<Record<string, string[]>> {
  const query =
    database.dialect === "sqlite"
      ? sql`select t.name as "table", c.name as "column" from sqlite_schema t, pragma_table_info(t.name) c
          where t.type = 'table' and t.name not like 'sqlite\\_%' escape '\\' order by t.name, c.cid`
      : sql`select table_name as "table", column_name as "column"
          from information_schema.columns join information_schema.tables using (table_catalog, table_schema, table_name)
          where table_schema = current_schema() and table_type = 'BASE TABLE' and is_generated = 'NEVER'
          order by table_name, ordinal_position`;
  const columns: Record<string, string[]> = {};
  for (const { table, column } of (await query.execute(database)).rows as { table: string; column: string }[])
    columns[table] = [...(columns[table] ?? []), column];
  return columns;
}

/**
 * Runs `load`, inside a transaction, with triggers off and references checked only at the end. Rows can then come in
 * any order, and no rule about who may change what mistakes the load for a change.
 */
export async function unconstrained(database: TeamDatabase, load: () => Promise<void>): Promise<void> {
  const { rows } = await (database.dialect === "sqlite" ? SQLITE_STEPS : POSTGRES_STEPS).execute(database);
  for (const { before } of rows) if (before) await sql.raw(before).execute(database);
  await load();
  for (const { after } of rows) if (after) await sql.raw(after).execute(database);
}

/** Drops the tables that the migrations make, with their triggers. Any others in the database are not the hub's. */
export async function dropTables(database: TeamDatabase): Promise<void> {
  const tables = await hubTables();
  if (database.dialect === "sqlite") {
    await sql`pragma defer_foreign_keys = on`.execute(database);
    // Newest first, so that each goes before those that it refers to.
    for (const table of tables.toReversed()) await sql`drop table if exists ${sql.id(table)}`.execute(database);
    return;
  }
  const { rows } = await sql<{ name: string }>`
    select distinct tgfoid::regprocedure::text as name from pg_trigger join pg_class on pg_class.oid = tgrelid
    where not tgisinternal and relnamespace = quote_ident(current_schema())::regnamespace and relname = any(${tables})`.execute(
    database,
  );
  await sql`drop table if exists ${sql.join(tables.map((table) => sql.id(table)))} cascade`.execute(database);
  for (const { name } of rows) await sql`drop function ${sql.raw(name)}`.execute(database);
}

/** In the order in which they are made, found by making them in a database that is thrown away. */
async function hubTables(): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), "precedent-tables-"));
  const scratch = await connect(new Home(folder), undefined);
  try {
    await migrate(scratch);
    const listed = sql<{ name: string }>`select name from sqlite_schema
      where type = 'table' and name not like 'sqlite\\_%' escape '\\' order by rowid`;
    return (await listed.execute(scratch)).rows.map(({ name }) => name);
  } finally {
    await scratch.close();
    await rm(folder, { recursive: true, force: true });
  }
}

interface Step {
  before: string | null;
  after: string | null;
}

const SQLITE_STEPS = sql<Step>`
  select 'pragma defer_foreign_keys = on' as "before", null as "after"
  union all select printf('drop trigger "%w"', name), sql from sqlite_schema where type = 'trigger'`;

// The last part moves each sequence past the ids that were loaded.
const POSTGRES_STEPS = sql<Step>`
  select format('alter table %s drop constraint %I', conrelid::regclass, conname) as "before",
    format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as "after"
  from pg_constraint where contype = 'f' and connamespace = quote_ident(current_schema())::regnamespace
  union all
  select format('alter table %I disable trigger user', tablename), format('alter table %I enable trigger user', tablename)
  from pg_tables where schemaname = current_schema()
  union all
  select null, format('select setval(%L, max(%I)) from %I', sequence, column_name, table_name)
  from information_schema.columns,
    pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) as sequence
  where table_schema = current_schema() and sequence is not null`;
