import { logsFollowedIn } from "../../core/projects/pointer.ts";
import type { Located } from "../../core/projects/resolve.ts";
import type { SessionMark } from "../../core/projects/session-mark.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { updateAgentsFiles } from "../context/agents-file.ts";

/** A call that took a project's record on this machine from one version to another. */
interface Commit {
  from: number;
  to: number;
  context: ToolContext;
  located: Located;
  /** Only a server has one. */
  mark: SessionMark | undefined;
  unpushed: Map<string, Located>;
}

/** Each step knows for itself whether it applies. Those that cannot fail come first. */
const STEPS: ((commit: Commit) => unknown)[] = [notePush, passOwnWrite, refreshAgentsFiles, offerMergeDriver];

export async function afterCommit(commit: Commit): Promise<void> {
  for (const step of STEPS) await step(commit);
}

/** A write with a key is already on its way to the hub, and a pull came from there. */
async function notePush({ context, located, unpushed }: Commit): Promise<void> {
  if (!located.project.link || located.project.isInRepo || context.retry) return;
  const { PULL } = await import("../replicas/protocol.ts");
  if (context.call.cause.operation !== PULL) unpushed.set(located.project.id, located);
}

/** A session need not be told of its own writes, as long as nobody else's came between. */
function passOwnWrite({ from, to, mark }: Commit): void {
  if (mark?.current === from) mark.moveTo(to);
}

/** A checkout that follows logs has decisions that no other has, so only its own calls write its block. */
function refreshAgentsFiles({ context, located: { project, following } }: Commit): Promise<unknown> {
  const followsNone = (repo: string): boolean => !logsFollowedIn(repo);
  return updateAgentsFiles(context, following ? [following.root] : project.repos.filter(followsNone));
}

async function offerMergeDriver({ located: { project, checkout } }: Commit): Promise<void> {
  if (project.isInRepo && checkout?.git) (await import("../in-repo/merge-driver.ts")).offerMergeDriver(checkout.git);
}
