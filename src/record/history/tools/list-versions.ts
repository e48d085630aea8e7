import * as v from "valibot";
import type { ProjectRecord } from "../../../core/projects/project-record.ts";
import { folderOf } from "../../../core/store/paths.ts";
import { described, integer, text } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { labelOf, numberOfPath, stemOf } from "../../decisions/decision.ts";
import { decisionNumbered } from "../../decisions/decisions.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import { type Entry, LABELS } from "../../memories/entry.ts";
import { idIn } from "../../memories/format.ts";
import { CONVENTIONS, MEMORIES } from "../../memories/kinds.ts";
import { sourcesOf } from "../../memories/sources.ts";
import { SPECS } from "../../specs/kind.ts";
import { idOf, keyOf } from "../../specs/specs.ts";
import { recordAt, SCOPE } from "../scope.ts";
import { subjectOf } from "../subject.ts";
import { versionsOf, versionsText } from "../versions.ts";

const MAX_CHANGES = 200;

export default defineTool({
  description: "List who changed the record and when, newest first.",
  input: v.object({
    path: v.optional(described(text(1024), "Only the versions that touched this file")),
    limit: v.optional(integer(1, 10_000), 50),
    scope: SCOPE,
  }),
  positional: ["path"],
  examples: ["", "stack.md"],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  async run({ path, limit, scope }, context) {
    const record = await recordAt(context, scope);
    const titleOf = await titlesIn(context, record);
    const found = await versionsOf(record.store, { path, limit: limit + 1 });
    const versions = found.slice(0, limit).map((version) => ({
      ...version,
      changes: version.changes.slice(0, MAX_CHANGES),
      title: titleOf(subjectOf(version)),
      change_count: version.changes.length,
    }));
    const scopes = path === undefined ? (await sourcesOf(context, MEMORIES)).map((one) => one.scope) : undefined;
    return { versions, more: found.length > limit, scopes };
  },
  text: ({ versions }) => versionsText(versions),
});

/** What a file is called today, if it is still there and has a title. */
async function titlesIn(context: ToolContext, record: ProjectRecord): Promise<(path: string) => string | undefined> {
  const decisions = await context.collection(DECISIONS, context.call.record);
  const sources = [await context.collection(MEMORIES, record), await context.collection(CONVENTIONS, record)];
  return (path) => {
    const spec = folderOf(path) === SPECS.folder && keyOf(path);
    if (spec) return idOf(spec);
    const decision = folderOf(path) === DECISIONS.folder && decisionNumbered(decisions, numberOfPath(path) ?? -1);
    if (decision) return `${labelOf(decision.number)} ${decision.title}`;
    const id = idIn(stemOf(path));
    return id && sources.flatMap((entries): Entry[] => entries.find(LABELS.id(id), 1))[0]?.title;
  };
}
