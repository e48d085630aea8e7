import { folderOf, SETTINGS_PATH } from "../../core/store/paths.ts";
import { editFrontMatter } from "../../lib/front-matter.ts";
import { PROJECT_PATH } from "../../record/context/overview.ts";
import { DECISIONS_FOLDER, decisionNumberOf } from "../../record/decisions/decision.ts";
import { parseDecision } from "../../record/decisions/parse.ts";
import { parseConvention } from "../../record/memories/format.ts";
import { CONVENTIONS, MEMORIES } from "../../record/memories/kinds.ts";
import { faultOf } from "../../record/merge/fault.ts";
import type { IncomingChange } from "../../record/merge/renumber.ts";
import { proposalIn, withProposal } from "../../record/triggers/annotation.ts";

/** Why an agent member may not make this change to a file, if it may not. A file gives it no more than the tools do. */
export function objectionToAgent(change: IncomingChange): string | undefined {
  const { path, ours, theirs } = change;
  if (onlyProposesTriggers(change)) return undefined;
  if (path === SETTINGS_PATH || (path === PROJECT_PATH && ours !== undefined))
    return "Only a person may change this file.";
  if (!bindsOthers(path))
    return theirs !== undefined || folderOf(path) === MEMORIES.folder ? undefined : "Only a person may remove this.";
  if (folderOf(path) === DECISIONS_FOLDER && (theirs === undefined || decisionNumberOf(path) === undefined))
    return "Only a person may do this.";
  if (ours !== undefined && !isProposed(path, ours))
    return "Only a person may change this. Propose the change instead.";
  return theirs === undefined || isProposed(path, asProposal(path, theirs, "")) ? undefined : "Its status is in doubt.";
}

/** Whether a change does what `approve` or `reject` does. Where a project `queues`, nothing else puts a text in force. */
export function isVerdict(change: IncomingChange, queues: boolean): boolean {
  const { path, ours, theirs } = change;
  if (onlyProposesTriggers(change)) return false;
  if (!bindsOthers(path)) return queues && path === SETTINGS_PATH;
  const waits = (text: string | undefined): boolean => text !== undefined && isProposed(path, text);
  return waits(ours) ? !waits(theirs) : queues && (ours !== undefined || !waits(theirs));
}

/** Whether it proposes triggers for a decision that the hub has, and leaves every other byte as it was. */
function onlyProposesTriggers({ path, base, ours, theirs }: IncomingChange): boolean {
  if (folderOf(path) !== DECISIONS_FOLDER || !base || !ours || !theirs) return false;
  if ([base, ours, theirs].some((text) => faultOf(path, text)) || !proposalIn(theirs)) return false;
  return withProposal(base, undefined) === withProposal(theirs, undefined);
}

/** The hub's text with the triggers that `pushed` proposes, and nothing else of it. */
export function asTriggersProposal(ours: string, pushed: string, author: string): string {
  const proposed = proposalIn(pushed);
  return withProposal(ours, proposed && { ...proposed, author });
}

export function bindsOthers(path: string): boolean {
  return [DECISIONS_FOLDER, CONVENTIONS.folder].includes(folderOf(path));
}

export function isProposed(path: string, text: string): boolean {
  if (faultOf(path, text)) return false;
  if (folderOf(path) === CONVENTIONS.folder) return parseConvention(path, text).status === "proposed";
  const { status, supersededBy } = parseDecision(path, text);
  return status === "proposed" && supersededBy === undefined;
}

/** The text as it waits for a person, under the name of whoever really sent it. */
export function asProposal(path: string, text: string, author: string): string {
  const successor = folderOf(path) === DECISIONS_FOLDER ? null : undefined;
  return editFrontMatter(text, { status: "proposed", superseded_by: successor, reviewed_by: undefined, author });
}
