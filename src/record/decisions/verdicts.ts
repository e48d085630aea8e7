import * as v from "valibot";
import type { Draft } from "../../core/store/store.ts";
import { described, text } from "../../core/tools/arguments.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { labelOf, type Status, stemOf } from "./decision.ts";
import { type DecisionSummary, type Decisions, holdersIn, latestOf, requireDecision } from "./decisions.ts";
import { formOf } from "./form-of.ts";
import { DECISIONS } from "./kind.ts";
import { pinFor, targetOf } from "./links.ts";
import { amend, requireActive, resolveQuestions, supersede } from "./propose.ts";
import { parseQuestions, QUESTIONS_PATH } from "./questions.ts";

export interface Verdict {
  status: "ok";
  decision_id: string;
  assessment: string;
}

export const DECISION_ARGUMENT = described(v.union([v.string(), v.number()]), "Its number, such as 42 or D42");
export const REASON_ARGUMENT = v.optional(described(text(2000), "Shown to whoever proposes this again"));

/** What the tools by which a person judges a decision have in common. */
export const VERDICT_TOOL = {
  positional: ["decision"],
  effect: "write" as const,
  permission: "record:approve" as const,
  peopleOnly: true as const,
  refersTo: ({ decision }: { decision: string | number }) => ({ decisions: [decision] }),
  text: ({ assessment }: Pick<Verdict, "assessment">): string => assessment,
};

/** A person judges the text that they read. `seen` is its revision, if they gave one. */
export function checkUnchanged(seen: string | undefined, current: string): void {
  if (!seen || seen === current) return;
  throw new Refusal("stale_proposal", "Someone else changed this proposal after you opened it.", {
    guidance: "Read it again first.",
  });
}

/** Puts a proposal in force, with the supersession, update or resolutions that it asked for. */
export function approve(context: ToolContext, reference: string | number, seen?: string): Promise<Verdict> {
  return judge(context, reference, "proposed", async (draft, proposal, decisions) => {
    const target = requireTarget(decisions, proposal);
    const amended = proposal.amends === undefined ? undefined : target;
    const form = await formOf(context, proposal);
    const { revision, parts } = await form.read(proposal);
    checkUnchanged(seen, revision);
    await form.setStatus(draft, proposal, "active");
    if (amended) {
      await amend(context, draft, amended, parts.rationale);
      // Its text now lives in the amended decision, so a hit on it should lead there.
      await form.supersede(draft, proposal, amended);
    } else if (target) await supersede(context, draft, target, proposal);

    const stillOpen = await openAmong(context, proposal.resolves ?? []);
    await resolveQuestions(context, draft, stillOpen, (amended ?? proposal).number);
    if (amended) return `is approved and added to ${labelOf(amended.number)}`;
    return target ? `is in force and supersedes ${labelOf(target.number)}` : "is in force";
  });
}

function requireTarget(decisions: Decisions, proposal: DecisionSummary): DecisionSummary | undefined {
  const number = proposal.amends ?? proposal.supersedes;
  if (number === undefined) return undefined;
  const meant = targetOf(holdersIn(decisions), proposal);
  const pin = pinFor(proposal, number);
  if (pin && !meant)
    throw new Refusal("not_found", `It was written to change ${oneLine(pin)}, which is not in this record.`);
  const latest = meant?.status === "superseded" ? latestOf(decisions, meant) : undefined;
  const retarget = `precedent edit-proposal ${labelOf(proposal.number)} --affected-decision-id`;
  const guidance = latest && `To change its successor instead: \`${retarget} ${labelOf(latest.number)}\`.`;
  return requireActive(decisions, meant?.path ?? number, guidance);
}

async function openAmong({ store }: ToolContext, ids: string[]): Promise<string[]> {
  // A broken file of questions must not hold up a proposal that resolves none.
  if (ids.length === 0) return [];
  const questions = parseQuestions((await store.read(QUESTIONS_PATH)) ?? "");
  return questions.filter(({ id, resolvedBy }) => resolvedBy === undefined && ids.includes(id)).map(({ id }) => id);
}

/** Ends a proposal or a decision with no successor. It stays in the record as something already tried. */
export function end(
  context: ToolContext,
  reference: string | number,
  status: "rejected" | "retired",
  reason?: string,
): Promise<Verdict> {
  return judge(context, reference, status === "rejected" ? "proposed" : "active", async (draft, decision) => {
    await (await formOf(context, decision)).setStatus(draft, decision, status, reason?.trim() || undefined);
    return `is ${status}`;
  });
}

/** Changes a decision that has the expected status. `change` completes a sentence about it. */
export function judge(
  context: ToolContext,
  reference: string | number,
  expected: Status,
  change: (draft: Draft, decision: DecisionSummary, decisions: Decisions) => Promise<string>,
): Promise<Verdict> {
  return context.transact(async (draft) => {
    const decisions = await context.collection(DECISIONS);
    const decision = requireDecision(decisions, reference);
    const label = labelOf(decision.number);
    if (decision.status !== expected) {
      const guidance = decision.status === "active" ? "To change it now, update or supersede it." : undefined;
      throw new Refusal("wrong_status", `${label} is ${decision.status}, not ${expected}.`, { guidance });
    }
    const assessment = `${label} ${await change(draft, decision, decisions)}.`;
    draft.summary = assessment.slice(0, -1);
    return { status: "ok", decision_id: stemOf(decision.path), assessment };
  });
}
