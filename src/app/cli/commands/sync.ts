import { existsSync } from "node:fs";
import * as v from "valibot";
import { readPointer } from "../../../core/projects/pointer.ts";
import type { Located } from "../../../core/projects/resolve.ts";
import { described, flag, text } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { noticesOf } from "../../../core/tools/reply.ts";
import { screenInput } from "../../../core/tools/screen.ts";
import { PrecedentError, UsageError } from "../../../lib/errors.ts";
import { updateAgentsFiles } from "../../../record/context/agents-file.ts";
import { PROJECT_PATH, writtenPart } from "../../../record/context/overview.ts";
import { SNAPSHOT } from "../../../record/history/operations.ts";
import type { LocalSession, Place } from "../../../record/session/local-session.ts";
import { type CommandResult, defineCommand } from "../command.ts";
import { syncAndCopy, syncNow, unattachedLine } from "../linking.ts";
import { embedRecord } from "../search-settings.ts";
import { printError } from "../terminal.ts";

export default defineCommand({
  description:
    "Take in hand edits, push to and pull from the hub if the project is linked, refresh the hub's copy of decisions in git, mark a snapshot in history and refresh our block in AGENTS.md.",
  input: v.object({
    message: v.optional(described(text(500), "The snapshot's name")),
    status: flag("Only show what is unpushed or in conflict, without asking the hub"),
    push_only: flag("Push, and leave what teammates changed for later"),
    copy_only: flag("For CI: only refresh the hub's copy of the decisions in git, and fail if that is refused"),
    replace_copy: flag("Make the hub's copy that of the default branch as it is now, even if that is a step back"),
  }),
  short: { message: "m" },
  examples: ["", '-m "Before the billing rewrite"', "--status"],
  async run(input, session) {
    const { message = "sync", status, push_only: pushOnly, replace_copy: replace } = input;
    const place = input as Place;
    screenInput({ message });
    const located = await session.locate(place);
    const { project } = located;
    if ([status, pushOnly, input.copy_only || replace].filter(Boolean).length > 1)
      throw new UsageError("--status, --push-only and the flags for the hub's copy do not go together.");
    if (input.copy_only || (replace && !project.link)) return copyOnly(session, located, replace);
    if (status) {
      const mode = project.isInRepo ? "repo" : project.link ? "cloud" : "local";
      if (!project.link)
        return { text: unattachedLine(located) ?? `${project.name} is not linked to a hub.`, json: { mode } };
      const { syncStatus } = await import("../../../record/replicas/status.ts");
      const { lines, json } = await session.inProject("status", place, ({ store }) =>
        syncStatus(session.home, project, store),
      );
      return { text: lines.join("\n"), json: { mode, ...json } };
    }
    const sync = () => (pushOnly ? syncNow(session, located, true) : syncAndCopy(session, located, { replace }));
    const synced = project.link && (await sync().catch(unsynced));
    const unattached = unattachedLine(located);
    if (unattached) printError(unattached);
    const { text, json } = await session.inProject(SNAPSHOT, place, (context) => snapshot(context, located, message));
    return synced ? { ...synced, text: `${synced.text}\n${text}`, json: { ...json, ...synced.json } } : { text, json };
  },
});

/** It needs a login and a clone, and nothing else on this machine. */
async function copyOnly(
  { home }: LocalSession,
  { project, checkout }: Located,
  replace?: boolean,
): Promise<CommandResult> {
  if (!checkout?.git) throw new PrecedentError("not_a_repository", "Run this in a clone of the project's repository.");
  const [{ refreshCopy }, { askForProject }, { hubOfPointer }, { HubClient }] = await Promise.all([
    import("../../../record/replicas/git-copy/refresh.ts"),
    import("../../../record/replicas/link.ts"),
    import("../../../record/replicas/hub-calls.ts"),
    import("../../../core/projects/hub-client.ts"),
  ]);
  const { root } = checkout;
  const server = hubOfPointer(home, project.link?.server, readPointer(root)?.link?.server);
  const { copy } = await askForProject(home, server, { project: project.id });
  const report = await refreshCopy({ client: new HubClient(home, server), projectId: project.id, root, replace }, copy);
  if (!report)
    throw new PrecedentError("not_in_git", `The default branch of ${project.name} keeps no decisions in git.`);
  const { lines, outcome } = report;
  const failed = outcome === "refused" || (outcome === "behind" && replace);
  return { text: lines.join("\n"), json: { copy: report.copy, copy_outcome: outcome }, failed };
}

/** The rest of the command's work needs no hub. */
function unsynced(error: unknown): CommandResult & { json: object } {
  if (!(error instanceof PrecedentError)) throw error;
  const { code, message: reason, guidance } = error;
  printError(`Error: ${reason}${guidance ? `\n${guidance}` : ""}`);
  return {
    text: "Not synced with the hub. Nothing here is lost.",
    json: { error: { code, reason, guidance } },
    failed: true,
  };
}

async function snapshot(context: ToolContext, { project, checkout }: Located, message: string) {
  await context.store.refresh();
  const version = await context.store.note({ ...context.call.cause, summary: message });
  await embedRecord(context);
  const repos = new Set([...project.repos, ...(checkout ? [checkout.root] : [])].filter((repo) => existsSync(repo)));
  const updated = await updateAgentsFiles(context, [...repos], true);
  if (!(await context.readIfAble(PROJECT_PATH, writtenPart))) {
    context.warnings.push(
      `${project.folder}/${PROJECT_PATH} is not filled in, so agents are not told what the project is for.`,
    );
  }
  for (const notice of noticesOf(context)) printError(notice);
  return {
    text: [`Snapshot at version ${version}.`, ...updated.map((file) => `Updated ${file}`)].join("\n"),
    json: { version, updated },
  };
}
