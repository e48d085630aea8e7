import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import type { Budget } from "../../hub/board/allowance.ts";
import { Refusal } from "../../lib/errors.ts";
import { withoutGitPlaces } from "../../lib/git.ts";
import { oneLine } from "../../lib/text.ts";
import { FILE_READERS } from "../hosts/driver/allow.ts";
import type { Confinement, Conversation, HostDriver } from "../hosts/driver/driver.ts";
import { NO_SPEND, plus, type Spend } from "../hosts/driver/spend.ts";
import type { HostId } from "../hosts/hosts.ts";
import { isWithin } from "../hosts/inside.ts";
import { budgetText, isSpent } from "../supervisor/budget.ts";
import { confinementOf, realPathOf, sandboxEnvironment } from "../supervisor/confinement.ts";
import { executableOf, loadDriver } from "../supervisor/find-host.ts";
import { ProcessTree } from "../supervisor/process-tree.ts";
import { eventIn, runProgram } from "../supervisor/run-program.ts";

const RULES = FILE_READERS.map((tool) => ({ tool }));
const TURN_MINUTES = 20;

export interface AgentOptions {
  host: HostId;
  model: string | undefined;
  hostArgs: string[];
  /** For all of its conversations together. */
  budget: Budget;
  home: Home;
  /** The one folder of the user's that it can read. */
  repo: string;
  signal: AbortSignal;
}

export interface Turn {
  /** The model's last words in this turn, if it had any. */
  message: string;
  /** Why no further turn should be started. */
  stopped?: string;
}

export type Ask = (prompt: string) => Promise<Turn>;

/** The user's own agent, with no tool but those that read the repository. */
export class ReadingAgent {
  readonly #options: AgentOptions;
  readonly #driver: HostDriver;
  readonly #executable: string;
  readonly #env = sandboxEnvironment(withoutGitPlaces(process.env));
  readonly #confinement: Confinement;
  /** Of the conversations that are over. */
  spend: Spend = NO_SPEND;

  static async find(options: AgentOptions): Promise<ReadingAgent> {
    if (process.platform === "win32") {
      throw new Refusal("unsupported", "Running an agent from here needs Linux or macOS.", {
        guidance: "Use the skill precedent-annotate inside the agent, or run this in WSL.",
      });
    }
    if (isWithin(realPathOf(homedir()), realPathOf(options.repo)))
      throw new Refusal("unsupported", `The model could read all of ${options.repo}, and with it your home folder.`);
    return new ReadingAgent(options, await loadDriver(options.host), executableOf(options.host, "--with"));
  }

  private constructor(options: AgentOptions, driver: HostDriver, executable: string) {
    const { home, repo } = options;
    this.#options = options;
    this.#driver = driver;
    this.#executable = executable;
    this.#confinement = confinementOf(
      { home, cwd: repo, flags: {}, executable, worktrees: undefined },
      repo,
      this.#env,
    );
    driver.check(RULES, this.#confinement, executable);
  }

  /** Holds a new conversation for as long as `work` runs. */
  async converse<Result>(work: (ask: Ask) => Promise<Result>): Promise<Result> {
    const { model, hostArgs, budget, home } = this.#options;
    const folder = mkdtempSync(join(tmpdir(), "precedent-annotate-"));
    const conversation = this.#driver.converse({
      ...{ endpoints: [], token: "", rules: RULES, model, args: hostArgs, folder, tokenPaths: [home.path] },
      maxCostUsd: budget.dollars - this.spend.cost_usd,
    });
    try {
      return await work((prompt) => this.#turn(conversation, prompt));
    } finally {
      this.spend = plus(this.spend, conversation.heard.spend);
      rmSync(folder, { recursive: true, force: true });
    }
  }

  async #turn(conversation: Conversation, input: string): Promise<Turn> {
    const { host, budget, repo, signal } = this.#options;
    const { heard } = conversation;
    const overBudget = `The budget of ${budgetText(budget)} is spent.`;
    const stop = new AbortController();
    const checkBudget = (): void => {
      conversation.refresh?.();
      if (isSpent(budget, plus(this.spend, heard.spend))) stop.abort(overBudget);
    };
    const onLine = (line: string): void => {
      conversation.hear(eventIn(line));
      if (!heard.ending) checkBudget();
    };
    const interrupt = (): void => stop.abort("It was interrupted.");
    const timer = setTimeout(
      () => stop.abort(`${host} gave no answer in ${TURN_MINUTES} minutes.`),
      TURN_MINUTES * 60_000,
    );
    signal.addEventListener("abort", interrupt);
    try {
      Object.assign(heard, { ending: undefined, message: undefined });
      if (signal.aborted) interrupt();
      checkBudget();
      const { args, env } = conversation.nextTurn(this.#confinement);
      const program = { command: this.#executable, args, cwd: repo, env: { ...this.#env, ...env }, input, onLine };
      const { tail } = await runProgram(new ProcessTree(), program, stop.signal);
      conversation.refresh?.();
      const { ending, message = "" } = heard;
      if (stop.signal.aborted) return { message, stopped: stop.signal.reason };
      if (ending?.kind === "finished") return { message };
      if (ending?.kind === "over_budget") return { message, stopped: overBudget };
      const reason = ending?.kind === "failed" ? ending.reason : tail.slice(-500) || "It ended without a word.";
      return { message, stopped: `${host} failed: ${oneLine(reason, 500)}` };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", interrupt);
    }
  }
}
