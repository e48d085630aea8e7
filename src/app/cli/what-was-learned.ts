import { posixCommand } from "../../agents/hosts/shell.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { messageOf, PrecedentError } from "../../lib/errors.ts";
import { oneLine, plural, someOf } from "../../lib/text.ts";
import { coverageOf } from "../../record/decisions/coverage.ts";
import { LABELS } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { relatedDecisions } from "../../record/decisions/related.ts";
import { type Finding, nameOf } from "../../record/discovery/finding.ts";
import { discoverHere } from "../../record/discovery/findings-here.ts";
import { findingsNamedIn, worthTelling } from "../../record/discovery/reminders.ts";
import { byCommit, commitText } from "../../record/discovery/text.ts";
import { LABELS as ENTRY_LABELS } from "../../record/memories/entry.ts";
import { CONVENTIONS } from "../../record/memories/kinds.ts";
import { relatedConventions } from "../../record/memories/related-conventions.ts";

const BEST_COMMITS = 5;
const MAX_TRIES = 10;

export interface Learned {
  decisions: number;
  /** How many of them lack a rule or requests. */
  without_triggers: number;
  logs: string[];
  conventions: number;
  findings: Finding[];
  total_findings: number;
  /** A command that has been seen to give a hit. */
  try: string | undefined;
}

/** What Precedent knows of a repository once it is adopted. */
export async function whatWasLearned(context: ToolContext, logs: string[]): Promise<Learned> {
  const decisions = await context.collection(DECISIONS);
  const conventions = await context.collection(CONVENTIONS);
  const findings = await worthTelling(context, await findingsOrNone(context));
  const active = decisions.find(LABELS.status("active"), 200);
  const names = [
    ...active
      .flatMap(({ rejected }) => rejected.map(({ name }) => name))
      .filter((name) => /^[\w.@/-]{2,30}$/.test(name))
      .slice(0, MAX_TRIES),
    ...findings
      .slice(0, MAX_TRIES)
      .flatMap((finding) =>
        finding.kind === "rolled_back" ? `${finding.name} ${finding.from}` : (nameOf(finding) ?? []),
      ),
  ];
  const titles = [...active, ...conventions.find(ENTRY_LABELS.inForce, MAX_TRIES)].map(({ title }) => title);
  const changes = findings.flatMap((finding) => (finding.kind === "reverted" ? finding.change : []));
  const approaches = [
    ...names.map((name) => `Use ${name}`),
    ...changes.slice(0, MAX_TRIES),
    ...titles.slice(0, MAX_TRIES),
  ];
  const approach = await firstWithHit(
    context,
    approaches.map((text) => oneLine(text).replace(/^-+/, "")),
  );
  const coverage = coverageOf(decisions);
  return {
    decisions: decisions.count(LABELS.status("active")),
    without_triggers: coverage.decisions - coverage.annotated,
    logs,
    conventions: conventions.count(ENTRY_LABELS.inForce),
    findings: byCommit(findings).slice(0, BEST_COMMITS).flat(),
    total_findings: findings.length,
    try: approach && posixCommand(["precedent", "check-decision", approach]),
  };
}

/** A damaged history is no reason to leave a repository half adopted. */
async function findingsOrNone(context: ToolContext): Promise<Finding[]> {
  try {
    return (await discoverHere(context)).findings.filter(({ minor }) => !minor);
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
    context.warn(`Git's history was not read: ${messageOf(error)}`);
    return [];
  }
}

async function firstWithHit(context: ToolContext, approaches: string[]): Promise<string | undefined> {
  for (const approach of approaches) {
    const hasHit =
      (await findingsNamedIn(context, approach)).length > 0 ||
      (await relatedDecisions(context, approach)).some(({ strong }) => strong) ||
      (await relatedConventions(context, approach)).some(({ strength }) => strength === "strong");
    if (hasHit) return approach;
  }
  return undefined;
}

export function learnedText({
  decisions,
  logs,
  conventions,
  findings,
  total_findings: total,
  ...learned
}: Learned): string {
  const where =
    logs.length > 0
      ? `, from ${someOf(
          logs.map((log) => oneLine(log, 200)),
          5,
        )}`
      : "";
  const known = [
    ...(decisions > 0 ? [`${plural(decisions, "decision")} in force${where}`] : []),
    ...(conventions > 0 ? [plural(conventions, "convention")] : []),
    ...(total > 0 ? [`${plural(total, "finding")} in git's history of what was tried and given up`] : []),
  ];
  if (known.length === 0)
    return "Precedent found no decision log here, and nothing in git's history that was tried and given up.";
  return [
    `Precedent now has ${known.join("; ")}${total > findings.length ? ". The first of them:" : total > 0 ? ":" : "."}`,
    ...byCommit(findings).map(commitText),
    ...(total > 0
      ? ["`precedent discover` lists them all, and `precedent record-finding <name>` makes one a decision."]
      : []),
    ...(learned.without_triggers > 0
      ? [
          `\n${plural(learned.without_triggers, "decision")} would come up more reliably with triggers. ` +
            "`precedent annotate --with claude`, or `codex`, drafts them.",
        ]
      : []),
    ...(learned.try ? [`\nSee what an agent would be told: ${learned.try}`] : []),
  ].join("\n");
}
