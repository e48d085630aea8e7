import { existsSync, lstatSync, mkdirSync, rmSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { PrecedentError } from "../../lib/errors.ts";
import { Git, type OwnGitOptions, ownGit } from "../../lib/git.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { type Repository, type Start, sideBranchOf } from "./repository.ts";

const SUBMODULE_MODE = "160000";
const MAX_SUBMODULE_DEPTH = 8;
const LIST_INDEX = ["ls-files", "--stage", "-z"];
const STATUS = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];

/** All that is needed to save a worktree's work, also after a crash. */
export interface WorktreeState extends Start {
  path: string;
  branch: string;
  /** Noted before the model starts, since it could rewrite the `.git` file that names it. */
  gitFolder: string;
  /** The files that preparing left, such as a copied `.env`, with their stamps. They are not the agent's work. */
  prepared: Record<string, string>;
}

export interface Author {
  name: string;
  email: string;
}

export interface Saved {
  commit: string;
  /** The local branch that holds it. */
  branch: string;
  /** Commits that the run left on another line of history, each with the local branch that holds it. */
  aside: { commit: string; branch: string }[];
  /** Whether the worktree also holds something that no commit can, such as a repository of its own. */
  hasMore: boolean;
}

export function authorEnvironment({ name, email }: Author): NodeJS.ProcessEnv {
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
}

/**
 * One run's checkout. The model may have written anything in it, so the supervisor runs no hook there, and never lets git
 * look into a repository inside it, whose config could name a program.
 */
export class Worktree {
  readonly state: WorktreeState;
  readonly #repository: Repository;

  constructor(repository: Repository, state: WorktreeState) {
    this.#repository = repository;
    this.state = state;
  }

  /** On the task's branch or, while a person has that checked out, at its commit. */
  static async create(repository: Repository, path: string, branch: string, start: Start): Promise<Worktree> {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const add = (...target: string[]): Promise<string> =>
      repository.exclusively(() =>
        repository.git(["worktree", "add", "--quiet", "--no-checkout", ...target, path, start.start]),
      );
    await add("-B", branch).catch(() => add("--detach"));
    const gitFolder = findGitCheckout(path)?.gitFolder ?? "";
    const worktree = new Worktree(repository, { ...start, path, branch, gitFolder, prepared: {} });
    await worktree.#git(["reset", "--quiet", "--hard", "--no-recurse-submodules"]);
    return worktree;
  }

  /** Deletes a checkout with whatever is in it. Its branch stays. */
  static async remove(repository: Repository, path: string): Promise<void> {
    const remove = ["worktree", "remove", "--force", "--force", path];
    await repository.exclusively(async () => {
      if ((await repository.ask(remove)) !== undefined) return;
      // Git will not remove one that is half made, but does forget one that is gone.
      rmSync(path, { recursive: true, force: true });
      await repository.ask(remove);
    });
  }

