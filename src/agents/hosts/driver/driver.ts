import type { Rule } from "./allow.ts";
import type { Spend } from "./spend.ts";

/** How the supervisor runs a host with nobody at the terminal: its arguments and sandbox, and what its events mean. */
export interface HostDriver {
  /** Fails for rules or a confinement that this host cannot hold a model to here, before any task pays for it. */
  check(rules: Rule[], confinement: Confinement | undefined, executable: string): void;
  /** Starts nothing: the supervisor runs each turn's process. */
  converse(options: RunOptions): Conversation;
}

/**
 * What a host's sandbox holds the model to, besides keeping it off the network. Paths are real and exist, and of two that
 * cover a file the narrower holds.
 */
export interface Confinement {
  /** The working folder. */
  open: string;
  hidden: string[];
  /** Each lies in a hidden folder. */
  readable: string[];
  readOnly: string[];
  /** What the operator opened with `--allow-read`. */
  granted: string[];
  /** The names of the environment variables that a command sees, and of the others. Any with the prefix is seen. */
  variables: { shown: string[]; hidden: string[]; shownPrefix: string };
}

/** One of the hub's MCP endpoints, and the tools of it that the model may use. */
export interface Endpoint {
  name: string;
  url: string;
  tools: string[];
  /** Every other tool that a hub may list there. */
  withheld: string[];
}

export interface RunOptions {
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
  /** The command of the one hook to run: before each tool, and outside the sandbox. */
  guard?: string[];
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
  nextTurn(confinement: Confinement | undefined): { args: string[]; env: NodeJS.ProcessEnv };
  hear(event: unknown): void;
  /** Brings `heard` up to date, where events do not. */
  refresh?(): void;
}
