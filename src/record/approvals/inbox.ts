import * as v from "valibot";
import type { ToolContext, WaitingOnHub } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { oneLine } from "../../lib/text.ts";
import { type WaitingTriggers, waitingTriggers } from "../annotations/verdicts.ts";
import { labelOf } from "../decisions/decision.ts";
import { LABELS } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { openQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { type Row, rowFields, rowText } from "../decisions/rows.ts";
import { LABELS as ENTRY_LABELS, type Entry, type EntryKind } from "../memories/entry.ts";
import { CONVENTIONS, MEMORIES } from "../memories/kinds.ts";
import { labelled, sourcesOf, viewOf } from "../memories/sources.ts";
import { entryLine } from "../memories/text.ts";
import { triggerLines } from "../triggers/text.ts";

export default defineTool({
  description:
    "List what waits for a person: the record's proposals and open questions, and in a linked project its tasks, harness versions and sync conflicts.",
  input: v.object({}),
  examples: [""],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  pullsFirst: true,
  async run(_input, context) {
    const decisions = await context.collection(DECISIONS);
    const proposed = decisions.find(LABELS.status("proposed"));
    const questions = (await context.readIfAble(QUESTIONS_PATH, openQuestions)) ?? [];
    return {
      decisions: proposed.map((decision) => ({ ...rowFields(decision), author: decision.author })),
      triggers: waitingTriggers(decisions),
      conventions: await proposedEntries(context, CONVENTIONS),
      memories: await proposedEntries(context, MEMORIES),
      questions: questions.map(({ id, text }) => ({ id, text })),
      ...(await context.call.waitingOnHub?.()),
    };
  },
  text({ decisions, triggers, conventions, memories, questions, tasks, harness_versions: versions, conflicts = [] }) {
    const sections = [
      section("Proposed decisions", "show-decision, then approve or reject", decisions.map(proposalText)),
      section(
        "Proposed triggers",
        "approve-triggers or reject-triggers, with ids or --all",
        triggers.map(triggersText),
      ),
      section("Proposed conventions and memories", "approve or reject", [
        ...conventions.map((one) => [entryLine(one), ...triggerLines(one.triggers)].join("\n  ")),
        ...memories.map(entryLine),
      ]),
      section("Tasks", "get-task, then move-task or add-task-comment", (tasks ?? []).map(taskText)),
      section(
        "Proposed harness versions",
        "approve-harness-version or reject-harness-version",
        (versions ?? []).map(
          ({ harness, version, author }) => `- ${oneLine(`${harness} ${version}`)} by ${quoteLine(author, 60)}`,
        ),
      ),
      section(
        "Sync conflicts",
        "list-conflicts <id>, then resolve-conflict",
        conflicts.map(({ id, path }) => `- ${id} ${oneLine(path)}`),
      ),
      section(
        "Open questions",
        "flag-question --resolved-by <decision> --targets <id>",
        questions.map(({ id, text }) => `- ${id} ${quoteLine(text, 200)}`),
      ),
    ].flat();
    const unknown = [
      ...(tasks === null ? ["Tasks are left out, since the hub's board could not be read."] : []),
      ...(versions === null ? ["Harness versions are left out, since the hub could not be asked."] : []),
    ];
    return [sections.join("\n\n") || "Nothing waits.", ...unknown].join("\n\n");
  },
});

function section(title: string, commands: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title} (precedent ${commands}):\n${lines.join("\n")}`] : [];
}

function proposalText(row: Row & { author?: string }): string {
  return `${rowText(row)}${row.author ? ` by ${quoteLine(row.author, 60)}` : ""}`;
}

function triggersText({ number, title, author, changes }: WaitingTriggers): string {
  const by = author ? ` by ${quoteLine(author, 60)}` : "";
  return [`- ${labelOf(number)} ${quoteLine(title, 100)}${by}`, ...triggerLines(changes)].join("\n  ");
}

function taskText({ id, title, column, human }: NonNullable<WaitingOnHub["tasks"]>[number]): string {
  return `- ${oneLine(id)} ${quoteLine(title)} [${human ? quoteLine(column) : "set aside"}]`;
}

async function proposedEntries<Item extends Entry>(context: ToolContext, kind: EntryKind<Item>) {
  return labelled(await sourcesOf(context, kind), ENTRY_LABELS.proposed).map(viewOf);
}
