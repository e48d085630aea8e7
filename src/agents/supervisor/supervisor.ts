import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { HubClient, HubOffline } from "../../core/projects/hub-client.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { hasCode, messageOf } from "../../lib/errors.ts";
import { plural } from "../../lib/text.ts";
import { budgetText, isSpent } from "./budget.ts";
import type { FeedEvent } from "./change-feed.ts";
import { durationText } from "./duration.ts";
import { CLAIM_SECONDS, type Log, recoverRuns } from "./finalize.ts";
import { HubTools } from "./hub.ts";
import type { Plan } from "./plan.ts";
import { PullRequestWatch } from "./pull-request-watch.ts";
import type { Report } from "./report.ts";
import { Run } from "./run.ts";

const POLL_MS = 20_000;
/** However busy the board, the queue is read no more often than this, which keeps within the hub's limits. */
const LOOK_GAP_MS = 100;
const FIRST_BACKOFF_MS = 5000;
const LONGEST_BACKOFF_MS = 900_000;
const MAX_QUEUE = 200;
/** None of these can put a task in a queue. */
const IDLE_EVENTS = ["task.claimed", "run.started", "run.finished", "usage.reported", "supervisor.changed"];
/** Another supervisor, or a person, was quicker. */
const OUTRUN = ["task_claimed", "not_ready", "not_found"];

/** Takes an agent's tasks as they come, and runs up to `--concurrency` of them at a time. */
export class Supervisor {
  readonly #plan: Plan;
  readonly #log: Log;
  readonly #id = randomUUID();
  readonly #runs = new Map<Run, Promise<void>>();
  /** With `--once`, the tasks that have had their turn. */
  readonly #taken = new Set<string>();
  readonly #stopping = new AbortController();
  readonly #watch: PullRequestWatch | undefined;
  #isDue = true;
  #rouse = (): void => {};
  #paused: string | undefined;
  #trouble: string | undefined;
  #failuresInARow = 0;
  #resumeAt = 0;
  #pollAt = 0;
  #hasFailedRun = false;

  constructor(plan: Plan, log: Log) {
    this.#plan = plan;
    this.#log = log;
    const { forge, hub, home, project } = plan;
    const operator = new HubTools(new HubClient(home, hub.login.origin), project.id);
    this.#watch = forge && new PullRequestWatch(forge, hub, operator, log);
  }

