import { maskSecrets } from "../../core/store/secrets.ts";
import { quoteBlock, quoteLine } from "../../core/tools/quote.ts";
import { clip, withoutInvisibles } from "../../lib/text.ts";
import type { DiffReport } from "../../record/review/check-changes.ts";
import { reportMarkdown } from "../../record/review/report-formats.ts";
import type { InputOf } from "./hub.ts";
import type { RunNotes } from "./journal.ts";
import { hubLabelIn } from "./own-record.ts";

const MAX_MESSAGE = 20_000;
const MAX_FINDINGS = 100;

export type Report = InputOf<"finish_run">;

/** How a run went, before its work is put away. */
export interface Ending {
  outcome: Report["outcome"];
  /** Ours, for a run that did not complete. */
  reason?: string;
  /** What a program printed. */
  output?: string;
  /** The model's last words. */
  message?: string;
  remarks?: string[];
  findings?: DiffReport;
  /** The agent moved the task or gave it to someone. */
  isHandedOn?: boolean;
}

/** Where a run's work went. */
export interface Whereabouts {
  commits: number;
  branch?: string;
  diffUrl?: string;
  /** The remote's branch for the task holds it all, since this run's push or an earlier one. */
  published?: "now" | "before";
  sentences: string[];
  /** The work is not where the next agent or the reviewer will look for it. */
  hasFailed?: boolean;
}

/**
 * Only a run that completed and got somewhere is reported in a comment, since an agent's comment keeps the task from
 * coming back to it. Only its commits count as progress, or a run that always times out would never be set aside.
 */
export function reportOf({ run, spend, model, decisions }: RunNotes, ending: Ending, work: Whereabouts): Report {
  const { outcome, reason, output, message = "", remarks = [], findings, isHandedOn } = ending;
  const kinds = new Set<string>();
  const screened = (text: string): string => {
    const masked = maskSecrets(withoutInvisibles(text));
    for (const kind of masked.kinds) kinds.add(kind);
    return masked.text;
  };
  const paragraphs = [
    screened([reason, ...work.sentences, ...remarks].filter(Boolean).join(" ")),
    clip(screened(message), MAX_MESSAGE),
    output && quoteBlock(screened(output).slice(-MAX_MESSAGE)),
    findings && findings.files_changed > 0 && screened(reportMarkdown(findings)),
  ];
  const notice = kinds.size > 0 && `Masked as secret: ${[...kinds].join(", ")}.`;
  const text = [...paragraphs, notice].filter(Boolean).join("\n\n");
  const commits = outcome === "completed" ? work.commits : 0;
  const isComment = outcome === "completed" && (commits > 0 || isHandedOn);
  return {
    run_id: run,
    outcome: outcome === "completed" && work.hasFailed ? "failed" : outcome,
    ...spend,
    model: model?.slice(0, 100),
    commits,
    branch: work.branch,
    diff_url: work.diffUrl,
    decisions,
    findings: findings?.rejected.slice(0, MAX_FINDINGS).map(({ id, alternative, reason: why, path, line }) => ({
      message: screened(`Uses ${quoteLine(alternative, 100)}, which was rejected${why && `: ${quoteLine(why, 500)}`}`),
      decision: hubLabelIn(id),
      path: clip(path, 1000),
      line,
    })),
    ...(isComment ? { comment: text, summary: paragraphs[0] || undefined } : { summary: text }),
  };
}
