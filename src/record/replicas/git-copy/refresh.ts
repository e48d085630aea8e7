import type { HubClient } from "../../../core/projects/hub-client.ts";
import { readPointer } from "../../../core/projects/pointer.ts";
import { PrecedentError, Refusal } from "../../../lib/errors.ts";
import { Git } from "../../../lib/git.ts";
import { oneLine } from "../../../lib/text.ts";
import { bodyOf, post, refusalOf } from "../hub-calls.ts";
import { type DefaultBranch, defaultBranchOf, tipOnRemote } from "./default-branch.ts";
import { filesToCopy, type Layout, layoutAt } from "./files.ts";
import { type CopySource, type GitCopy, REFRESHED, type Refresh, type Refreshed } from "./protocol.ts";
import { commitText, isInGit } from "./text.ts";

const MAX_ROUNDS = 5;
const TIMEOUT_MS = 300_000;
const FETCH = "Run `git fetch`, then `precedent sync`.";

export interface Refreshing {
  client: HubClient;
  projectId: string;
  /** The project's folder in a git checkout. */
  root: string;
  /** Takes the default branch even if that is a step back, or another branch or repository. */
  replace?: boolean;
  /** The checkout's pointer may say where the decisions are, while the default branch's does not yet. */
  isLinking?: boolean;
}

export interface CopyReport {
  /** `behind` is a clone that has nothing newer to give. One that is `refused` may have. */
  outcome: "copied" | "current" | "behind" | "refused";
  copy: GitCopy | undefined;
  lines: string[];
}

/** Offers the hub the default branch's decisions. Nothing, for a project that has none in git. */
export async function refreshCopy(refreshing: Refreshing, known: GitCopy | undefined): Promise<CopyReport | undefined> {
  const git = new Git(refreshing.root);
  let copy = known;
  try {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const branch = defaultBranchOf(git, copy, refreshing.replace);
      const source = sourceOf(git, refreshing, branch, copy);
      if (!source || !branch) return undefined;
      if (copy && !refreshing.replace && isSame(source, copy))
        return { outcome: "current", copy, lines: [copiedText(copy)] };
      const ground = await groundFor(git, refreshing, branch, source, copy);
      const { digest, read } = filesToCopy(git, refreshing.root, source);
      const offer = ground && { source, expected: copy && { commit: copy.commit }, ground, digest };
      let answer = offer && (await send(refreshing, offer));
      if (offer && answer?.outcome === "needs_files") answer = await send(refreshing, { ...offer, files: read() });
      if (!answer || answer.outcome === "earlier")
        return { outcome: "behind", copy, lines: [aheadText(copy ?? source)] };
      copy = answer.copy;
      if (answer.outcome === "copied")
        return { outcome: "copied", copy, lines: [copiedText(source), ...answer.notices] };
    }
    throw new Refusal("hub_changing", "Others keep refreshing it.");
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
    const reason = [error.message, error.guidance].filter(Boolean).join(" ");
    const outcome = error.code === "stale_clone" ? "behind" : "refused";
    return { outcome, copy, lines: [`The hub's copy of the decisions was not refreshed. ${reason}`] };
  }
}

function sourceOf(
  git: Git,
  { projectId, root, isLinking, replace }: Refreshing,
  found: DefaultBranch | undefined,
  copy: GitCopy | undefined,
): CopySource | undefined {
  const pointer = readPointer(root);
  const here: Layout = { in_repo: pointer?.isInRepo ?? false, logs: pointer?.logs ?? [] };
  if (!found) {
    // One of the project's other repositories, which has no decisions to give.
    if (!isInGit(here)) return undefined;
    throw new Refusal("other_repository", `It is of ${oneLine(copy?.repository ?? "")}, which is no remote here.`, {
      guidance: "If the repository has moved, run `precedent sync --replace-copy`.",
    });
  }
  const { repository, branch, commit } = found;
  if (!commit && copy?.commit)
    throw new Refusal("no_default_branch", `This clone does not have ${oneLine(branch)}.`, { guidance: FETCH });
  const committed = commit ? layoutAt(git, commit, projectId) : undefined;
  const announced = isLinking || replace ? here : copy?.is_pending ? copy : undefined;
  const pending = !isInGit(committed) && isInGit(announced) ? announced : undefined;
  const layout = pending || committed || (copy && { in_repo: false, logs: [] });
  const hasMovedOut = isInGit(copy) && copy?.repository === repository;
  if (!layout || (!isInGit(layout) && !hasMovedOut)) return undefined;
  const time = commit ? Number(git.text(["rev-list", "-1", "--timestamp", commit]).split(" ")[0]) : 0;
  const { in_repo, logs } = layout;
  return { repository, branch, commit, committed_at: time, in_repo, logs, is_pending: Boolean(pending) };
}

function isSame(source: CopySource, copy: GitCopy): boolean {
  const keyOf = ({ commit, in_repo, logs }: CopySource): string => JSON.stringify([commit, in_repo, logs]);
  return keyOf(source) === keyOf(copy);
}

/** Why the hub should move to this commit. Nothing if it is an earlier one. The remote settles what history here cannot. */
async function groundFor(
  git: Git,
  { root, replace }: Refreshing,
  branch: DefaultBranch,
  { commit, committed_at: time }: CopySource,
  copy: GitCopy | undefined,
): Promise<Refresh["ground"] | undefined> {
  if (!replace) {
    if (!copy?.commit || !commit || commit === copy.commit) return "descends";
    const descends = git.holds(["merge-base", "--is-ancestor", copy.commit, commit]);
    if (descends && (!copy.has_jumped || !branch.remote)) return "descends";
    if (!descends && (time < copy.committed_at || git.holds(["merge-base", "--is-ancestor", commit, copy.commit])))
      return undefined;
    if (!branch.remote) return undefined;
    await requireTip(root, branch);
    return descends ? "descends" : "tip";
  }
  if (branch.remote) await requireTip(root, branch);
  return "replace";
}

async function requireTip(root: string, found: DefaultBranch): Promise<void> {
  const tip = await tipOnRemote(root, found);
  const [remote, branch] = [oneLine(found.remote ?? ""), oneLine(found.branch)];
  if (!tip) {
    throw new Refusal(
      "no_remote",
      `Only ${remote} can tell whether ${branch} here is the latest, and it gave no answer.`,
      {
        guidance: `Check that \`git ls-remote ${remote}\` works.`,
      },
    );
  }
  if (tip !== found.commit)
    throw new Refusal("stale_clone", `${branch} has moved on ${remote} since this clone fetched.`, { guidance: FETCH });
}

async function send({ client, projectId }: Refreshing, refresh: Refresh): Promise<Refreshed> {
  const response = await post(client, `/api/sync/${projectId}/copy`, refresh, { timeoutMs: TIMEOUT_MS });
  if (response.ok) return bodyOf(client, response, REFRESHED);
  throw await refusalOf(client, response);
}

function copiedText(source: CopySource): string {
  if (!isInGit(source)) return `${commitText(source)} keeps no decisions in git, so the hub's are its own again.`;
  return source.is_pending
    ? `The hub has the decisions of ${commitText(source)}. Merge and push .precedent/, then run \`precedent sync\`.`
    : `The hub has the decisions of ${commitText(source)}.`;
}

function aheadText(copy: CopySource): string {
  return `The hub keeps the decisions of ${commitText(copy)}, since this clone has nothing later. If the branch was rewound on purpose, run \`precedent sync --replace-copy\`.`;
}
