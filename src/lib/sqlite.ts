import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { hasCode, messageOf } from "./errors.ts";

export type SqlValue = string | number | Uint8Array | null;

const BUSY_TIMEOUT_MS = 30_000;
// Lists of values make a new statement for each length.
const MAX_STATEMENTS = 1000;

/** The one place that knows the SQLite driver. Statements are prepared once and kept by their text. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(path: string, busyTimeoutMs = BUSY_TIMEOUT_MS) {
    this.#connection = new DatabaseSync(path, { timeout: busyTimeoutMs });
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  run(sql: string, ...values: SqlValue[]): void {
    this.#prepared(sql).run(...values);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** For a statement that may or may not give rows. */
  execute<Row>(sql: string, values: SqlValue[]): { rows: Row[]; changes: number } {
    const statement = this.#prepared(sql);
    if (statement.columns().length === 0) return { rows: [], changes: Number(statement.run(...values).changes) };
    const rows = statement.all(...values) as Row[];
    return { rows, changes: rows.length };
  }

  iterate<Row>(sql: string, values: SqlValue[]): Iterable<Row> {
    return this.#prepared(sql).iterate(...values) as Iterable<Row>;
  }

  get isInTransaction(): boolean {
    return this.#connection.isTransaction;
  }

  /** Runs `work` as one write, all or nothing. Inside another transaction it joins that one. */
  write<Result>(work: () => Result): Result {
    return this.#transaction("BEGIN IMMEDIATE", work);
  }

  /** Runs `work` on one snapshot, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#transaction("BEGIN", work);
  }

  close(): void {
    this.#connection.close();
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.run(begin);
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  #prepared(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= MAX_STATEMENTS) this.#statements.clear();
      statement = this.#connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** The driver leaves out the result code where a statement fails between rows, so SQLite's fixed messages are read. */
function says(error: unknown, message: RegExp): boolean {
  return hasCode(error, "ERR_SQLITE_ERROR") && message.test(messageOf(error));
}

export function isBusy(error: unknown): boolean {
  return says(error, /database is locked/);
}

/** Whether a database or another file could not be written, for lack of space or of permission. */
export function isUnwritable(error: unknown): boolean {
  return (
    hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES", "EPERM") ||
    says(error, /readonly database|unable to open database|disk is full|disk I\/O error/)
  );
}

export function isCorrupt(error: unknown): boolean {
  return says(error, /disk image is malformed|malformed database schema|file is not a database/);
}
