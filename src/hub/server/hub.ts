import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
import { destination, type Logger, pino } from "pino";
import type { Tool } from "../../core/tools/tool.ts";
import type { Actor } from "../data/access.ts";
import type { Team } from "../data/team.ts";
import type { HubConfig } from "./config.ts";
import { Limits } from "./limits.ts";
import { Metrics } from "./metrics.ts";

const STDERR = 2;

export interface HubEnv {
  Bindings: HttpBindings;
  Variables: {
    /** The caller's address, from behind any trusted proxies. */
    address: string;
    /** Set by `authenticate`. */
    actor: Actor | undefined;
  };
}

export type HubRequest = Context<HubEnv>;

/** Adds a feature's routes. It runs once, when the hub's URL is known and before any request is answered. */
export type Routes = (app: Hono<HubEnv>, hub: Hub) => void | Promise<void>;

/** What a hub serves but does not define, since it comes from the layers above. */
export interface Services {
  /** The whole catalog, by name. */
  tools: Map<string, Tool>;
  /** Further ways in, such as MCP. */
  routes: Routes[];
}

/** One running hub process. */
export class Hub {
  readonly team: Team;
  readonly config: HubConfig;
  /** Those of the catalog that need no member's machine. */
  readonly tools: Map<string, Tool>;
  /** JSON lines on standard error. Give it ids and codes, never a header, a URL or a caller's text. */
  readonly log: Logger;
  readonly limits: Limits;
  readonly metrics: Metrics;
  readonly #stopping = new AbortController();
  readonly #chores = new Set<Promise<void>>();

  constructor(team: Team, config: HubConfig, catalog: Services["tools"]) {
    this.team = team;
    this.config = config;
    this.tools = new Map([...catalog].filter(([, tool]) => !tool.localOnly));
    const formatters = { level: (level: string) => ({ level }) };
    this.log = pino(
      { level: config.logLevel, timestamp: pino.stdTimeFunctions.isoTime, formatters },
      destination({ dest: STDERR, sync: false }),
    );
    this.limits = new Limits(team.database, config);
    this.metrics = new Metrics(team);
    setMaxListeners(0, this.stopping);
  }

  /** Where members reach the hub, without a slash at the end. */
  get url(): string {
    return this.team.url;
  }

  /** Aborted when the process is told to end. Anything long-lived stops on it. */
  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Runs a chore now and after each pause, until the hub stops. Every process runs it, so it must bear company. */
  every(pauseMs: number, name: string, chore: () => Promise<unknown>): void {
    const repeat = async (): Promise<void> => {
      while (!this.stopping.aborted) {
        await chore().catch((err: unknown) => this.log.error({ err, chore: name }, "chore failed"));
        await sleep(pauseMs, undefined, { signal: this.stopping }).catch(() => {});
      }
    };
    this.#chores.add(repeat());
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#chores);
  }
}
