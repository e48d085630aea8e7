import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import type { Home } from "../../core/projects/home.ts";
import { executablePath } from "../../core/projects/installation.ts";
import { type GitCheckout, headCommit } from "../../lib/git-checkout.ts";
import { indexFolderOf, storedFindings } from "../../record/discovery/stored-findings.ts";

/**
 * Hooks only read the findings of git's history, so each session's server brings them up to date. Another process does
 * the work, which in a new clone takes seconds and much memory.
 */
export async function refreshFindings(
  home: Home,
  projectId: string,
  git: GitCheckout,
  signal: AbortSignal,
): Promise<void> {
  const head = await headCommit(git);
  if (!head || signal.aborted || storedFindings(indexFolderOf(home.indexFolder(projectId), git))?.head === head) return;
  const env = { ...process.env, PRECEDENT_HOME: home.path };
  const child = spawn(process.execPath, [executablePath(), "discover"], {
    cwd: git.root,
    env,
    signal,
    stdio: "ignore",
  });
  const ended = once(child, "close");
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  await ended;
}
