import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { isInside } from "./inside.ts";

/** A repository, as far as wiring needs to know it. */
export interface Checkout {
  /** The main working tree. Claude Code gives its settings to every linked one, so they outlive any of those. */
  root: string;
  hasWorktrees: boolean;
  tracks(file: string): boolean;
  /** Whether `git add` would leave the file out. */
  ignores(file: string): boolean;
}

export function checkoutAt(folder: string): Checkout {
  const found = findGitCheckout(folder);
  if (!found) return { root: folder, hasWorktrees: false, tracks: () => false, ignores: () => true };
  // The worktrees of a bare repository have no main one.
  const root = existsSync(join(found.mainRoot, ".git")) ? found.mainRoot : found.root;
  let git: Git | undefined;
  // Every host asks about the same few files, and each question to git is a process.
  const answers = new Map<string, boolean | undefined>();
  const ask = (...args: string[]) => {
    try {
      git ??= new Git(root);
      const question = args.join("\0");
      if (!answers.has(question)) answers.set(question, git.holds(args));
      return answers.get(question);
    } catch (error) {
      if (hasCode(error, "no_git")) return undefined;
      throw error;
    }
  };
  return {
    root,
    hasWorktrees: root === found.mainRoot && existsSync(join(found.commonFolder, "worktrees")),
    tracks(file) {
      if (!isInside(root, file)) return false;
      // If git cannot say, a file that is there may well be tracked.
      return ask("--literal-pathspecs", "ls-files", "--error-unmatch", "--", file) ?? existsSync(file);
    },
    ignores: (file) => ask("check-ignore", "--quiet", "--", file) === true,
  };
}
