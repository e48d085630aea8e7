import { type Git, ownGit } from "../../../lib/git.ts";
import type { GitCopy } from "./protocol.ts";

const REMOTE_TIMEOUT_MS = 20_000;

/** A repository's default branch as this clone last fetched it, whatever is checked out. */
export interface DefaultBranch {
  /** Absent in a repository that has none, whose own branch then counts. */
  remote?: string;
  repository?: string;
  branch: string;
  commit?: string;
}

/**
 * Keeps to the repository and the branch that `copy` was made from, so that a fork's commits are never taken, unless either
 * `mayHaveMoved`. Nothing if this is a clone of another repository.
 */
export function defaultBranchOf(git: Git, copy: GitCopy | undefined, mayHaveMoved = false): DefaultBranch | undefined {
  const remotes = remotesOf(git);
  const same = remotes.find(({ repository }) => repository === copy?.repository);
  if (copy?.repository && !same && !mayHaveMoved) return undefined;
  const named = (name: string) => remotes.find(({ remote }) => remote === name);
  const chosen = same ?? named("upstream") ?? named("origin") ?? remotes[0];
  const refs = chosen ? `refs/remotes/${chosen.remote}/` : "refs/heads/";
  const head = chosen && git.attempt(["symbolic-ref", "--quiet", `${refs}HEAD`])?.slice(refs.length);
  const names =
    copy?.commit && !mayHaveMoved ? [copy.branch] : [head || [], copy?.branch ?? [], "main", "master"].flat();
  for (const branch of names) {
    const commit = git.commitOf(refs + branch);
    if (commit) return { ...chosen, branch, commit };
  }
  return { ...chosen, branch: names[0] ?? "main" };
}

/** Where the branch is on the remote at this moment. Nothing if the remote cannot be asked. */
export async function tipOnRemote(root: string, { remote, branch }: DefaultBranch): Promise<string | undefined> {
  if (!remote) return undefined;
  const ref = `refs/heads/${branch}`;
  const signal = AbortSignal.timeout(REMOTE_TIMEOUT_MS);
  const listing = await ownGit(root, ["ls-remote", "--", remote, ref], { signal }).catch(() => "");
  return listing
    .split("\n")
    .find((line) => line.endsWith(`\t${ref}`))
    ?.split("\t")[0];
}

/** `owner/name`: an address may differ in its scheme, host alias and port, and may hold a password. */
export function repositoryOf(url: string): string {
  const path = url.replace(/^\w[\w+.-]*:\/\/[^/]*|^[^/\\]*:/, "").replace(/[?#].*/, "");
  const parts = path.replace(/[/\\]?\.git[/\\]*$/, "").split(/[/\\]/);
  return parts.filter(Boolean).slice(-2).join("/").toLowerCase() || "unnamed";
}

function remotesOf(git: Git): { remote: string; repository: string }[] {
  const listed = git.attempt(["config", "-z", "--get-regexp", "^remote\\..*\\.url$"]) ?? "";
  return Array.from(listed.matchAll(/remote\.([^\n\0]+)\.url\n([^\0]*)/g), ([, remote = "", url = ""]) => ({
    remote,
    repository: repositoryOf(url),
  }));
}
