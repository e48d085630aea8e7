import type { CompiledQuery, QueryResult } from "kysely";
import { isUnwritable } from "../../../lib/sqlite.ts";

export type DialectName = "sqlite" | "postgres";
export type Row = Record<string, unknown>;

/** The database is down, restarting or full. A commit that fails so may have happened all the same. */
export class DatabaseUnreachable extends Error {}

export function isOutage(error: unknown): boolean {
  return error instanceof DatabaseUnreachable || isUnwritable(error);
}

export interface TransactionOptions {
  /** Only reads, all of them from one moment, and holds no writer up. */
  snapshot?: boolean;
  /** Does not wait for the disk, so a power cut may lose it. For counters and the like. */
  expendable?: boolean;
}

export interface Transaction {
  run(query: CompiledQuery): Promise<QueryResult<Row>>;
  /** The rows of a query of any size, a few in memory at a time. */
  stream(query: CompiledQuery): AsyncIterable<Row>;
  end(how: "commit" | "rollback"): Promise<void>;
}

/**
 * What differs between the databases below the SQL. Reads have connections of their own, so a read never waits for a
 * writer, and a writer that waits for a read cannot deadlock.
 */
export interface Engine {
  dialect: DialectName;
  read(query: CompiledQuery): Promise<QueryResult<Row>>;
  begin(options: TransactionOptions): Promise<Transaction>;
  /** Clears deleted rows of these tables out of the database's files, as far as it can. */
  scrub(tables: string[]): Promise<void>;
  close(): Promise<void>;
}
