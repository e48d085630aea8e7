import type { Rule } from "../allow.ts";
import type { Spend } from "../budget.ts";
import type { Confinement } from "../confinement.ts";
import type { Program } from "../run-program.ts";

/** One of the hub's MCP endpoints, and the tools of it that the model may use. */
export interface Endpoint {
  name: string;
  url: string;
  tools: string[];
}

export interface Setting {
  endpoints: Endpoint[];
  /** Ends with the run. */
  token: string;
  rules: Rule[];
  model: string | undefined;
  maxCostUsd: number;
  /** Passed on as they are. */
  args: string[];
  /** Private to the run, and deleted with it. */
  folder: string;
  /** Files and folders that hold tokens, which no file tool may read. */
  tokenPaths: string[];
}

/** What a host's events have said so far. */
export interface Heard {
  /** The totals of all turns. */
  spend: Spend;
  /** As the host names it, also when none was asked for. */
  model?: string;
  /** The model's last words. */
  message?: string;
  /** How the latest turn ended. Absent while it runs, and if the host died without a word. */
  ending?: { kind: "finished" | "over_budget" } | { kind: "failed"; reason: string };
  /** Tools that the model wanted and may not use. */
  denied: Set<string>;
}

/** A conversation with a model, in turns. Each turn is a process that takes its prompt on standard input. */
export interface Conversation {
  readonly heard: Heard;
  /** Goes on from the last turn, if there was one. Without a confinement there is no sandbox. `env` is added to the run's. */
  nextTurn(confinement: Confinement | undefined): Pick<Program, "args" | "env">;
  hear(event: unknown): void;
  /** Brings `heard` up to date, where events do not. */
  refresh?(): void;
}

export interface Host {
  /** Fails for rules or a confinement that this host cannot hold a model to here, before any task pays for it. */
  check(rules: Rule[], confinement: Confinement | undefined, executable: string): void;
  converse(setting: Setting): Conversation;
}
