import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CompiledQuery, QueryResult } from "kysely";
import { PrecedentError } from "../../../lib/errors.ts";
import { Database, isBusy, type SqlValue } from "../../../lib/sqlite.ts";
import { Turns } from "../../../lib/turns.ts";
import type { Engine, Row, Transaction, TransactionOptions } from "./engine.ts";
import { giveWay } from "./time-slices.ts";

const WAIT_LIMIT_MS = 60_000;

/** One connection writes, a transaction at a time. Another reads what is committed. */
export class SqliteEngine implements Engine {
  readonly dialect = "sqlite";
  readonly #file: string;
  readonly #writer: Database;
  readonly #reader: Database;
  readonly #turns = new Turns();

  static async open(file: string): Promise<SqliteEngine> {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    closeSync(openSync(file, "a", 0o600));
    // SQLite's own waiting would stop the whole process, reads included.
    const writer = new Database(file, 0);
    await whenFree(() => writer.exec("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"));
    return new SqliteEngine(file, writer);
  }

  private constructor(file: string, writer: Database) {
    this.#file = file;
    this.#writer = writer;
    this.#reader = new Database(file);
  }

  async read(query: CompiledQuery): Promise<QueryResult<Row>> {
    const rows = this.#reader.all<Row>(query.sql, ...valuesOf(query));
    await giveWay();
    return { rows };
  }

  async begin({ snapshot, expendable }: TransactionOptions): Promise<Transaction> {
    if (snapshot) {
      const connection = new Database(this.#file);
      connection.exec("PRAGMA query_only = ON; BEGIN");
      return transactionOn(connection, () => connection.close());
    }
    const endTurn = await this.#turns.take();
    try {
      await whenFree(() =>
        this.#writer.exec(`PRAGMA synchronous = ${expendable ? "NORMAL" : "FULL"}; BEGIN IMMEDIATE`),
      );
      return transactionOn(this.#writer, endTurn);
    } catch (error) {
      endTurn();
      throw error;
    }
  }

  scrub(): Promise<void> {
    return this.#turns.run(async () => {
      // It cannot finish while another process is in the middle of a read.
      for (let attempt = 0; attempt < 100; attempt++) {
        if (!this.#writer.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy) return;
        await sleep(20);
      }
    });
  }

  close(): Promise<void> {
    return this.#turns.run(async () => {
      this.#reader.close();
      this.#writer.close();
    });
  }
}

function transactionOn(connection: Database, release: () => void): Transaction {
  return {
    async run(query) {
      const { rows, changes } = connection.execute<Row>(query.sql, valuesOf(query));
      // Not before the statement, by when its transaction might have ended.
      await giveWay();
      return { rows, numAffectedRows: BigInt(changes) };
    },
    async *stream(query) {
      yield* connection.iterate<Row>(query.sql, valuesOf(query));
    },
    async end(how) {
      try {
        if (how === "commit") connection.exec("COMMIT");
      } finally {
        if (connection.isInTransaction) connection.exec("ROLLBACK");
        release();
      }
    },
  };
}

function valuesOf({ parameters }: CompiledQuery): SqlValue[] {
  return parameters.map((value) => {
    if (typeof value === "boolean") return Number(value);
    return value instanceof Date ? value.toISOString() : (value as SqlValue);
  });
}

async function whenFree(attempt: () => void): Promise<void> {
  for (const giveUpAt = Date.now() + WAIT_LIMIT_MS; Date.now() < giveUpAt; await sleep(1 + Math.random() * 4)) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
  }
  throw new PrecedentError("locked", "Another process has held the hub's database for over a minute.");
}
