import { existsSync } from "node:fs";
import * as v from "valibot";
import { wiringAt, wiringFields, wiringLines } from "../../../agents/hosts/diagnose.ts";
import { described } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { hasAgentsBlock } from "../../../record/context/agents-file.ts";
import { coverageOf, coverageText } from "../../../record/decisions/coverage.ts";
import { STATUSES } from "../../../record/decisions/decision.ts";
import { LABELS } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { openQuestions, QUESTIONS_PATH } from "../../../record/decisions/questions.ts";
import { LABELS as ENTRY_LABELS, type Entry, type EntryKind } from "../../../record/memories/entry.ts";
import { CONVENTIONS, MEMORIES } from "../../../record/memories/kinds.ts";
import { countOf, sourcesOf } from "../../../record/memories/sources.ts";
import { unattachedLine } from "../linking.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "Show where the record is, what it holds, what waits for a person and how each host is wired.",
  input: v.object({
    probe: v.optional(described(v.boolean(), "Changes nothing: only `doctor` starts the server and the hooks"), true),
  }),
  examples: ["", "--json"],
  operation: "status",
  pullsFirst: true,
  async run(_input, context, { project, checkout }, { home }) {
    const hosts = await wiringAt(home, checkout?.root ?? project.repos.find((repo) => existsSync(repo)));
    const decisions = await context.collection(DECISIONS);
    const counts = STATUSES.map((status) => [status, decisions.count(LABELS.status(status))] as const);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const questions = (await context.readIfAble(QUESTIONS_PATH, openQuestions))?.length ?? 0;
    const repos = project.repos.map((path) => ({ path, agents_md: hasAgentsBlock(path) }));
    const waiting = decisions.count(LABELS.status("proposed"));
    const triggers = decisions.count(LABELS.triggersProposed);
    const proposals = await proposedEntries(context);
    const inAll = proposals.reduce((sum, [, count]) => sum + count, waiting + triggers);
    const coverage = coverageOf(decisions);
    const sync =
      project.link &&
      (await (await import("../../../record/replicas/status.ts")).syncStatus(home, project, context.store));
    const logs = context.call.overlay
      ? await (await import("../../../record/logs/follow/examine.ts")).followedLogsOf(context)
      : [];
    const lines = [
      `Project:     ${project.name} (${project.id})`,
      `Record:      ${project.folder}`,
      ...repos.map(
        ({ path, agents_md }) =>
          `Repository:  ${path}${agents_md ? "" : " (no block in AGENTS.md; `precedent sync` adds it)"}`,
      ),
      ...logs.map(({ text }) => `Following:   ${text}`),
      `Decisions:   ${
        counts
          .filter(([, count]) => count > 0)
          .map(([status, count]) => `${count} ${status}`)
          .join(", ") || "none yet"
      }`,
      ...(coverage.decisions > 0 ? [`Triggers:    ${coverageText(coverage)}`] : []),
      `Questions:   ${questions} open`,
      ...(inAll > 0 ? [`Waiting:     ${inAll} to approve or reject (precedent inbox)`] : []),
      ...(sync?.lines ?? [unattachedLine({ project, checkout }) ?? []].flat()),
      ...hosts.flatMap(wiringLines),
    ];
    return {
      text: lines.join("\n"),
      json: {
        project: project.name,
        project_id: project.id,
        store_path: project.folder,
        repos,
        logs: logs.map(({ json }) => json),
        agents_md: repos.length > 0 && repos.every(({ agents_md }) => agents_md),
        decisions: { local: total, ...Object.fromEntries(counts) },
        coverage,
        open_questions: questions,
        waiting: { decisions: waiting, triggers, ...Object.fromEntries(proposals) },
        sync: sync?.json,
        ...wiringFields(hosts),
      },
    };
  },
});

async function proposedEntries(context: ToolContext): Promise<[name: string, count: number][]> {
  const counts: [string, number][] = [];
  for (const kind of [CONVENTIONS, MEMORIES] as EntryKind<Entry>[])
    counts.push([kind.name, countOf(await sourcesOf(context, kind), ENTRY_LABELS.proposed)]);
  return counts;
}
