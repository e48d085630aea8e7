import { plural } from "../../lib/text.ts";
import { type DecisionSummary, type Decisions, LABELS } from "./decisions.ts";

/** How much of the record can fire. Each figure counts decisions in force. */
export interface Coverage {
  decisions: number;
  /** They name files or rejected options, so a change can be checked against them. */
  checkable: number;
  /** They have a rule and requests that it applies to. */
  annotated: number;
  /** Their text has changed since their triggers were written. */
  outdated: number;
}

export function coverageOf(decisions: Pick<Decisions, "count">): Coverage {
  const count = (figure: keyof Coverage): number => decisions.count(LABELS.counted(figure));
  return {
    decisions: count("decisions"),
    checkable: count("checkable"),
    annotated: count("annotated"),
    outdated: count("outdated"),
  };
}

/** It is in force, but no command, edit or diff can set it off, and a prompt only by chance. */
export function lacksTriggers({ status, isSeed, rejected, triggers }: DecisionSummary): boolean {
  const { applies_when: requests, files_affected: files, files_added: newFiles } = triggers;
  return status === "active" && !isSeed && rejected.length === 0 && !(requests ?? files ?? newFiles);
}

export const HOW_TO_RAISE = "`precedent annotate` adds triggers.";

export function checkableText({ decisions, checkable }: Pick<Coverage, "decisions" | "checkable">): string {
  return `${checkable} of ${plural(decisions, "decision")} ${checkable === 1 ? "names" : "name"} files or rejected options`;
}

export function coverageText(coverage: Coverage): string {
  const { decisions, checkable, annotated, outdated } = coverage;
  if (decisions === 0) return "No decision is in force, so none can be raised.";
  return [
    `${checkableText(coverage)}, and ${annotated} ${annotated === 1 ? "says" : "say"} when ${annotated === 1 ? "it applies" : "they apply"}.`,
    ...(Math.min(checkable, annotated) < decisions ? [HOW_TO_RAISE] : []),
    ...(outdated > 0 ? [`The triggers of ${outdated} are older than the text (precedent review).`] : []),
  ].join(" ");
}
