import { createHash } from "node:crypto";
import { type Dirent, existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { hasCode, PrecedentError } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { isWithheld } from "./source-file.ts";

const MAX_ENTRIES = 500_000;

/**
 * What git ignores below `root`, a folder ending in a slash. Git is asked since only it knows all its sources of rules,
 * and which ignored files are tracked anyway. `spareRepository` stands in where `root` is part of no repository.
 */
export function ignoredUnder(root: string, spareRepository: string): Set<string> {
  let git = new Git(root);
  const around = findGitCheckout(root);
  // Of a folder that it ignores whole, as one that tracks dotfiles may, a repository says nothing more.
  if (!around || (around.root !== root && git.holds(["check-ignore", "--quiet", "."]))) {
    git.text(["init", "-q", "--bare", spareRepository]);
    git = new Git(root, { GIT_DIR: spareRepository, GIT_WORK_TREE: root });
  }
  const paths = git.fields(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const ignored = new Set(paths);
  // A folder is also listed when all that it holds so far is ignored, and then so is its content.
  for (const path of paths) ignored.delete(path.slice(0, path.lastIndexOf("/", path.length - 2) + 1));
  return ignored;
}

/** A number that stands for the names of the files that git tracks below `root`. */
export function digestOfTracked(root: string): number {
  return createHash("sha256")
    .update(new Git(root).bytes(["ls-files", "-z"]))
    .digest()
    .readUIntBE(0, 6);
}

/** The user's ignore file for all repositories, which need not exist. */
export function globalIgnoreFile(root: string): string {
  const named = new Git(root).attempt(["config", "--path", "core.excludesFile"]);
  const file = resolve(root, named ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore"));
  return existsSync(file) ? realpathSync(file) : file;
}

/** The files that may be served. `entering` hears of each folder before it is read. Links are never followed. */
export function listFiles(root: string, ignored: Set<string>, entering: (folder: string) => void): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    entering(folder);
    const entries = entriesOf(`${root}/${folder}`);
    // A submodule or a worktree is another checkout.
    if (folder && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      const path = `${folder}${entry.name}${isFolder ? "/" : ""}`;
      // On macOS git composes the accents of a name that the file system gives decomposed.
      if (ignored.has(path) || ignored.has(path.normalize()) || isWithheld(entry.name, isFolder)) continue;
      if (isFolder) folders.push(path);
      else if (entry.isFile()) files.push(path);
    }
    if (files.length + folders.length > MAX_ENTRIES) {
      throw new PrecedentError("too_large", `${root} holds more than ${MAX_ENTRIES} files that git does not ignore.`, {
        guidance: "Add what is generated or downloaded to .gitignore.",
      });
    }
  }
  return files;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM")) return [];
    throw error;
  }
}