  /** Until `stop`, or with `--once` until nothing is left. Says whether every run completed or was cancelled. */
  async supervise(): Promise<boolean> {
    const { hub, flags, home } = this.#plan;
    const { signal } = this.#stopping;
    const feed = hub.follow((event) => this.#hear(event), signal);
    try {
      while (!signal.aborted) {
        this.#isDue = false;
        const gap = sleep(LOOK_GAP_MS);
        try {
          if (Date.now() >= this.#pollAt) {
            this.#pollAt = Date.now() + POLL_MS;
            await recoverRuns(home, this.#log);
            await this.#beat();
            const round = this.#watch?.poll();
            if (flags.once) await round;
          }
          await this.#takeTasks();
          this.#noteTrouble(undefined);
        } catch (error) {
          if (!(error instanceof HubOffline) || flags.once) throw error;
          this.#noteTrouble(messageOf(error));
          this.#resumeAt = Math.max(this.#resumeAt, Date.now() + Number(error.fields.retry_after ?? 0) * 1000);
        }
        if (flags.once && this.#runs.size === 0 && !this.#isDue) break;
        await this.#rest(this.#resumeAt > Date.now() ? Math.min(this.#pollAt, this.#resumeAt) : this.#pollAt);
        await gap;
      }
    } finally {
      this.stop();
      await Promise.all([feed, ...this.#runs.values()]);
      await this.#beat(true).catch(() => {});
    }
    return !this.#hasFailedRun;
  }

  stop(): void {
    this.#stopping.abort();
    for (const run of this.#runs.keys()) run.stop("cancelled", "Its supervisor was stopped.");
    this.#wake();
  }

  async #takeTasks(): Promise<void> {
    const { hub, repositories, flags, dayBudget } = this.#plan;
    const hasRoom = (): boolean =>
      this.#runs.size < flags.concurrency && Date.now() >= this.#resumeAt && !this.#stopping.signal.aborted;
    // A task that was taken away and given back may be in the queue while its last run is still saving its work.
    const isFree = (key: string): boolean =>
      !this.#taken.has(key) && ![...this.#runs.keys()].some((run) => run.key === key);
    if (!hasRoom()) return;
    const limit = flags.once ? MAX_QUEUE : flags.concurrency + 16;
    const { tasks, spent_today: spent } = await hub.call("get_agent_queue", { repositories, limit });
    const budget = `The day's budget of ${budgetText(dayBudget)}`;
    if (isSpent(dayBudget, spent)) return this.#pause(`${budget} is spent. A new day starts at midnight UTC.`);
    try {
      for (const { key, pull_request: known } of tasks) {
        if (!isFree(key) || !hasRoom()) continue;
        if (!this.#watch || (await this.#watch.allowsRun(key, known))) await this.#start(key);
      }
    } catch (error) {
      if (!hasCode(error, "no_budget")) throw error;
      return this.#pause(`${budget} is held by this agent's runs under way.`);
    }
    await this.#pause(undefined);
  }

  async #start(key: string): Promise<void> {
    const { hub, flags, worktrees, runBudget, dayBudget } = this.#plan;
    const request = {
      task_id: key,
      ttl_seconds: CLAIM_SECONDS,
      host: flags.host,
      model: flags.model,
      board_only: !worktrees,
      budget: { run: runBudget, day: dayBudget },
    };
    const started = await hub
      .call("start_run", request)
      .catch((error: unknown) => (hasCode(error, ...OUTRUN) ? undefined : Promise.reject(error)));
    if (!started) return;
    if (flags.once) this.#taken.add(key);
    this.#log(`${key} started: ${quoteLine(started.task.title, 200)}`);
    const run = new Run(this.#plan, started);
    if (this.#stopping.signal.aborted) run.stop("cancelled", "Its supervisor was stopped.");
    const ended = run.carryOut(this.#log).catch((error: unknown) => {
      this.#log(`${key} could not be finalized, which will be tried again: ${messageOf(error)}`);
      return "failed" as const;
    });
    this.#runs.set(
      run,
      ended.then(async (outcome) => {
        await this.#learnFrom(outcome);
        this.#runs.delete(run);
        this.#wake();
      }),
    );
  }

  /** A host that is signed out fails every task alike, and would have the whole board set aside within seconds. */
  async #learnFrom(outcome: Report["outcome"]): Promise<void> {
    if (outcome === "cancelled") return;
    this.#hasFailedRun ||= outcome !== "completed";
    this.#failuresInARow = outcome === "failed" ? this.#failuresInARow + 1 : 0;
    if (this.#failuresInARow === 0 || this.#plan.flags.once) return;
    const wait = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 3 ** (this.#failuresInARow - 1));
    this.#resumeAt = Date.now() + wait;
    const reason = `It waits ${durationText(wait)} after ${plural(this.#failuresInARow, "failed run")}.`;
    await this.#pause(reason).catch(() => {});
  }

  async #pause(reason: string | undefined): Promise<void> {
    if (reason === this.#paused) return;
    this.#paused = reason;
    this.#log(reason ? `Paused. ${reason}` : "Taking tasks again.");
    await this.#beat();
  }

  async #beat(stopping = false): Promise<void> {
    const { hub, repositories } = this.#plan;
    const state = { machine: hostname(), repositories, paused: this.#paused, stopping };
    await hub.call("report_heartbeat", { supervisor_id: this.#id, ...state });
  }

  #noteTrouble(trouble: string | undefined): void {
    if (trouble !== this.#trouble) this.#log(trouble ? `${trouble} Still trying.` : "The hub answers again.");
    this.#trouble = trouble;
  }

  #hear({ type, project_id: project, task }: FeedEvent): void {
    if ((project && project !== this.#plan.project.id) || IDLE_EVENTS.includes(type)) return;
    // After a time without the hub, a report may be waiting and our heartbeat has lapsed.
    if (type === "ready" || type === "refused") this.#pollAt = 0;
    if (type === "task.released" || type === "refused")
      for (const run of this.#runs.keys()) if (type === "refused" || run.key === task) run.checkClaim();
    this.#wake();
  }

  #wake(): void {
    this.#isDue = true;
    this.#rouse();
  }

  async #rest(until: number): Promise<void> {
    if (this.#isDue) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#rouse = resolve;
      timer = setTimeout(resolve, until - Date.now());
    });
    clearTimeout(timer);
  }
}
