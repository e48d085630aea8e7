import { dirname, join } from "node:path";
import { Credentials } from "../../core/projects/credentials.ts";
import { HubOffline } from "../../core/projects/hub-client.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { Budget } from "../../hub/board/allowance.ts";
import { messageOf } from "../../lib/errors.ts";
import { withoutGitPlaces } from "../../lib/git.ts";
import { oneLine } from "../../lib/text.ts";
import { isInGit } from "../../record/replicas/git-copy/text.ts";
import type { DiffReport } from "../../record/review/check-changes.ts";
import { retrying, unlessStatus } from "../forges/api.ts";
import { withoutForgeLogins } from "../forges/logins.ts";
import { isIn, reviewOf } from "../forges/pull-requests.ts";
import type { Conversation } from "../hosts/driver/driver.ts";
import { NO_SPEND } from "../hosts/driver/spend.ts";
import { briefOf, correctionOf } from "./brief.ts";
import { budgetText, isSpent } from "./budget.ts";
import { checkBranch } from "./check-branch.ts";
import { confinementOf, sandboxEnvironment } from "./confinement.ts";
import { durationText } from "./duration.ts";
import { CLAIM_SECONDS, commitMessage, finalizeRun, type Log, renewClaim } from "./finalize.ts";
import type { ResultOf } from "./hub.ts";
import { Journal } from "./journal.ts";
import { hubLabelIn } from "./own-record.ts";
import type { Plan, Worktrees } from "./plan.ts";
import { ProcessTree, TREE_PREFIX } from "./process-tree.ts";
import { pullRequestText, reviewText } from "./pull-request-text.ts";
import { PATIENCE_MS } from "./pull-request-watch.ts";
import type { Ending, Report } from "./report.ts";
import { branchOf } from "./repository.ts";
import { RunGuard } from "./run-guard.ts";
import { eventIn, runProgram } from "./run-program.ts";
import { authorEnvironment, Worktree } from "./worktree.ts";

const WATCH_MS = 2000;
const RENEW_MS = (CLAIM_SECONDS * 1000) / 4;
const MAX_FILES_NAMED = 1000;

type Started = ResultOf<"start_run">;

/** One claimed task, from its checkout to its report. */
export class Run {
  readonly key: string;
  readonly #allowance: Budget;
  readonly #plan: Plan;
  readonly #started: Started;
  readonly #journal: Journal;
  readonly #tree = new ProcessTree();
  /** Its reason is the run's `Ending`. */
  readonly #stop = new AbortController();
  readonly #conversation: Conversation;
  readonly #guard: RunGuard | undefined;
  #worktree: Worktree | undefined;
  #unguarded: string | undefined;
  #renewedAt = Date.now();

