import type { CompiledQuery, QueryResult } from "kysely";
import pg from "pg";
import { messageOf, PrecedentError } from "../../../lib/errors.ts";
import { DatabaseUnreachable, type Engine, type Row, type Transaction, type TransactionOptions } from "./engine.ts";

/** For reads, and as many again for transactions. */
const POOL_SIZE = 8;
const STREAMED_BYTES = 4_000_000;
/** SQLSTATEs of a lost connection, and of a server that is stopping, starting, full, or a standby after a failover. */
const OUTAGE = /^(?:08|53|57P0[1-3]|25006|25P03)/;
// The timeout frees the locks of a process that hangs, or whose machine vanishes, in the middle of a write.
const BEGIN_WRITING = "begin isolation level read committed; set local idle_in_transaction_session_timeout = '2min'";

// Counts and sums then come back as numbers, as they do from SQLite.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export class PostgresEngine implements Engine {
  readonly dialect = "postgres";
  readonly #readers: pg.Pool;
  readonly #writers: pg.Pool;

  static async open(url: string): Promise<PostgresEngine> {
    const engine = new PostgresEngine(url);
    try {
      const { server_encoding: encoding } = (await engine.#readers.query("show server_encoding")).rows[0];
      if (encoding !== "UTF8") throw new Error(`the database's encoding is ${encoding}, and must be UTF8`);
      return engine;
    } catch (error) {
      await engine.close();
      const cause = error instanceof AggregateError ? error.errors[0] : error;
      throw new PrecedentError("database_unreachable", `PostgreSQL cannot be used: ${messageOf(cause)}.`, {
        guidance: "Check PRECEDENT_DATABASE_URL, and that the database exists.",
      });
    }
  }

  private constructor(url: string) {
    this.#readers = poolOf(url);
    this.#writers = poolOf(url);
  }

  read(query: CompiledQuery): Promise<QueryResult<Row>> {
    return run(this.#readers, query);
  }

  async begin({ snapshot, expendable }: TransactionOptions): Promise<Transaction> {
    const client = await this.#writers.connect().catch(rethrow);
    const control = async (sql: string): Promise<pg.QueryResult> => {
      try {
        return await client.query(sql);
      } catch (error) {
        client.release(true);
        return rethrow(error);
      }
    };
    const writing = `${BEGIN_WRITING}${expendable ? "; set local synchronous_commit = off" : ""}`;
    await control(snapshot ? "begin isolation level repeatable read read only" : writing);
    return {
      run: (query) => run(client, query),
      stream: (query) => stream(client, query),
      async end(how) {
        const { command } = await control(how);
        client.release();
        if (command.toLowerCase() !== how) throw new Error("A statement failed, so its transaction was rolled back.");
      },
    };
  }

  async scrub(tables: string[]): Promise<void> {
    await this.#writers.query(`vacuum ${tables.map(pg.escapeIdentifier).join(", ")}`);
  }

  async close(): Promise<void> {
    await Promise.all([this.#readers.end(), this.#writers.end()]);
  }
}

function poolOf(connectionString: string): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    application_name: "precedent",
    max: POOL_SIZE,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
  });
  // A lost connection fails the query that next uses it, and the pool replaces it. Unheard, it would end the process.
  const ignore = (): void => {};
  return pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

async function run(client: pg.Pool | pg.PoolClient, { sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
  const { rows, rowCount } = await client.query(sql, [...parameters]).catch(rethrow);
  return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
}

/** Tells a connection that failed from a statement that did. */
function rethrow(error: unknown): never {
  const isOutage = error instanceof pg.DatabaseError ? OUTAGE.test(error.code ?? "") : !(error instanceof TypeError);
  if (!isOutage) throw error;
  throw new DatabaseUnreachable(messageOf(error instanceof AggregateError ? error.errors[0] : error), { cause: error });
}

async function* stream(client: pg.PoolClient, { sql, parameters }: CompiledQuery): AsyncIterable<Row> {
  await client.query(`declare streamed no scroll cursor for ${sql}`, [...parameters]);
  for (let count = 1, widest = 1; ; ) {
    const { rows } = await client.query<Row>(`fetch ${count} from streamed`);
    if (rows.length === 0) break;
    yield* rows;
    widest = Math.max(widest, ...rows.map(widthOf));
    count = Math.min(count * 2, 100, Math.ceil(STREAMED_BYTES / widest));
  }
  await client.query("close streamed");
}

function widthOf(row: Row): number {
  return Object.values(row).reduce<number>((sum, value) => sum + ((value as string | null)?.length ?? 8), 0);
}
