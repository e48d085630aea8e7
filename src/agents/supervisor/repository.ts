import type { Home } from "../../core/projects/home.ts";
import { findSecrets } from "../../core/store/secrets.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { type OwnGitOptions, ownGit, PLAIN_DIFF } from "../../lib/git.ts";
import type { GitCheckout } from "../../lib/git-checkout.ts";
import { shortHash } from "../../lib/hash.ts";
import { FileLock } from "../../lib/lock.ts";
import { Turns } from "../../lib/turns.ts";

const AGENT_BRANCH = /^agent\/[A-Za-z0-9][\w-]*$/;
/** Test code is full of made-up passwords, so only what has the shape of a real credential stops a push. */
const GUESSED_SECRETS = ["assigned secret", "password in a URL"];
const MAX_COMMITS_SHOWN = 30;

/** Where a task's work starts. */
export interface Start {
  /** The remote's default branch, and its commit. */
  baseName: string;
  base: string;
  /** The commit to check out: `base`, or the tip of the task's branch. */
  start: string;
  /** Where local commits went that the remote's branch has moved away from. */
  displaced?: string;
  /** The tip of the task's branch on the remote. */
  published?: string;
}

export function branchOf(key: string): string {
  return requireAgentBranch(`agent/${key}`);
}

/** For commits that cannot follow on from a task's branch. */
export function sideBranchOf(branch: string, commit: string): string {
  return `${branch}-saved-${commit.slice(0, 8)}`;
}

function requireAgentBranch(branch: string): string {
  if (AGENT_BRANCH.test(branch)) return branch;
  throw new Refusal("not_an_agent_branch", `${JSON.stringify(branch)} is not a branch of the form agent/<task>.`);
}

/** The operator's clone. Its working tree is never touched, and no branch but those under `agent/`. */
export class Repository {
  readonly root: string;
  readonly #lock: FileLock;
  readonly #turns = new Turns();

  constructor(home: Home, { root, commonFolder }: Pick<GitCheckout, "root" | "commonFolder">) {
    this.root = root;
    this.#lock = new FileLock(home.lockFile(`worktrees-${shortHash(commonFolder)}`));
  }

  close(): void {
    this.#lock.close();
  }

  /** Git fails if it reads the list of worktrees while another process is changing it. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#turns.run(() => this.#lock.hold(work));
  }

  git(args: string[], options?: OwnGitOptions): Promise<string> {
    return ownGit(this.root, args, options);
  }

  /** For a question that git answers by failing. */
  ask(args: string[]): Promise<string | undefined> {
    return this.git(args).catch(() => undefined);
  }

  async remotes(): Promise<string[]> {
    return (await this.git(["remote"])).split("\n").filter(Boolean);
  }

  async checkReachable(remote: string): Promise<void> {
    await this.git(["ls-remote", remote, "HEAD"]);
  }

  urlOf(remote: string): Promise<string> {
    return this.git(["remote", "get-url", "--push", remote]);
  }

  tipOf(branch: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--verify", "--quiet", `refs/heads/${branch}`]);
  }

  async contains(commit: string, ancestor: string): Promise<boolean> {
    if (commit === ancestor) return true;
    return (await this.ask(["merge-base", "--is-ancestor", ancestor, commit])) !== undefined;
  }

  /** Those that `tip` has and none of `known`. */
  async countCommits(known: string[], tip: string): Promise<number> {
    return known.includes(tip) ? 0 : Number(await this.git(["rev-list", "--count", tip, "--not", ...known, "--"]));
  }

