import { existsSync } from "node:fs";
import * as v from "valibot";
import type { Located } from "../../../core/projects/resolve.ts";
import { described, flag, text } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { noticesOf } from "../../../core/tools/reply.ts";
import { screenInput } from "../../../core/tools/screen.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { updateAgentsFiles } from "../../../record/context/agents-file.ts";
import { PROJECT_PATH, writtenPart } from "../../../record/context/overview.ts";
import { SNAPSHOT } from "../../../record/history/operations.ts";
import type { Place } from "../../../record/session/local-session.ts";
import { type CommandResult, defineCommand } from "../command.ts";
import { syncNow } from "../linking.ts";
import { embedRecord } from "../search-settings.ts";
import { printError } from "../terminal.ts";

export default defineCommand({
  description:
    "Take in hand edits, push to and pull from the hub if the project is linked, mark a snapshot in history and refresh our block in AGENTS.md.",
  input: v.object({
    message: v.optional(described(text(500), "The snapshot's name")),
    status: flag("Only show what is unpushed or in conflict, without asking the hub"),
    push_only: flag("Push, and leave what teammates changed for later"),
  }),
  short: { message: "m" },
  examples: ["", '-m "Before the billing rewrite"', "--status"],
  async run(input, session) {
    const { message = "sync", status, push_only: pushOnly } = input;
    const place = input as Place;
    screenInput({ message });
    const located = await session.locate(place);
    const { project } = located;
    if (status) {
      if (!project.link) return { text: `${project.name} is not linked to a hub.`, json: { mode: "local" } };
      const { syncStatus } = await import("../../../record/replicas/status.ts");
      const { lines, json } = await session.inProject("status", place, ({ store }) =>
        syncStatus(session.home, project, store),
      );
      return { text: lines.join("\n"), json: { mode: "cloud", ...json } };
    }
    const synced = project.link && (await syncNow(session, located, pushOnly).catch(unsynced));
    const { text, json } = await session.inProject(SNAPSHOT, place, (context) => snapshot(context, located, message));
    return synced ? { ...synced, text: `${synced.text}\n${text}`, json: { ...json, ...synced.json } } : { text, json };
  },
});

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
