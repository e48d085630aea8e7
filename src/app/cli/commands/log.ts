import * as v from "valibot";
import { EVERY_ITEM } from "../../../core/search/collection.ts";
import { flag, integer } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { labelOf } from "../../../record/decisions/decision.ts";
import { LABELS } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { versionsOf, versionsText } from "../../../record/history/versions.ts";
import type { CommandResult } from "../command.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "List the record's versions, newest first. `precedent restore` brings one back.",
  input: v.object({
    path: v.optional(v.pipe(v.string(), v.description("Only the versions that touched this file"))),
    limit: v.optional(integer(1), 10),
    full: flag("Show the files of each version"),
    decisions: flag("List the decisions in force instead, oldest first"),
    all: flag("With --decisions, those of every status; otherwise no limit"),
  }),
  positional: ["path"],
  short: { limit: "n" },
  examples: ["", "-n 30 --full", "stack.md", "--decisions --all"],
  operation: "log",
  async run({ path, limit, full, decisions, all }, context) {
    if (decisions) return decisionLog(context, all);
    const versions = await versionsOf(context.store, { path, limit: all ? Number.POSITIVE_INFINITY : limit });
    return { text: versionsText(versions, full), json: versions };
  },
});

async function decisionLog(context: ToolContext, all: boolean | undefined): Promise<CommandResult> {
  const decisions = (await context.collection(DECISIONS)).find(all ? EVERY_ITEM : LABELS.status("active")).reverse();
  const lines = decisions.map(({ number, status, version, title, supersededBy }) => {
    return `${labelOf(number)}  ${status.padEnd(10)}  v${version}  ${title}${supersededBy === undefined ? "" : ` (see ${labelOf(supersededBy)})`}`;
  });
  const json = decisions.map(({ number, status, version, title, supersededBy }) => {
    return { num: number, status, version, title, superseded_by: supersededBy?.toString() ?? null };
  });
  return { text: lines.join("\n") || "No decisions.", json };
}
