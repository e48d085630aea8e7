import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { hasCode } from "./errors.ts";
import { statIfThere } from "./stat.ts";

/** A working tree, read from its files: starting git would cost more than most commands take. */
export interface GitCheckout {
  root: string;
  /** The main working tree: `root` itself, unless this is a linked worktree. */
  mainRoot: string;
  gitFolder: string;
  commonFolder: string;
}

/** The folder that a call came from, by its real path, with the working tree that holds it. */
export interface WorkingFolder {
  cwd: string;
  git: GitCheckout | undefined;
}

/** Nothing if the path is no folder. */
export function workingFolderAt(path: string): WorkingFolder | undefined {
  if (!statIfThere(path)?.isDirectory()) return undefined;
  const cwd = realpathSync.native(path);
  return { cwd, git: findGitCheckout(cwd) };
}

export function* ancestorsOf(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestorsOf(dirname(folder));
}

export function findGitCheckout(folder: string): GitCheckout | undefined {
  for (const root of ancestorsOf(folder)) {
    const marker = join(root, ".git");
    const stats = statIfThere(marker);
    // Git passes over such a folder too. Codex's sandbox makes an empty one in /tmp.
    if (!stats || (stats.isDirectory() && !existsSync(join(marker, "HEAD")))) continue;
    if (stats.isDirectory()) return { root, mainRoot: root, gitFolder: marker, commonFolder: marker };

    const gitFolder = resolve(root, lineOf(marker)?.replace(/^gitdir: */, "") ?? "");
    const common = lineOf(join(gitFolder, "commondir"));
    // A submodule has a `.git` file too, but no common folder.
    if (!common) return { root, mainRoot: root, gitFolder, commonFolder: gitFolder };
    const commonFolder = realpathSync(resolve(gitFolder, common));
    const mainRoot = basename(commonFolder) === ".git" ? dirname(commonFolder) : commonFolder;
    return { root, mainRoot, gitFolder, commonFolder };
  }
  return undefined;
}

/** The commit that is checked out, if there is one yet. */
export async function headCommit({ root, gitFolder, commonFolder }: GitCheckout): Promise<string | undefined> {
  const head = lineOf(join(gitFolder, "HEAD")) ?? "";
  const direct = head.startsWith("ref: ") ? lineOf(join(commonFolder, head.slice(5))) : head;
  if (/^[0-9a-f]{40,64}$/.test(direct ?? "")) return direct;
  if (!["packed-refs", "reftable"].some((name) => existsSync(join(commonFolder, name)))) return undefined;
  const { Git } = await import("./git.ts");
  try {
    return new Git(root).commitOf("HEAD");
  } catch (error) {
    if (hasCode(error, "no_git")) return undefined;
    throw error;
  }
}

function lineOf(file: string): string | undefined {
  return statIfThere(file)?.isFile() ? readFileSync(file, "utf8").trim() : undefined;
}
