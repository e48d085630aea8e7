import { AsyncLocalStorage } from "node:async_hooks";
import {
  type Compilable,
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from "kysely";
import { Refusal } from "../../../lib/errors.ts";
import type { Schema } from "../schema.ts";
import {
  type DialectName,
  type Engine,
  isOutage,
  type Row,
  type Transaction,
  type TransactionOptions,
} from "./engine.ts";

interface Hooks {
  /** Its writes are part of the transaction. */
  beforeCommit?(): Promise<void>;
  afterCommit?(): void;
  /** Runs while the transaction's locks are still held. */
  onRollback?(): void;
}

interface Ambient {
  /** Gone once it has ended, since a timer that was set inside it keeps its context. */
  transaction: Transaction | undefined;
  hooks: Hooks[];
  toScrub: Set<keyof Schema>;
}

/**
 * The hub's database, SQLite or PostgreSQL. Every query made inside `atomically`, however deep in the calls, is part
 * of that transaction, so no transaction object is passed around.
 */
export class TeamDatabase extends Kysely<Schema> {
  readonly dialect: DialectName;
  /** Kysely's template for raw SQL. Taking it from here keeps Kysely out of the modules that tools import. */
  readonly sql = sql;
  /** A transaction met an outage, and no health check has seen the end of it. */
  hasFailedToWrite = false;
  readonly #engine: Engine;
  readonly #ambient: AsyncLocalStorage<Ambient>;
  readonly #route: Route;
  readonly #prepared = new Map<string, { query: CompiledQuery; places: number[] }>();
  #openTransactions = 0;

  constructor(engine: Engine) {
    const ambient = new AsyncLocalStorage<Ambient>();
    const current = (): Transaction | undefined => ambient.getStore()?.transaction;
    super({ dialect: dialectOf(engine, current) });
    this.#route = new Route(engine, current);
    this.dialect = engine.dialect;
    this.#engine = engine;
    this.#ambient = ambient;
  }

  get isInTransaction(): boolean {
    return this.#ambient.getStore()?.transaction !== undefined;
  }

  /** Runs `work` as one transaction, all or nothing. Inside another it joins that one. */
  async atomically<Result>(work: () => Promise<Result>, options: TransactionOptions = {}): Promise<Result> {
    if (this.isInTransaction) return work();
    const toScrub = new Set<keyof Schema>();
    const result = await this.#transact(work, options, toScrub).catch((error: unknown) => {
      this.hasFailedToWrite ||= isOutage(error);
      throw error;
    });
    if (toScrub.size > 0) await this.#engine.scrub([...toScrub]);
    return result;
  }

  async #transact<Result>(work: () => Promise<Result>, options: TransactionOptions, toScrub: Ambient["toScrub"]) {
    const transaction = await this.#engine.begin(options);
    const ambient: Ambient = { transaction, hooks: [], toScrub };
    let isEnding = false;
    this.#openTransactions++;
    try {
      const result = await this.#ambient.run(ambient, async () => {
        const outcome = await work();
        for (const hooks of ambient.hooks) await hooks.beforeCommit?.();
        return outcome;
      });
      [isEnding, ambient.transaction] = [true, undefined];
      await transaction.end("commit");
      for (const hooks of ambient.hooks) hooks.afterCommit?.();
      return result;
    } catch (error) {
      ambient.transaction = undefined;
      for (const hooks of ambient.hooks) hooks.onRollback?.();
      // A rollback fails only on a lost connection, which rolls back too.
      if (!isEnding) await transaction.end("rollback").catch(() => {});
      throw error;
    } finally {
      // Before Node 24, every promise in the process costs more while it is on.
      if (--this.#openTransactions === 0) this.#ambient.disable();
    }
  }

  /**
   * For the few queries that every request makes, which cost more to build than to run. `build` is called once for
   * each `name`, with stand-ins for the values.
   */
  async prepared<Values extends string[], Found>(
    name: string,
    values: [...Values],
    build: (...values: Values) => Compilable<Found>,
  ): Promise<Found[]> {
    let known = this.#prepared.get(name);
    if (!known) {
      const standIns = values.map((_, index) => `\0${index}`) as Values;
      const query = build(...standIns).compile();
      known = { query, places: query.parameters.map((value) => standIns.indexOf(value as string)) };
      this.#prepared.set(name, known);
    }
    const { query, places } = known;
    const parameters = places.map((place, index) => values[place] ?? query.parameters[index]);
    return (await this.#route.executeQuery<Found>({ ...query, parameters })).rows;
  }

  /** Attaches hooks to the transaction under way. */
  whenDone(hooks: Hooks): void {
    this.#current().hooks.push(hooks);
  }

  /**
   * Makes other transactions that ask for this name wait until this one ends. Take it before a read that a write
   * depends on: PostgreSQL runs transactions side by side, whereas SQLite has one writer anyway.
   */
  async lock(name: string): Promise<void> {
    this.#current();
    if (this.dialect === "postgres")
      await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(this);
  }

  /** The rows of a query of any size, inside a transaction. Read one stream to its end before starting another. */
  rowsOf(query: CompiledQuery): AsyncIterable<Row> {
    return this.#current().transaction.stream(query);
  }

  /** Inside a transaction, it is done once that has been committed. */
  async scrub(tables: (keyof Schema)[]): Promise<void> {
    if (!this.isInTransaction) return this.#engine.scrub(tables);
    for (const table of tables) this.#current().toScrub.add(table);
  }

  /** Kysely's `destroy` skips a driver that has run no query. */
  close(): Promise<void> {
    return this.#engine.close();
  }

  #current(): Ambient & { transaction: Transaction } {
    const ambient = this.#ambient.getStore();
    if (!ambient?.transaction) throw new Error("This must run inside `atomically`.");
    return { ...ambient, transaction: ambient.transaction };
  }
}

