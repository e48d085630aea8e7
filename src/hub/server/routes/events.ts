import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import { Turns } from "../../../lib/turns.ts";
import { type Actor, opens } from "../../data/access.ts";
import type { HubEvent } from "../../data/events.ts";
import { requireProject, visibleProjectIds } from "../../data/projects.ts";
import { authenticate, recognize } from "../authenticate.ts";
import type { Hub, HubRequest, Routes } from "../hub.ts";

// Keeps proxies from closing a quiet stream, and is when a quiet stream notices that its credential has ended.
const HEARTBEAT_MS = 15_000;
const MAX_BACKLOG = 5000;

/** The change feed as server-sent events, each shown only to those who may see what it is about. */
export const eventRoutes: Routes = (app, hub) => {
  app.get("/api/events", async (request) => {
    const actor = await authenticate(request, hub, "every");
    const named = request.req.query("project");
    const project = named === undefined ? undefined : await requireProject(hub.team.database, actor, named);
    request.header("X-Accel-Buffering", "no");
    return streamSSE(request, (stream) => follow(hub, request, stream, project?.id));
  });
};

async function follow(hub: Hub, request: HubRequest, stream: SSEStreamingApi, projectId?: string): Promise<void> {
  const { events } = hub.team;
  const turns = new Turns();
  let [sent, backlog] = [0, 0];
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  // The client comes back with its last id, so ending the stream is the answer to every fault.
  const inTurn = (work: () => Promise<unknown>): void => void turns.run(work).catch(end);

  const deliver = async (batch: HubEvent[]): Promise<void> => {
    const found = await recognize(request, hub);
    if (!found || found.ended) return end();
    const fresh = batch.filter(
      (event) => event.id > sent && (!projectId || (event.projectId ?? projectId) === projectId),
    );
    for (const { id, type, time, projectId: about, data } of await visibleTo(hub, found.actor, fresh))
      await stream.writeSSE({ id: String(id), data: JSON.stringify({ type, time, project_id: about, ...data }) });
    sent = Math.max(sent, batch.at(-1)?.id ?? 0);
  };

  const endFirstTurn = await turns.take();
  const unsubscribe = await events.subscribe((batch) => {
    backlog += batch.length;
    if (backlog > MAX_BACKLOG) return end();
    inTurn(() => deliver(batch).then(() => (backlog -= batch.length)));
  });
  const heartbeat = setInterval(() => inTurn(() => deliver([]).then(() => stream.write(":\n\n"))), HEARTBEAT_MS);
  stream.onAbort(end);
  hub.stopping.addEventListener("abort", end);
  hub.metrics.streams.inc();
  try {
    const newest = await events.newestId();
    const last = Number(request.req.header("last-event-id") ?? Number.NaN);
    const missed = Number.isSafeInteger(last) ? await events.after(last) : [];
    // Ids have no gaps, so this holds only if nothing that was missed has been pruned or left out.
    const resumed = last === newest || (missed[0]?.id === last + 1 && (missed.at(-1)?.id ?? 0) >= newest);
    sent = resumed ? last : newest;
    await stream.writeSSE({ id: String(sent), data: JSON.stringify({ type: "ready", resumed }), retry: 1000 });
    if (resumed) await deliver(missed);
    endFirstTurn();
    if (!hub.stopping.aborted && !stream.aborted) await ended;
  } finally {
    hub.metrics.streams.dec();
    hub.stopping.removeEventListener("abort", end);
    clearInterval(heartbeat);
    unsubscribe();
  }
}

async function visibleTo({ team }: Hub, actor: Actor, events: HubEvent[]): Promise<HubEvent[]> {
  const heard = events.filter(
    ({ scope, memberId }) => opens(actor, scope) && (!memberId || memberId === actor.member.id),
  );
  const ids = [...new Set(heard.flatMap(({ projectId }) => projectId ?? []))];
  if (ids.length === 0) return heard;
  const visible = await visibleProjectIds(team.database, actor).where("projects.id", "in", ids).execute();
  return heard.filter(({ projectId }) => !projectId || visible.some(({ id }) => id === projectId));
}
