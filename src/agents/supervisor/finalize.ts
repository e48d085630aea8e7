import { hostname } from "node:os";
import type { Home } from "../../core/projects/home.ts";
import { HubOffline } from "../../core/projects/hub-client.ts";
import { hasCode, messageOf } from "../../lib/errors.ts";
import { oneLine, plural } from "../../lib/text.ts";
import { writeToBranch } from "./branch-writes.ts";
import { spendText } from "./budget.ts";
import { deliver } from "./deliver.ts";
import { diffLink } from "./diff-link.ts";
import { AgentHub } from "./hub.ts";
import { Journal, type RunNotes } from "./journal.ts";
import { ProcessTree } from "./process-tree.ts";
import { type Ending, type Report, reportOf, type Whereabouts } from "./report.ts";
import { Repository } from "./repository.ts";
import { Worktree } from "./worktree.ts";

export const CLAIM_SECONDS = 60;

export type Log = (line: string) => void;

export function renewClaim(hub: AgentHub, { task, claim, spend }: RunNotes): Promise<unknown> {
  return hub.call("renew_claim", { task_id: task.key, claim_id: claim, ttl_seconds: CLAIM_SECONDS, ...spend });
}

/**
 * Saves a run's work, pushes it and reports. Any step can be repeated, so a process that takes over an abandoned run
 * starts again from the top.
 */
export async function finalizeRun(home: Home, journal: Journal, ending: Ending, log: Log): Promise<Report["outcome"]> {
  const { notes } = journal;
  const { key } = notes.task;
  const hub = new AgentHub(home, notes.login, notes.project);
  try {
    if (notes.report && notes.delivery) {
      const { sentence, left } = await deliver(hub, { id: notes.run, key }, notes.delivery);
      if (sentence) log(`${key}: ${sentence}`);
      notes.delivery = left;
    }
    const report = notes.report ?? reportOf(notes, ending, await handIn(home, hub, journal, ending));
    if (!notes.report)
      log(
        `${key} ${report.outcome.replace("_", " ")} (${spendText(notes.spend)}). ${oneLine(report.summary ?? "", 600)}`,
      );
    journal.note({ report });
    try {
      const finished = notes.isReported ? undefined : await hub.call("finish_run", report);
      if (finished?.task.set_aside) log(`${key} is set aside for a person: ${finished.task.set_aside}`);
    } catch (error) {
      log(`${key}: the run is not reported${error instanceof HubOffline ? " yet" : ""}. ${messageOf(error)}`);
      if (error instanceof HubOffline) return report.outcome;
    }
    if (notes.delivery) journal.note({ isReported: true });
    else journal.discard();
    return report.outcome;
  } finally {
    journal.release();
  }
}

/** Finalizes the runs on this machine whose supervisor died, and returns the keys of their tasks. */
export async function recoverRuns(home: Home, log: Log): Promise<string[]> {
  const complain = (error: unknown): void => log(`An abandoned run could not be finalized: ${messageOf(error)}`);
  const journals = Journal.abandoned(home, complain);
  const recover = async (journal: Journal): Promise<void> => {
    const { mark, processes, report } = journal.notes;
    if (!report) await new ProcessTree(mark, processes).end();
    await finalizeRun(home, journal, { outcome: "failed", reason: "Its supervisor died." }, log);
  };
  await Promise.all(journals.map((journal) => recover(journal).catch(complain)));
  return journals.map(({ notes }) => notes.task.key);
}

export function commitMessage({ task }: RunNotes, { outcome }: Pick<Ending, "outcome">): string {
  return `${task.key}: ${oneLine(task.title, 100)}${outcome === "completed" ? "" : " (work in progress)"}`;
}

