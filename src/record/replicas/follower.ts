import { setTimeout as sleep } from "node:timers/promises";
import { HubOffline } from "../../core/projects/hub-client.ts";
import { listProjects } from "../../core/projects/registry.ts";
import type { Located } from "../../core/projects/resolve.ts";
import { Settings } from "../../core/projects/settings.ts";
import { messageOf } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { type Host, heldText, Replica } from "./replica.ts";

const TIMEOUT_MS = 15_000;

/** Syncs a linked project now and after each pause, until `signal` or an unlink ends it. `tell` hears each thing once. */
export async function follow(
  host: Host,
  { project: { id }, checkout }: Located,
  signal: AbortSignal,
  tell: (news: string) => void,
): Promise<void> {
  let told = new Set<string>();
  while (!signal.aborted) {
    let [news, seconds]: [string[], number] = [[], 60];
    try {
      const project = listProjects(host.home).find((one) => one.id === id);
      seconds = (await Settings.load(host.home)).get("sync.seconds");
      if (!project?.link || seconds === 0) return;
      news = await Replica.open(host, { project, checkout }, { timeoutMs: TIMEOUT_MS, signal }, async (replica) => {
        await replica.sync();
        // They stay in the state, since this session may end without another call.
        return [...(replica.state.get("notices") ?? []), ...Array.from(replica.held.values(), heldText)];
      });
    } catch (error) {
      news =
        error instanceof HubOffline || signal.aborted
          ? [...told]
          : [`The record is not being synced: ${messageOf(error)}`];
    }
    for (const item of news) if (!told.has(item)) tell(oneLine(item, 600));
    told = new Set(news);
    await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
  }
}
