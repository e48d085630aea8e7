import { HubOffline } from "../../core/projects/hub-client.ts";
import type { PullRequestView } from "../../hub/board/pull-requests.ts";
import { FINISHED } from "../../hub/board/workflow.ts";
import { messageOf } from "../../lib/errors.ts";
import { ForgeUnavailable, retrying, unlessStatus } from "../forges/api.ts";
import { forgeFor } from "../forges/find-forge.ts";
import type { Draft, ForgeRepository } from "../forges/forge.ts";
import { isIn, publishDraft } from "../forges/pull-requests.ts";
import type { AgentHub } from "./hub.ts";
import { PATIENCE_MS } from "./pull-request-watch.ts";

const RETRY_MS = 15_000;

/** A pull request that a run has yet to open or update. */
export interface Delivery {
  repository: ForgeRepository;
  draft: Draft;
  /** The task's, as it was when the run started. */
  earlier: PullRequestView | null;
  /** Whether the run pushed, so that its report replaces the one that is there. */
  hasPushed?: boolean;
  /** Set once an attempt has failed for the time being. */
  retryAt?: number;
}

export interface Delivered {
  sentence?: string;
  hasFailed?: boolean;
  /** What is left to do later. */
  left?: Delivery;
}

/** Opens or updates a run's pull request, and notes it on the task. It can be repeated, and never fails. */
export async function deliver(hub: AgentHub, run: { id: string; key: string }, delivery: Delivery): Promise<Delivered> {
  const { repository, draft, earlier, retryAt } = delivery;
  // Work that was turned down, or merged by squashing, is not offered again as it stands.
  if (earlier && !delivery.hasPushed) return {};
  if (retryAt && retryAt > Date.now()) return { left: delivery };
  const forge = forgeFor(repository);
  try {
    let replaces = delivery.hasPushed ?? false;
    if (retryAt) {
      const { task, runs } = await hub.call("get_task", { task_id: run.key });
      if (FINISHED.includes(task.status)) return {};
      replaces &&= !runs.some(({ id, branch, outcome }) => id > run.id && branch && outcome === "completed");
    }
    if (earlier?.state === "open" && isIn(forge, earlier.url)) {
      const now = retrying(PATIENCE_MS, () => forge.pullRequest(earlier.number));
      const { state = "open" } = (await unlessStatus(404, now)) ?? {};
      if (state !== "open") return { sentence: `${earlier.url} was ${state} during the run, and may lack its work.` };
    }
    const { url, number } = await retrying(PATIENCE_MS, () => publishDraft(forge, draft, replaces));
    await hub.call("record_pull_request", { task_id: run.key, url, number });
    return { sentence: `The pull request: ${url}` };
  } catch (error) {
    if (!(error instanceof ForgeUnavailable || error instanceof HubOffline))
      return { sentence: `The pull request could not be written. ${messageOf(error)}`, hasFailed: true };
    const left = {
      ...delivery,
      retryAt: (error instanceof ForgeUnavailable && error.retryAt) || Date.now() + RETRY_MS,
    };
    return { sentence: `The pull request will follow. ${messageOf(error)}`, left };
  }
}
