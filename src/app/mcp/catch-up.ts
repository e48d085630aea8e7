// A server lasts as long as its session, and would keep the memory that reading many files takes. So a command does that.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { executablePath } from "../../core/projects/installation.ts";
import { hasCode } from "../../lib/errors.ts";
import { headCommit } from "../../lib/git-checkout.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { indexFolderOf, storedFindings } from "../../record/discovery/stored-findings.ts";
import { CONVENTIONS, MEMORIES } from "../../record/memories/kinds.ts";
import { LocalSession } from "../../record/session/local-session.ts";

/** Indexes what has changed in the record since it was last used, which in a new clone is all of it. */
export async function catchUpIndex(session: LocalSession, signal: AbortSignal): Promise<void> {
  const { home, cwd, origin } = session.options;
  const reader = new LocalSession({ home, cwd, origin, readOnly: true });
  try {
    await reader.inProject("serve", {}, async (context) => {
      await context.collection(DECISIONS);
      await context.collection(CONVENTIONS);
      await context.collection(MEMORIES);
    });
  } catch (error) {
    if (hasCode(error, "must_write")) await runCommand(session, "get-context", signal);
  } finally {
    await reader.close();
  }
}

/** Hooks only read the findings of git's history, so each session's server brings them up to date. */
export async function catchUpFindings(session: LocalSession, signal: AbortSignal): Promise<void> {
  const { project, checkout } = await session.locate({});
  const git = checkout?.git;
  const head = git && (await headCommit(git));
  if (head && storedFindings(indexFolderOf(session.home.indexFolder(project.id), git))?.head !== head)
    await runCommand(session, "discover", signal, constants.priority.PRIORITY_LOW);
}

async function runCommand(
  { home, cwd }: LocalSession,
  name: string,
  signal: AbortSignal,
  priority?: number,
): Promise<void> {
  const env = { ...process.env, PRECEDENT_HOME: home.path };
  const child = spawn(process.execPath, [executablePath(), name], { cwd, env, signal, stdio: "ignore" });
  const ended = once(child, "close");
  if (child.pid && priority) setPriority(child.pid, priority);
  await ended;
}