  constructor(plan: Plan, started: Started) {
    const { home, hub, endpoints, project, agent, rules, flags } = plan;
    this.key = started.task.key;
    this.#allowance = started.allowance ?? plan.runBudget;
    this.#plan = plan;
    this.#started = started;
    this.#journal = Journal.begin(home, {
      login: hub.login,
      project: project.id,
      author: { name: agent.name, email: agent.email },
      task: { key: this.key, title: started.task.title },
      run: started.run_id,
      claim: started.claim.id,
      mark: this.#tree.mark,
      processes: {},
      spend: NO_SPEND,
      decisions: [],
      isInGit: isInGit(project.copy),
    });
    this.#guard = plan.worktrees && RunGuard.of(home, this.#journal.folder);
    this.#conversation = plan.driver.converse({
      endpoints,
      token: started.token,
      rules,
      model: flags.model,
      maxCostUsd: this.#allowance.dollars,
      args: flags.host_arg ?? [],
      folder: this.#journal.folder,
      tokenPaths: [new Credentials(home).file, dirname(this.#journal.folder)],
      guard: this.#guard?.command,
    });
  }

  async carryOut(log: Log): Promise<Report["outcome"]> {
    const { home, timeoutMs } = this.#plan;
    const renewal = setInterval(() => this.checkClaim(), RENEW_MS);
    const watch = setInterval(() => this.#watch(), WATCH_MS);
    const timeout = setTimeout(
      () => this.stop("timeout", `It was stopped after ${durationText(timeoutMs)}.`),
      timeoutMs,
    );
    const ending = await this.#work().catch(
      (error: unknown): Ending => this.#stop.signal.reason ?? { outcome: "failed", reason: messageOf(error) },
    );
    clearInterval(watch);
    clearTimeout(timeout);
    const { spend, model, message, denied } = this.#conversation.heard;
    const remarks = [...(ending.remarks ?? [])];
    if (this.#unguarded) remarks.push(`It ran without the guard: ${this.#unguarded}`);
    if (denied.size > 0) remarks.push(`It was refused a use of ${oneLine([...denied].join(", "), 200)}; see --allow.`);
    Object.assign(this.#journal.notes, { spend, model });
    return finalizeRun(home, this.#journal, { ...ending, message, remarks }, log).finally(() => clearInterval(renewal));
  }

  stop(outcome: Ending["outcome"], reason: string): void {
    this.#stop.abort({ outcome, reason } satisfies Ending);
  }

  /** Renews the claim, and stops the run if the task is no longer ours. */
  checkClaim(): void {
    const askedAt = Date.now();
    renewClaim(this.#plan.hub, this.#journal.notes).then(
      () => {
        this.#renewedAt = askedAt;
      },
      (error: unknown) => error instanceof HubOffline || this.stop("cancelled", "Its claim on the task ended."),
    );
  }

  async #work(): Promise<Ending> {
    const { hub, worktrees } = this.#plan;
    const unprepared = worktrees && (await this.#checkOut(worktrees));
    if (unprepared) return unprepared;
    const worktree = this.#worktree;
    const { files, log = "" } =
      (worktree && (await worktrees?.repository.earlierWork(worktree.state, worktrees.prefix))) ?? {};
    const [context, workflow, review] = await Promise.all([
      hub.call("get_task_context", { task_id: this.key, files: files?.slice(0, MAX_FILES_NAMED) }),
      hub.call("get_workflow", {}),
      this.#review(),
    ]);
    this.#journal.note({ decisions: context.decisions });
    const material = { detail: this.#started, context: context.content, review, workflow, allowance: this.#allowance };
    let ending = await this.#turn(
      briefOf(this.#plan, { ...material, checkout: worktree && { ...worktree.state, log } }),
    );
    if (ending.outcome !== "completed") return ending;

    let checked = await this.#check(ending);
    if (checked.findings?.rejected.length && this.#canAnswerFor(checked.findings)) {
      ending = await this.#turn(correctionOf(checked.findings));
      checked = await this.#check(ending);
      checked.remarks.push("The agent had a further turn, because the diff used a rejected alternative.");
    }
    this.#noteDelivery({ ...ending, ...checked }, context.titles);
    return { ...ending, ...checked, isHandedOn: await this.#isHandedOn() };
  }

  async #review(): Promise<string> {
    const [{ forge }, known] = [this.#plan, this.#started.task.pull_request];
    if (!forge || !known || known.state === "merged" || !isIn(forge, known.url)) return "";
    const review = retrying(PATIENCE_MS, () => reviewOf(forge, known.number));
    return reviewText((await unlessStatus(404, review)) ?? []);
  }

  #noteDelivery(ending: Ending, decisions: Record<string, string>): void {
    const [{ forge, agent }, { task }] = [this.#plan, this.#started];
    if (!forge || !this.#worktree) return;
    const [{ repository }, { branch, baseName: base }] = [forge, this.#worktree.state];
    const { message } = this.#conversation.heard;
    const text = pullRequestText({ task, agent: agent.name, decisions }, { ...ending, message }, repository);
    this.#journal.note({ delivery: { repository, draft: { branch, base, ...text }, earlier: task.pull_request } });
  }

  /** Returns an ending if the checkout could not be prepared. */
  async #checkOut({ repository, git, root, prefix, baseRemote, branchRemote }: Worktrees): Promise<Ending | undefined> {
    const { push, prepare, sandbox } = this.#plan.flags;
    const { signal } = this.#stop;
    const branch = branchOf(this.key);
    const start = await repository.startOf(branch, baseRemote, branchRemote, signal);
    const path = join(root, `${this.key}-${this.#tree.mark.slice(0, 6)}`);
    const pushTo = push ? branchRemote : undefined;
    const checkout = { root: git.root, commonFolder: git.commonFolder, path, branch, base: start.base, pushTo, prefix };
    this.#journal.note({ checkout });
    const worktree = await Worktree.create(repository, path, branch, start);
    if (prepare) {
      const program = { command: "/bin/sh", args: ["-c", prepare], cwd: path, env: this.#environment(sandbox) };
      const { code, tail } = await worktree.prepare(!sandbox, () => runProgram(this.#tree, program, signal));
      signal.throwIfAborted();
      if (code !== 0) return { outcome: "failed", reason: "--prepare failed, so no model was started.", output: tail };
    }
    this.#journal.note({ checkout: { ...checkout, ready: worktree.state } });
    this.#worktree = worktree;
    await this.#guard?.prepare(this.#plan, worktree.state).catch((error: unknown) => {
      this.#unguarded = oneLine(messageOf(error), 200);
    });
    return undefined;
  }

  /** Hosts exit 0 after an interrupt and 1 after a budget, so only their events say how a turn went. */
  async #turn(prompt: string): Promise<Ending> {
    const { executable, flags } = this.#plan;
    const cwd = this.#worktree?.state.path ?? this.#plan.cwd;
    const conversation = this.#conversation;
    const { heard } = conversation;
    this.#checkBudget();
    heard.ending = undefined;
    const inherited = flags.sandbox ? sandboxEnvironment(this.#environment()) : this.#environment();
    const { args, env } = conversation.nextTurn(flags.sandbox ? confinementOf(this.#plan, cwd, inherited) : undefined);
    const onLine = (line: string): void => {
      conversation.hear(eventIn(line));
      if (heard.ending?.kind === "failed") this.stop("failed", `${flags.host} failed: ${heard.ending.reason}`);
      else if (!heard.ending) this.#checkBudget();
    };
    const program = { command: executable, args, cwd, env: { ...inherited, ...env }, input: prompt, onLine };
    const { code, tail } = await runProgram(this.#tree, program, this.#stop.signal);
    conversation.refresh?.();
    const { ending } = conversation.heard;
    if (ending?.kind === "over_budget") this.#stopOverBudget();
    if (this.#stop.signal.aborted) return this.#stop.signal.reason;
    if (ending) return { outcome: "completed" };
    const how = code === undefined ? "was killed" : `exited with ${code}`;
    return { outcome: "failed", reason: `${flags.host} ${how} before its turn was over.`, output: tail };
  }

  /** Commits what is left and checks the whole branch. Work is still delivered if it cannot be checked. */
  async #check({ outcome }: Ending): Promise<{ findings?: DiffReport; remarks: string[] }> {
    const { hub, worktrees, repositories, ownRecord } = this.#plan;
    const { notes } = this.#journal;
    const worktree = this.#worktree;
    if (!worktree || !worktrees) return { remarks: [] };
    try {
      const { commit } = await worktree.save(commitMessage(notes, { outcome }), notes.author);
      const diff = await worktrees.repository.diff(worktree.state.base, commit, worktrees.prefix);
      const repository = this.#started.task.repository ?? repositories?.[0];
      const findings = await checkBranch(hub, diff, repository);
      try {
        const branch = { diff, base: worktree.state.base, prefix: worktrees.prefix, repository };
        return { findings: (await ownRecord?.joinedWith(hub, findings, branch)) ?? findings, remarks: [] };
      } catch (error) {
        const record = `this repository's record, ${quoteLine(ownRecord?.name ?? "")}`;
        // Without a finding, the hub's part alone would read as an all-clear.
        return {
          findings: findings.rejected.length > 0 ? findings : undefined,
          remarks: [`The diff was not checked against ${record}: ${messageOf(error)}`],
        };
      }
    } catch (error) {
      return { remarks: [`The diff was not checked against the decisions: ${messageOf(error)}`] };
    }
  }

  /** An agent is not sent back for what an earlier run on the branch has already answered for. */
  #canAnswerFor({ rejected }: DiffReport): boolean {
    const earlier = this.#started.runs.flatMap(({ findings = [], outcome }) =>
      outcome === "completed" ? findings : [],
    );
    return (
      !isSpent(this.#allowance, this.#conversation.heard.spend) &&
      rejected.some(({ id, path }) => !earlier.some((one) => one.path === path && one.decision === hubLabelIn(id)))
    );
  }

  async #isHandedOn(): Promise<boolean> {
    const placeOf = ({ column_id, assignees }: Started["task"]): string => JSON.stringify([column_id, assignees]);
    const now = await this.#plan.hub.call("get_task", { task_id: this.key }).catch(() => undefined);
    return now !== undefined && placeOf(now.task) !== placeOf(this.#started.task);
  }

  #watch(): void {
    if (Date.now() - this.#renewedAt > CLAIM_SECONDS * 1000 - RENEW_MS / 2) {
      // Another run may have the task and its branch by now.
      delete this.#journal.notes.checkout?.pushTo;
      this.stop("cancelled", "Its claim could not be renewed in time.");
    }
    try {
      if (!this.#conversation.heard.ending) this.#checkBudget();
      const { spend, model } = this.#conversation.heard;
      this.#journal.note({ processes: this.#tree.survey(), spend, model });
    } catch (error) {
      this.stop("failed", messageOf(error));
    }
  }

  #checkBudget(): void {
    this.#conversation.refresh?.();
    if (isSpent(this.#allowance, this.#conversation.heard.spend)) this.#stopOverBudget();
  }

  #stopOverBudget(): void {
    this.stop("over_budget", `It was stopped at its budget of ${budgetText(this.#allowance)}.`);
  }

  /**
   * With a home of its own, a `precedent` command in the model's shell finds none of the operator's logins. A program is
   * trusted if it runs nothing that a model wrote.
   */
  #environment(isTrusted = false): NodeJS.ProcessEnv {
    const own = withoutGitPlaces(process.env);
    const env = this.#plan.forge && !isTrusted ? withoutForgeLogins(own, this.#journal.folder) : own;
    const isOperators = (name: string): boolean => name.startsWith("PRECEDENT_") && !name.startsWith(TREE_PREFIX);
    return {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !isOperators(name))),
      ...authorEnvironment(this.#journal.notes.author),
      PRECEDENT_HOME: join(this.#journal.folder, "home"),
      PRECEDENT_TASK: this.key,
    };
  }
}
