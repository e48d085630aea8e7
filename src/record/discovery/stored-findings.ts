import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasCode } from "../../lib/errors.ts";
import { stampOf } from "../../lib/file-stamp.ts";
import type { GitCheckout } from "../../lib/git-checkout.ts";
import { statIfThere } from "../../lib/stat.ts";
import type { Finding } from "./finding.ts";

/** Raise it when what is found, or how it is kept, changes. */
const FORMAT = 2;

export interface Discovered {
  /** The commit from which history was read. */
  head: string;
  commits: number;
  /** The best first. */
  findings: Finding[];
  /** The files in which a reverted change would be seen to return. */
  revertedFiles?: string[];
  /** Why there may be more than this. */
  incomplete?: "shallow" | "partial";
}

/** A server asks on every check. Each write replaces the file, and so changes its stamp. */
let last: { file: string; stamp: number; content: Discovered | undefined } | undefined;

/** One for a clone and all its worktrees, beside the projects' caches, since it is made before there is a project. */
export function indexFolderOf(projectCache: string, { commonFolder }: GitCheckout): string {
  // Not a hash, which would load the crypto module into every hook.
  return join(dirname(projectCache), `findings-v${FORMAT}`, commonFolder.replace(/[^\w-]+/g, "_").slice(-200));
}

/** What was last found, without asking git. This is all that a hook does. */
export function storedFindings(folder: string): Discovered | undefined {
  const file = join(folder, "findings.json");
  const stats = statIfThere(file);
  if (!stats) return undefined;
  if (last?.file !== file || last.stamp !== stampOf(stats))
    last = { file, stamp: stampOf(stats), content: readIndexFile(file) };
  return last.content;
}

/** A damaged file is as good as none, since the index is made again. */
export function readIndexFile<Content>(file: string): Content | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}