  /** Asks the remotes as they are now. A branch that has been merged starts again from the default branch. */
  async startOf(branch: string, from: string, pushTo: string, signal?: AbortSignal): Promise<Start> {
    const origin = await this.#advertised(from, branch, signal);
    const published = (pushTo === from ? origin : await this.#advertised(pushTo, branch, signal)).tips.get(branch);
    const baseName = [origin.head, "main", "master"].find((name) => name && origin.tips.has(name));
    const base = origin.tips.get(baseName ?? "");
    if (!baseName || !base) {
      throw new PrecedentError("no_default_branch", `The remote ${from} has no default branch to start from.`, {
        guidance: "Push your main branch to it first.",
      });
    }
    await this.#fetch(from, baseName, base, signal);
    if (published) await this.#fetch(pushTo, branch, published, signal);

    const local = await this.tipOf(branch);
    const isAhead = local !== undefined && (!published || (await this.contains(local, published)));
    const tip = isAhead ? local : published;
    const start = tip && !(await this.contains(base, tip)) ? tip : base;
    if (!local || (await this.contains(start, local))) return { baseName, base, start, published };
    const displaced = sideBranchOf(branch, local);
    await this.setBranch(displaced, local);
    return { baseName, base, start, published, displaced };
  }

  /** Fails for a branch that someone has checked out. */
  async setBranch(branch: string, commit: string): Promise<void> {
    await this.exclusively(() => this.git(["branch", "--force", "--no-track", requireAgentBranch(branch), commit]));
  }

  /** Deletes a branch that holds nothing but `base`, unless someone has it checked out. */
  async dropIfEmpty(branch: string, base: string): Promise<void> {
    await this.exclusively(async () => {
      if ((await this.tipOf(branch)) === base) await this.ask(["branch", "-D", requireAgentBranch(branch)]);
    });
  }

  /** With paths that start from `folder`. It is made here, where the branch's own attributes cannot call code binary. */
  diff(base: string, commit: string, folder: string): Promise<string> {
    const flags = [
      ...PLAIN_DIFF,
      "--no-color",
      "--src-prefix=a/",
      "--dst-prefix=b/",
      "--submodule=short",
      "-U20",
      "-M",
    ];
    return this.git(["diff", ...flags, `--relative=${folder}`, `${base}...${commit}`, "--"]);
  }

  /** The files that earlier runs changed, and the subjects of their newest commits. */
  async earlierWork({ base, start }: Start, folder: string): Promise<{ files: string[]; log: string }> {
    if (start === base) return { files: [], log: "" };
    const [names, log] = await Promise.all([
      this.git(["diff", "--name-only", "-z", `--relative=${folder}`, `${base}...${start}`, "--"]),
      this.git(["log", `-${MAX_COMMITS_SHOWN}`, "--format=%h %an: %s", `${base}..${start}`, "--"]),
    ]);
    return { files: names.split("\0").filter(Boolean), log };
  }

  /**
   * Pushes a commit to an agent's branch, never by force. If that branch has moved on, the commit goes to a branch
   * beside it. Returns the one that it went to.
   */
  async publish(remote: string, branch: string, commit: string, base: string): Promise<string> {
    requireAgentBranch(branch);
    await this.#refuseSecrets(commit, base);
    const push = async (to: string): Promise<string> => {
      const flags = ["--quiet", "--no-follow-tags", "--recurse-submodules=no"];
      await this.git(["push", ...flags, remote, `${commit}:refs/heads/${to}`], { withHooks: true });
      return to;
    };
    return push(branch).catch(async (error: unknown) => {
      const theirs = (await this.#advertised(remote, branch).catch(() => undefined))?.tips.get(branch);
      if (!theirs || (await this.contains(commit, theirs))) throw error;
      return push(sideBranchOf(branch, commit));
    });
  }

  /** Every commit counts: a secret that a later one took out would still be published. */
  async #refuseSecrets(commit: string, base: string): Promise<void> {
    const flags = [...PLAIN_DIFF, "--patch", "--cc", "--format=", "-U0", "--no-color", "--no-prefix"];
    const log = await this.git(["log", ...flags, commit, "--not", base, "--remotes", "--"]);
    for (const file of log.split(/^diff --(?:git|cc) /m)) {
      const [header = "", ...added] = file.split("\n").flatMap((line) => (line.startsWith("+") ? line.slice(1) : []));
      const secret = findSecrets(added.join("\n")).find(({ kind }) => !GUESSED_SECRETS.includes(kind));
      if (secret)
        throw new Refusal("secret", `A commit adds what looks like a secret (${secret.kind}) to ${header.slice(3)}.`);
    }
  }

  async #advertised(remote: string, branch: string, signal?: AbortSignal) {
    const refs = ["HEAD", ...["main", "master", branch].map((name) => `refs/heads/${name}`)];
    const listing = await this.git(["ls-remote", "--symref", remote, ...refs], { signal });
    const head = /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing)?.[1];
    const lines = [...listing.matchAll(/^([0-9a-f]+)\t(?:HEAD|refs\/heads\/(\S+))$/gm)];
    return { head, tips: new Map(lines.map(([, commit, name = head]) => [name, commit])) };
  }

  /** Moves no ref, so that any number of supervisors can do it at once. */
  async #fetch(remote: string, branch: string, commit: string, signal?: AbortSignal): Promise<void> {
    if ((await this.ask(["cat-file", "-e", `${commit}^{commit}`])) !== undefined) return;
    const flags = ["--quiet", "--no-tags", "--refmap=", "--no-write-fetch-head", "--recurse-submodules=no"];
    await this.exclusively(() => this.git(["fetch", ...flags, remote, `refs/heads/${branch}`], { signal }));
  }
}
