import { sentenceCase } from "../ui/words.ts";

const DEEDS: Record<string, string> = {
  create_project: "created the project",
  pin_memory: "pinned",
  archive_memory: "archived",
  promote_memory: "shared",
  resolve_conflict: "settled a conflict",
  propose_decision: "wrote",
  record_decision: "wrote",
  edit_proposal: "edited",
  approve: "approved",
  reject: "rejected",
  annotate_decision: "set the triggers of",
  approve_triggers: "approved the triggers of",
  reject_triggers: "rejected the triggers proposed for",
  record_finding: "wrote",
  dismiss_finding: "dismissed",
  dismiss_question: "changed the questions",
  retire: "retired",
  flag_question: "changed the questions",
  store_memory: "noted",
  update_memory: "edited",
  store_convention: "wrote",
  update_convention: "edited",
  save_sdd_spec: "saved",
  save_sdd_artifact: "saved",
  update_state: "updated the state",
  update_stack: "updated the stack",
  refresh_copy: "copied from git",
  restore: "restored",
  undo: "undid a change to",
};

/** What its author did, to follow their name. */
export function deedOf({ trigger }: { trigger: string }): string {
  return (
    DEEDS[trigger] ??
    (/sync|push/.test(trigger) ? "synced from a checkout" : `ran ${sentenceCase(trigger).toLowerCase()}`)
  );
}
