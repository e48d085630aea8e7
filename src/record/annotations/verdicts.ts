import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { someOf } from "../../lib/text.ts";
import { labelOf } from "../decisions/decision.ts";
import { type DecisionSummary, type Decisions, LABELS, requireDecision } from "../decisions/decisions.ts";
import { formOf } from "../decisions/form-of.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { applied, type TriggerChanges, type Triggers } from "../triggers/triggers.ts";

/** A change to a decision's triggers that waits for a person. */
export interface WaitingTriggers {
  number: number;
  title: string;
  path: string;
  author?: string;
  current: Triggers;
  changes: TriggerChanges;
  /** Changes whenever what a person would be approving does. */
  revision: string;
}

export interface Selection {
  decisions?: (string | number)[];
  all?: boolean;
  /** Those that the person saw. */
  revisions?: string[];
}

export interface TriggersVerdict {
  status: "ok";
  decisions: string[];
  assessment: string;
}

const MAX_NAMED = 10;

export function waitingTriggers(decisions: Decisions): WaitingTriggers[] {
  return decisions.find(LABELS.triggersProposed).reverse().map(waitingOf);
}

/** Approves or rejects proposed triggers, all or none. History keeps what was rejected. */
export function judgeTriggers(
  context: ToolContext,
  verdict: "approved" | "rejected",
  { decisions: named = [], all = false, revisions }: Selection,
): Promise<TriggersVerdict> {
  if (all === named.length > 0) throw new UsageError("Give either decisions or `all`.");
  return context.transact(async (draft) => {
    const decisions = await context.collection(DECISIONS);
    const chosen = all
      ? decisions.find(LABELS.triggersProposed).reverse()
      : named.map((id) => requireDecision(decisions, id));
    const seen = revisions && new Set(revisions);
    const labels: string[] = [];
    for (const decision of new Map(chosen.map((one) => [one.path, one])).values()) {
      const label = labelOf(decision.number);
      if (!decision.proposedTriggers) throw new Refusal("wrong_status", `No triggers are proposed for ${label}.`);
      const { changes, revision } = waitingOf(decision);
      if (seen && !seen.has(revision)) {
        throw new Refusal("stale_proposal", `The triggers proposed for ${label} changed after you read them.`, {
          guidance: "Read them again in `precedent inbox`.",
        });
      }
      await (await formOf(context, decision)).annotate(draft, decision, (current, digest) =>
        verdict === "approved"
          ? { triggers: applied(current.triggers, changes), writtenFor: digest }
          : { ...current, proposed: undefined },
      );
      labels.push(label);
    }
    draft.summary = `The triggers proposed for ${someOf(labels, MAX_NAMED)} are ${verdict}`;
    return {
      status: "ok",
      decisions: labels,
      assessment: labels.length > 0 ? `${draft.summary}.` : "No triggers wait.",
    };
  });
}

function waitingOf({ number, title, path, triggers: current, proposedTriggers }: DecisionSummary): WaitingTriggers {
  const { changes = {}, author } = proposedTriggers ?? {};
  const revision = shortHash(JSON.stringify([path, current, changes])).slice(0, 12);
  return { number, title, path, author, current, changes, revision };
}
