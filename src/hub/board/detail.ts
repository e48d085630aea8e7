import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../core/tools/quote.ts";
import { linesWithin, plural, withRest } from "../../lib/text.ts";
import type { Team } from "../data/team.ts";
import { blockersOf } from "./blockers.ts";
import { type EntryView, entryQuery } from "./comments.ts";
import { pickupOf } from "./pickup.ts";
import { pullRequestText } from "./pull-requests.ts";
import { type RunView, runQuery, runViews } from "./runs.ts";
import { liveTasks, type Task } from "./tasks.ts";
import { taskLine } from "./text.ts";
import { usageText, usageTotals } from "./usage.ts";
import { viewOf, viewsOf } from "./view.ts";

const MAX_ENTRIES = 100;
const MAX_SUBTASKS = 200;
const MAX_RUNS = 20;
const MAX_QUOTED = 14_000;
const MAX_SECTION = 2500;

/** Comments and activity come oldest first, runs newest first. */
export async function detailOf(team: Team, task: Task, skipComments = 0) {
  const { database } = team;
  const view = await viewOf(team, task);
  const entries = entryQuery(database, task).limit(MAX_ENTRIES);
  const subtasks = liveTasks(database).where("parent_id", "=", task.id).orderBy("number").limit(MAX_SUBTASKS);
  const author = database.selectFrom("members").select(["name", "kind"]).where("id", "=", task.created_by);
  return {
    task: view,
    author: await author.executeTakeFirstOrThrow(),
    pickup: await pickupOf(team, task, view),
    blockers: (await blockersOf(team, [task])).get(task.id) ?? [],
    subtasks: await viewsOf(team, await subtasks.execute()),
    comments: (await entries.where("task_entries.kind", "=", "comment").offset(skipComments).execute()).reverse(),
    activity: (await entries.where("task_entries.kind", "<>", "comment").execute()).reverse(),
    runs: await runViews(runQuery(database).where("runs.task_id", "=", task.id).limit(MAX_RUNS)),
    usage: await usageTotals(database).where("task_id", "=", task.id).executeTakeFirstOrThrow(),
  };
}

export function detailText(
  { task, author, pickup, blockers, subtasks, comments, runs, usage }: Awaited<ReturnType<typeof detailOf>>,
  { skip_comments: skipped, offset }: { skip_comments: number; offset: number },
): string {
  const rest = (end: number): string => `pass offset ${offset + end}`;
  const head = [
    taskLine(task).slice(2),
    `By ${quoteLine(author.name)} (${author.kind}). Revision ${task.revision}. ${pickup.reason}`,
    task.repository && `Repository: ${quoteLine(task.repository)}`,
    task.branch && `Branch: ${quoteLine(task.branch)}`,
    task.issue && `Issue: ${quoteLine(task.issue)}`,
    task.pull_request && `Pull request: ${pullRequestText(task.pull_request)}`,
    task.decisions.length > 0 && `Decisions: ${task.decisions.join(", ")}`,
    task.proposed_decisions.length > 0 && `Proposed by its runs: ${task.proposed_decisions.join(", ")}`,
    task.attachments.length > 0 && `Attached files: ${task.attachments.length}. list_attachments names them.`,
    task.spec_links.length > 0 && `Specs: ${task.spec_links.map((name) => quoteLine(name)).join(", ")}`,
    task.description && quoteBlock(task.description.slice(offset), { maxLength: MAX_QUOTED, rest }),
    section(
      "Waits for",
      blockers.map(({ id, title, open }) => `- ${id} ${quoteLine(title, 200)}${open ? "" : " [ended]"}`),
    ),
    section(
      "Subtasks",
      subtasks.map((subtask) => taskLine(subtask)),
    ),
    section(`Runs (${usageText(usage)})`, runs.map(runLine)),
  ]
    .filter(Boolean)
    .join("\n");
  const shown = linesWithin(comments.toReversed().map(commentText), MAX_REPLY_LENGTH - head.length - 200).reverse();
  const earlier = task.comment_count - skipped - shown.length;
  const note =
    earlier > 0 ? [`(${plural(earlier, "earlier comment")}: pass skip_comments ${skipped + shown.length})`] : [];
  return [head, ...(task.comment_count > 0 ? ["\nComments:", ...note, ...shown] : [])].join("\n");
}

function section(heading: string, lines: string[]): string | false {
  return lines.length > 0 && [`\n${heading}:`, ...withRest(linesWithin(lines, MAX_SECTION), lines.length)].join("\n");
}

function commentText({ author, author_kind: kind, created_at: time, body }: EntryView): string {
  const quoted = quoteBlock(body, { maxLength: MAX_QUOTED, rest: () => "the JSON reply has it whole" });
  return `${quoteLine(author ?? "")} (${kind}), ${time.slice(0, 16)}:\n${quoted}`;
}

function runLine(run: RunView): string {
  const facts = [
    run.outcome,
    run.productive === false && "unproductive",
    usageText(run),
    run.decisions?.length && `shown ${run.decisions.join(" ")}`,
  ];
  return [
    `- ${run.started_at.slice(0, 16)} ${quoteLine(run.agent)} [${facts.filter(Boolean).join(", ")}]`,
    ...(run.summary ? [`  ${quoteLine(run.summary, 400)}`] : []),
    ...(run.findings ?? []).slice(0, 5).map(({ message }) => `  Finding: ${quoteLine(message, 200)}`),
  ].join("\n");
}
