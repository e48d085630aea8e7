import { decisionNumberOf, labelOf, stemOf } from "../../src/record/decisions/decision.ts";
import { subjectOf } from "../../src/record/history/subject.ts";
import type { Version } from "../../src/record/history/versions.ts";
import { sentenceCase } from "../ui/words.ts";

type Listed = Version & { title?: string; change_count?: number };

/** By operation. What it was done to follows each. */
const DEEDS: Record<string, string> = {
  propose_decision: "wrote",
  record_decision: "wrote",
  record_finding: "wrote",
  note: "wrote",
  edit_proposal: "edited",
  approve: "approved",
  reject: "rejected",
  retire: "retired",
  annotate_decision: "set the triggers of",
  annotate_decisions: "set the triggers of",
  approve_triggers: "approved the triggers of",
  reject_triggers: "rejected the triggers proposed for",
  store_memory: "noted",
  store_convention: "wrote",
  promote_memory: "shared",
  delete_memory: "deleted",
  delete_convention: "deleted",
  save_sdd_spec: "saved",
  save_sdd_artifact: "saved",
  update_sdd_change: "updated the change",
  link_sdd_change_memory: "linked a memory to",
  resolve_conflict: "settled a conflict in",
  restore: "restored",
  undo: "undid a change to",
};

/** These change an entry in place. One that has to wait adds a proposal instead. */
const ENTRY_CHANGES: Record<string, string> = {
  update: "edited",
  archive: "archived",
  restore: "restored",
  pin: "pinned",
  unpin: "unpinned",
};

/** These need no object. */
const WHOLE_DEEDS: Record<string, string> = {
  create_project: "created the project",
  init: "created the project",
  dismiss_finding: "dismissed a finding",
  config: "changed a setting",
  update_state: "updated the state",
  update_stack: "updated the stack",
  refresh_copy: "copied from git",
};

/** What its author did, to follow their name. `isWhole` says that it takes no object. */
export function deedOf({ trigger, trigger_detail: summary, changes }: Listed): { deed: string; isWhole?: boolean } {
  const deed = DEEDS[trigger];
  if (trigger === "propose_decision" && /^D\d+ v\d+$/.test(summary)) return { deed: "added an update to" };
  if (summary.startsWith("Proposed triggers")) return { deed: "proposed triggers for" };
  if (deed) return { deed };
  const change = ENTRY_CHANGES[trigger.replace(/_(?:memory|convention)$/, "")];
  if (change) return { deed: changes[0]?.kind === "added" ? "proposed a change to" : change };
  if (trigger.endsWith("_question")) return { deed: questionDeedOf(trigger, summary), isWhole: true };
  const other = /sync|push/.test(trigger) ? "synced from a checkout" : `ran ${sentenceCase(trigger).toLowerCase()}`;
  return { deed: WHOLE_DEEDS[trigger] ?? other, isWhole: true };
}

function questionDeedOf(trigger: string, summary: string): string {
  const [questions, answer] = [summary.match(/\bQ\d+/g)?.join(", ") ?? "a question", decisionIn(summary)];
  if (trigger === "dismiss_question") return `dismissed ${questions}`;
  if (trigger === "reopen_question") return `reopened ${questions}`;
  return answer ? `resolved ${questions} with ${answer}` : `asked ${questions}`;
}

/** The decision that a version's summary opens with. The version may also change others, such as its predecessor. */
export function decisionIn(summary: string): string | undefined {
  return /^D\d+\b/.exec(summary)?.[0];
}

/** What follows the deed. A summary is a sentence of its own, and so never stands here. */
export function objectOf(version: Listed): string {
  const { trigger, trigger_detail: summary, changes, title, change_count: count = changes.length } = version;
  if (deedOf(version).isWhole)
    return count > 1 ? `(${count} files)` : trigger in WHOLE_DEEDS || !title ? "" : `(${title})`;
  const first = title ?? decisionIn(summary) ?? nameOf(subjectOf(version));
  const isOfMany = /^annotate|_triggers$|^restore$|^undo$/.test(trigger) && count > 1;
  return isOfMany ? `${first} and ${count - 1} more` : first;
}

export function sentenceOf(version: Listed): string {
  return `${version.author ?? "Someone"} ${deedOf(version).deed} ${objectOf(version)}`.trim();
}

/** For a file that is gone, or has no title: the words of its name. */
function nameOf(path: string): string {
  const words = sentenceCase(stemOf(path).replace(/^(?:\d+|(?:con|mem)-\w+)-/, ""));
  const number = decisionNumberOf(path);
  return number === undefined ? words : `${labelOf(number)} ${words}`;
}