/** Sends each query to the transaction under way or, outside any, to a reader or a transaction of its own. */
class Route implements DatabaseConnection {
  readonly #engine: Engine;
  readonly #ambient: () => Transaction | undefined;
  /** Begun through Kysely's own `transaction()`, as libraries do. */
  #own: Transaction | undefined;

  constructor(engine: Engine, ambient: () => Transaction | undefined) {
    this.#engine = engine;
    this.#ambient = ambient;
  }

  async begin(): Promise<void> {
    if (!this.#ambient()) this.#own = await this.#engine.begin({});
  }

  async end(how: "commit" | "rollback"): Promise<void> {
    const own = this.#own;
    this.#own = undefined;
    await own?.end(how);
  }

  executeQuery<Result>(query: CompiledQuery): Promise<QueryResult<Result>> {
    // PostgreSQL cannot hold one, and SQLite's driver would cut the text short at it.
    if (query.parameters.some((value) => typeof value === "string" && value.includes("\0")))
      throw new Refusal("invalid_text", "A text holds a NUL character.");
    const transaction = this.#own ?? this.#ambient();
    const isRead = query.query.kind === "SelectQueryNode" || /^\s*select\b/i.test(query.sql);
    const result = transaction?.run(query) ?? (isRead ? this.#engine.read(query) : this.#runAlone(query));
    return result as Promise<QueryResult<Result>>;
  }

  streamQuery(): never {
    throw new Error("Stream rows with `rowsOf`.");
  }

  async #runAlone(query: CompiledQuery): Promise<QueryResult<Row>> {
    const transaction = await this.#engine.begin({});
    const result = await transaction.run(query).catch(async (error: unknown) => {
      await transaction.end("rollback");
      throw error;
    });
    await transaction.end("commit");
    return result;
  }
}

function dialectOf(engine: Engine, ambient: () => Transaction | undefined): Dialect {
  const nothing = async (): Promise<void> => {};
  const driver: Driver = {
    init: nothing,
    destroy: nothing,
    acquireConnection: async () => new Route(engine, ambient),
    releaseConnection: nothing,
    beginTransaction: (route: Route) => route.begin(),
    commitTransaction: (route: Route) => route.end("commit"),
    rollbackTransaction: (route: Route) => route.end("rollback"),
  };
  const [Adapter, Compiler, Introspector] =
    engine.dialect === "sqlite"
      ? [SqliteAdapter, SqliteQueryCompiler, SqliteIntrospector]
      : [PostgresAdapter, PostgresQueryCompiler, PostgresIntrospector];
  return {
    createDriver: () => driver,
    createAdapter: () => new Adapter(),
    createQueryCompiler: () => new Compiler(),
    createIntrospector: (database) => new Introspector(database),
  };
}
