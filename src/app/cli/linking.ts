import { existsSync } from "node:fs";
import * as v from "valibot";
import { readPointer } from "../../core/projects/pointer.ts";
import type { Project } from "../../core/projects/registry.ts";
import type { Located } from "../../core/projects/resolve.ts";
import { described } from "../../core/tools/arguments.ts";
import { messageOf } from "../../lib/errors.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { oneLine, plural } from "../../lib/text.ts";
import { updateAgentsFiles } from "../../record/context/agents-file.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { SNAPSHOT } from "../../record/history/operations.ts";
import type { GitCopy } from "../../record/replicas/git-copy/protocol.ts";
import type { Refreshing } from "../../record/replicas/git-copy/refresh.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import type { CommandResult } from "./command.ts";
import { printError } from "./terminal.ts";

const SYNC_TIMEOUT_MS = 30_000;
const PULL_TIMEOUT_MS = 10_000;

export const SERVER_ARGUMENT = v.optional(described(v.string(), "The hub, if this machine is signed in to several"));

/** Syncs a linked project. It counts as failed if a change had to stay behind. */
export async function syncNow(
  session: LocalSession,
  located: Located,
  pushOnly = false,
): Promise<CommandResult & { json: { pushed: number; pulled: number; copy?: GitCopy } }> {
  const { Replica } = await import("../../record/replicas/replica.ts");
  return Replica.open(session, located, { timeoutMs: SYNC_TIMEOUT_MS }, async (replica) => {
    await (pushOnly ? replica.push(true) : replica.sync());
    const [{ pushed, pulled }, notices] = [replica.counts, replica.takeNotices()];
    const done =
      pushed + pulled > 0
        ? `Pushed ${plural(pushed, "file")} and pulled ${pulled}.`
        : pushOnly
          ? "Nothing to push."
          : "Up to date with the hub.";
    return {
      text: [done, ...notices].join("\n"),
      json: { pushed, pulled, notices, copy: replica.state.get("copy") },
      failed: replica.held.size > 0,
    };
  });
}

/** Syncs, then offers the hub the default branch's decisions if they are in git. `isLinking` and `replace` are as there. */
export async function syncAndCopy(
  session: LocalSession,
  located: Located,
  options: Pick<Refreshing, "isLinking" | "replace"> = {},
): Promise<CommandResult & { json: object }> {
  const { project, checkout } = located;
  const synced = await syncNow(session, located);
  const root = [checkout?.root ?? [], project.repos].flat().find((repo) => existsSync(repo) && findGitCheckout(repo));
  const pointer = root ? readPointer(root) : undefined;
  const { copy: known } = synced.json;
  if (!root || !project.link || !(known || pointer?.isInRepo || pointer?.logs)) return synced;
  const [{ refreshCopy }, { HubClient }] = await Promise.all([
    import("../../record/replicas/git-copy/refresh.ts"),
    import("../../core/projects/hub-client.ts"),
  ]);
  const client = new HubClient(session.home, project.link.server);
  const report = await refreshCopy({ client, projectId: project.id, root, ...options }, known);
  if (!report) return synced;
  // So that `sync --status` knows of it.
  if (report.outcome === "copied") await pullFirst(session, { project: project.id, cwd: root });
  const [done, ...notices] = synced.text.split("\n");
  const isQuiet = project.isInRepo || (report.outcome !== "current" && synced.json.pushed + synced.json.pulled === 0);
  return {
    text: [...(isQuiet ? [] : [done]), ...notices, ...report.lines].join("\n"),
    json: { ...synced.json, copy: report.copy, copy_outcome: report.outcome },
    // A viewer's or an agent's sync is not wrong for being unable to refresh the copy.
    failed: synced.failed || (report.outcome !== "copied" && options.replace === true),
  };
}

/** Brings a replica up to date for a read, or else says how old it is. */
export async function pullFirst(session: LocalSession, place: Place): Promise<void> {
  // The read itself reports a project that cannot be found.
  const located = await session.locate(place).catch(() => undefined);
  if (!located?.project.link) return;
  const { Replica } = await import("../../record/replicas/replica.ts");
  let syncedAt: string | undefined;
  await Replica.open(session, located, { timeoutMs: PULL_TIMEOUT_MS }, (replica) => {
    syncedAt = replica.state.get("syncedAt");
    return replica.pull();
  }).catch((error: unknown) =>
    printError(
      `Warning: ${messageOf(error)} This leaves out what reached the hub since ${syncedAt ?? "the last sync"}.`,
    ),
  );
}

/** What follows `link` and `attach`. */
export async function firstSync(
  session: LocalSession,
  project: Project,
  { isLinking = false } = {},
): Promise<CommandResult & { json: object }> {
  const { id, name, folder, repos, link } = project;
  const synced = await syncAndCopy(session, { project, checkout: undefined }, { isLinking });
  await session.inProject("attach", { project: id }, async (context) => {
    await context.store.note({ ...context.call.cause, operation: SNAPSHOT, summary: "Linked to the hub" });
    // Indexed now, so that the first check or hook does not have to.
    await context.collection(DECISIONS);
    await updateAgentsFiles(context, repos, true);
  });
  return {
    text: [`${name} (${id}) is linked to ${link?.server}.`, `Record:      ${folder}`, synced.text].join("\n"),
    json: {
      id,
      name,
      store_path: folder,
      repo_paths: repos,
      mode: project.isInRepo ? "repo" : "cloud",
      server_url: link?.server,
      ...synced.json,
    },
    failed: synced.failed,
  };
}

/** For a clone that works from its decisions in git, and so has had no reason to attach. */
export function unattachedLine({ project, checkout }: Located): string | undefined {
  const pointer = project.link || !checkout ? undefined : readPointer(checkout.root);
  if (!pointer?.link || !(pointer.isInRepo || pointer.logs)) return undefined;
  return `Hub:         ${oneLine(pointer.link.server, 200)} (not attached on this machine: precedent attach)`;
}

export const SHARE_LINK =
  "Commit .precedent/config.json. A teammate needs `precedent invite-member` or `add-project-member` from an admin, and then runs `precedent adopt` in their clone.";

export function withNext(result: CommandResult, step: string): CommandResult {
  return { ...result, text: `${result.text}\nNext:        ${step}` };
}

/** Pushes what commands such as `import` and `config` wrote to replicas. The write stands whether or not this works. */
export async function pushWritten(session: LocalSession): Promise<void> {
  for (const located of [...session.unpushed.values()]) {
    const said = await syncNow(session, located).then(
      ({ text }) => text.split("\n").slice(1),
      (error: unknown) => [`${messageOf(error)} This is saved here, and \`precedent sync\` will push it.`],
    );
    for (const line of said) printError(`Warning: ${line}`);
  }
}