/** Only a run that completed gets a pull request. What is left of that for later stays in `notes`. */
async function handIn(home: Home, hub: AgentHub, journal: Journal, ending: Ending): Promise<Whereabouts> {
  const { notes } = journal;
  const proposed = await writeToBranch(hub, journal);
  const work = await putAway(home, hub, notes, ending);
  work.sentences.push(...proposed);
  const due = ending.outcome === "completed" && work.published && notes.delivery;
  const run = { id: notes.run, key: notes.task.key };
  const { sentence, hasFailed, left } = due
    ? await deliver(hub, run, { ...due, hasPushed: work.published === "now" })
    : {};
  notes.delivery = left;
  if (sentence) work.sentences.push(sentence);
  work.hasFailed ||= hasFailed;
  return work;
}

/** A checkout is removed only once all that it holds is on a branch. */
async function putAway(home: Home, hub: AgentHub, notes: RunNotes, ending: Ending): Promise<Whereabouts> {
  const work: Whereabouts = { commits: 0, sentences: [] };
  if (!notes.checkout) return work;
  const { path, branch, base, ready, pushTo, root } = notes.checkout;
  const repository = new Repository(home, notes.checkout);
  const worktree = ready && new Worktree(repository, ready);
  const fail = (sentence: string, error: unknown): void => {
    work.sentences.push(`${sentence} ${oneLine(messageOf(error), 500)}`);
    work.hasFailed = true;
  };
  const stays = `The checkout stays at ${path} on ${hostname()}`;
  try {
    const saved = await worktree?.save(commitMessage(notes, ending), notes.author);
    if (ready && saved) {
      const { commit, hasMore } = saved;
      if (ready.displaced) work.sentences.push(`Earlier local work that the remote lacks is on ${ready.displaced}.`);
      work.commits = await repository.countCommits([ready.start], commit);
      const isUnpushed = commit !== base && commit !== ready.published;
      const publish = async (to: string, tip: string, failure: string) =>
        pushTo && (await isStillOurs(hub, notes))
          ? repository.publish(pushTo, to, tip, base).catch((error) => fail(failure, error))
          : undefined;
      const pushed = isUnpushed ? await publish(branch, commit, "Nothing was pushed.") : undefined;
      if (pushed === branch) work.published = "now";
      else if (!isUnpushed && commit !== base) work.published = "before";
      if (pushTo && pushed) {
        work.branch = pushed;
        work.diffUrl = diffLink(await repository.urlOf(pushTo), ready.baseName, pushed);
        const diff = work.diffUrl ?? `\`git diff ${pushTo}/${ready.baseName}...${pushTo}/${pushed}\``;
        // A run that was stopped leaves commits for the next one to push.
        const commits = plural(await repository.countCommits([base, ready.published ?? base], commit), "commit");
        work.sentences.push(`Pushed ${commits} to ${pushed}. The diff: ${diff}`);
      } else if (work.commits > 0) {
        work.branch = saved.branch;
        work.sentences.unshift(
          `Saved ${plural(work.commits, "commit")} on the branch ${saved.branch}, in ${root} on ${hostname()}.`,
        );
      }
      for (const side of saved.aside) {
        const isPushed = await publish(side.branch, side.commit, `${side.branch} was not pushed.`);
        const place = `${side.branch}${isPushed ? "" : `, in ${root} on ${hostname()}`}`;
        work.sentences.push(`The checkout was switched between branches. Its other work is on ${place}, unchecked.`);
      }
      if (hasMore) {
        work.sentences.push(`${stays}, since it holds changes to another repository.`);
        await worktree?.detach();
        return work;
      }
    }
    await Worktree.remove(repository, path).catch((error) => work.sentences.push(`${stays}: ${messageOf(error)}`));
    if (work.commits === 0) await repository.dropIfEmpty(branch, base);
  } catch (error) {
    fail(`${stays}, since its work could not be committed.`, error);
    await worktree?.detach().catch(() => {});
  } finally {
    repository.close();
  }
  return work;
}

/** A holder that wakes late must not push under the run that has taken its place. */
function isStillOurs(hub: AgentHub, notes: RunNotes): Promise<boolean> {
  return renewClaim(hub, notes).then(
    () => true,
    (error: unknown) => hasCode(error, "hub_offline"),
  );
}
