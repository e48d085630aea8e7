import * as v from "valibot";
import { maskSecrets } from "../../../core/store/secrets.ts";
import { described, integer, text } from "../../../core/tools/arguments.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { labelOf, numberIn } from "../../../record/decisions/decision.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { visibleProjectIds } from "../../data/projects.ts";
import { ADDRESS, MAX_TEXT, WRITES } from "../arguments.ts";
import { announce } from "../board.ts";
import { endClaim, isClaimed } from "../claims.ts";
import { addComment } from "../comments.ts";
import { checkIsSupervisor, lockTask } from "../editing.ts";
import { noteLinks } from "../links.ts";
import { closeRun, openRunOf, type Report, type RunView, runQuery, runViews } from "../runs.ts";
import { saveTask } from "../tasks.ts";
import { noteRunUsage, spentToday, USAGE } from "../usage.ts";
import { viewOf } from "../view.ts";

const FINDING = v.object({
  message: text(2000),
  decision: v.optional(text(40)),
  path: v.optional(text(1000)),
  line: v.optional(integer(0)),
});

export default defineHubTool({
  ...WRITES,
  supervisorOnly: true,
  // Nobody is there to correct a run's output, so a secret in it is masked and the rest is kept.
  takesSecret: true,
  description: "For a supervisor: report on a run, which ends its claim and its token.",
  input: v.object({
    run_id: text(40),
    outcome: v.picklist(["completed", "failed", "timeout", "over_budget", "cancelled"]),
    ...USAGE,
    model: v.optional(described(text(100), "The one that ran")),
    commits: v.optional(integer(0)),
    branch: v.optional(text(250)),
    diff_url: v.optional(ADDRESS),
    decisions: v.optional(described(v.pipe(v.array(text(40)), v.maxLength(200)), "Those in its brief")),
    findings: v.optional(v.pipe(v.array(FINDING), v.maxLength(200))),
    summary: v.optional(described(text(MAX_TEXT), "Kept with the run")),
    comment: v.optional(described(text(MAX_TEXT), "Posted as yours, so the task does not come back to you")),
  }),
  examples: ["--run-id 01JH8Z3V5T9QW2K4M6N7P8R0SX --outcome completed --commits 2 --branch agent/APP-12"],
  async run(input, context) {
    const { database, team, member, actor } = context;
    const own = runQuery(database).where("runs.id", "=", input.run_id).where("runs.member_id", "=", member.id);
    const found = await own.where("project_id", "in", visibleProjectIds(database, actor)).executeTakeFirst();
    if (!found) throw new PrecedentError("not_found", "You have no run with that id.");
    const { board, task } = await lockTask(context, found.task_id);
    checkIsSupervisor(board);

    const { masked, kinds } = withoutSecrets(input);
    const { summary, commits, branch, diff_url, findings, comment, model } = masked;
    const numbers = (input.decisions ?? []).flatMap((id) => numberIn(id) ?? []);
    const report: Report = {
      summary,
      commits,
      branch,
      diff_url,
      findings,
      decisions: [...new Set(numbers)].map(labelOf),
    };
    // What a late run cost, and where its work lies, are still worth knowing. A second report changes nothing.
    const first = database.updateTable("runs").where("id", "=", found.id).where("report", "is", null);
    if ((await first.set({ report: JSON.stringify(report) }).executeTakeFirstOrThrow()).numUpdatedRows > 0) {
      const elapsed = Date.parse(found.finished_at ?? board.time) - Date.parse(found.started_at);
      await noteRunUsage(database, found.id, { ...input, duration_ms: input.duration_ms ?? elapsed });
      if (model) await database.updateTable("usage").set({ model }).where("id", "=", found.id).execute();
      await noteLinks(database, task.id, "shown", report.decisions ?? []);
    }

    const open = await openRunOf(database, task);
    const accepted = open?.id === found.id && isClaimed(task, board.time);
    if (accepted) {
      if (comment?.trim()) await addComment(board, task, comment);
      if (branch) await saveTask(board, task, "task.updated", { branch });
      await closeRun(board, task, open, input.outcome, commits);
      await endClaim(board, task, "cancelled");
    } else if (open?.id === found.id) await endClaim(board, task, "lost");
    else await announce(board, "run.finished", { task: task.id, run: found.id });

    const run = (await runViews(own))[0] as RunView;
    const spent = await spentToday(database, member.id);
    return { status: "ok", accepted, run, task: await viewOf(team, task), masked: kinds, spent_today: spent };
  },
  text: ({ accepted, run, task, masked }) =>
    [
      accepted
        ? `The run on ${task.id} ended: ${run.outcome}.`
        : `The run had ended already (${run.outcome}). ${task.id} is unchanged.`,
      task.set_aside && `${task.id} is set aside: ${task.set_aside}`,
      masked.length > 0 && `Masked: ${masked.join(", ")}.`,
    ]
      .filter(Boolean)
      .join("\n"),
});

function withoutSecrets<Value>(value: Value): { masked: Value; kinds: string[] } {
  const kinds = new Set<string>();
  const masked = JSON.parse(JSON.stringify(value), (_key, inner) => {
    if (typeof inner !== "string") return inner;
    const screened = maskSecrets(inner.replaceAll("\0", ""));
    for (const kind of screened.kinds) kinds.add(kind);
    return screened.text;
  });
  return { masked, kinds: [...kinds] };
}