  /**
   * Notes the files that `work` leaves. Unless the branch is trusted, `work` sees the files of the commit that it began
   * from, so that it runs nothing which an agent wrote.
   */
  async prepare<Result>(trustsBranch: boolean, work: () => Promise<Result>): Promise<Result> {
    const { base, start } = this.state;
    const fork = trustsBranch || start === base ? start : await this.#git(["merge-base", base, start]);
    const change = (from: string, to: string): Promise<string> | undefined =>
      from === to ? undefined : this.#git(["read-tree", "--reset", "-u", "--no-recurse-submodules", from, to]);
    await change(start, fork);
    const result = await work();
    await change(fork, start);
    const left = await this.#changedPaths();
    this.state.prepared = Object.fromEntries(left.map((file) => [file, stampOf(this.#statsOf(file))]));
    return result;
  }

  /** Commits whatever is uncommitted and puts it on a branch. Nothing of the run may still be running. */
  async save(message: string, author: Author): Promise<Saved> {
    const { path, branch, gitFolder, start } = this.state;
    if (!existsSync(path))
      return { commit: (await this.#repository.tipOf(branch)) ?? start, branch, aside: [], hasMore: false };
    // Left by a git that was killed with the run.
    for (const lock of ["index.lock", "HEAD.lock"]) rmSync(join(gitFolder, lock), { force: true });
    const isOnBranch = (await this.#git(["branch", "--show-current"])) === branch;
    // The model may have switched to a person's branch, which our commit must not move.
    if (!isOnBranch) await this.detach();

    const isWork = (file: string): boolean => this.#isWork(file);
    const changed = await this.#changedPaths();
    const submodules = submodulesIn(path, await this.#git(LIST_INDEX));
    let hasMore = submodules.some((folder) => hasChanges(join(path, folder)));
    if (changed.some(isWork)) {
      const inner = [...submodules, ...changed.filter((file) => file.endsWith("/"))];
      await this.#withPaths(["add", "--all"], [".", ...inner.map((folder) => `:(exclude,literal)${folder}`)]);
      const leftOut = changed.filter((file) => !isWork(file)).map((file) => `:(literal)${file}`);
      if (leftOut.length > 0) await this.#withPaths(["reset", "--quiet"], leftOut);
      const flags = ["--quiet", "--no-gpg-sign", "--cleanup=whitespace", "--file=-"];
      if (await this.#git(["diff", "--cached", "--name-only"]))
        await this.#git(["commit", ...flags], { input: message, env: authorEnvironment(author) });
      hasMore ||= (await this.#changedPaths()).some(isWork);
    }
    const [head, left] = [await this.#git(["rev-parse", "HEAD"]), await this.#leftBehind()];
    const commit = isOnBranch ? head : await this.#mainLine(head, left);
    const aside = await this.#setAside(commit, [head, ...left]);
    for (const tip of [commit, ...aside.map((one) => one.commit)].filter((one) => one !== start))
      hasMore ||= (await this.#git(["diff-tree", "-r", start, tip])).includes(` ${SUBMODULE_MODE} `);
    return { commit, branch: isOnBranch ? branch : await this.#keep(commit), aside, hasMore };
  }

  /** Frees the branch for another checkout, and changes no file. */
  async detach(): Promise<void> {
    await this.#git(["update-ref", "--no-deref", "HEAD", "HEAD"]);
  }

  /** The commits that were made in this checkout and then switched away from. */
  async #leftBehind(): Promise<string[]> {
    const moves = (await this.#git(["log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--"])).split("\n");
    const isSwitch = (move = ""): boolean => /^\w+ checkout: /.test(move);
    const commitOf = (move: string): string => move.replace(/ .*/, "");
    const made = new Set(moves.filter((move) => !isSwitch(move)).map(commitOf));
    // The newest comes first.
    return moves.flatMap((move, index) =>
      isSwitch(moves[index - 1]) && made.has(commitOf(move)) ? commitOf(move) : [],
    );
  }

  /** Work on the task's branch stays the task's, unless `head` goes on from it. A person may have moved that branch. */
  async #mainLine(head: string, left: string[]): Promise<string> {
    const tip = await this.#repository.tipOf(this.state.branch);
    const hasWork = tip !== undefined && tip !== this.state.base && left.includes(tip);
    return hasWork && !(await this.#repository.contains(head, tip)) ? tip : head;
  }

  /** Makes a branch for each of `others` that nothing else leads to. */
  async #setAside(commit: string, others: string[]): Promise<Saved["aside"]> {
    const { base, start, branch } = this.state;
    const known = [commit, base, start];
    if (others.every((one) => known.includes(one))) return [];
    const tips = (await this.#git(["merge-base", "--independent", ...known, ...others])).split("\n");
    const aside = tips
      .filter((tip) => !known.includes(tip))
      .map((tip) => ({ commit: tip, branch: sideBranchOf(branch, tip) }));
    for (const one of aside) await this.#repository.setBranch(one.branch, one.commit);
    return aside;
  }

  /** Moves the task's branch to a commit if that loses nothing, and else makes a branch beside it. */
  async #keep(commit: string): Promise<string> {
    const [repository, { branch }] = [this.#repository, this.state];
    const tip = await repository.tipOf(branch);
    if (tip && (await repository.contains(tip, commit))) return branch;
    const side = sideBranchOf(branch, commit);
    const set = (name: string): Promise<string> => repository.setBranch(name, commit).then(() => name);
    return !tip || (await repository.contains(commit, tip)) ? set(branch).catch(() => set(side)) : set(side);
  }

  /** A repository that git does not track is one path, which ends in a slash. */
  async #changedPaths(): Promise<string[]> {
    const entries = (await this.#git(STATUS)).split("\0").filter(Boolean);
    return entries.map((entry) => entry.slice(3));
  }

  /** A sandbox that was killed leaves empty, read-only files where it was guarding a name such as `.bashrc`. */
  #isWork(file: string): boolean {
    const stats = this.#statsOf(file);
    const isPlaceholder = stats?.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0;
    return !isPlaceholder && this.state.prepared[file] !== stampOf(stats);
  }

  #statsOf(file: string): Stats | undefined {
    try {
      return lstatSync(join(this.state.path, file));
    } catch {
      return undefined;
    }
  }

  #withPaths(args: string[], pathspecs: string[]): Promise<string> {
    return this.#git([...args, "--pathspec-from-file=-", "--pathspec-file-nul"], { input: pathspecs.join("\0") });
  }

  #git(args: string[], options: OwnGitOptions = {}): Promise<string> {
    const { path, gitFolder } = this.state;
    if (!gitFolder) throw new PrecedentError("git_failed", `${path} is not a git worktree.`);
    return ownGit(path, args, { ...options, env: { ...options.env, GIT_DIR: gitFolder, GIT_WORK_TREE: path } });
  }
}

function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.size} ${stats.mtimeMs}` : "gone";
}

/** Those that are checked out, from a listing of the index. */
function submodulesIn(root: string, index: string): string[] {
  const entries = index.split("\0").filter((entry) => entry.startsWith(SUBMODULE_MODE));
  const folders = entries.map((entry) => entry.slice(entry.indexOf("\t") + 1));
  return folders.filter((folder) => existsSync(join(root, folder, ".git")));
}

/** Of a repository that the model may have set up, or one inside it. If git cannot say, it is taken to have. */
function hasChanges(root: string, depth = 0): boolean {
  const git = new Git(root);
  if (depth > MAX_SUBMODULE_DEPTH || git.attempt(STATUS) !== "") return true;
  return submodulesIn(root, git.text(LIST_INDEX)).some((folder) => hasChanges(join(root, folder), depth + 1));
}
