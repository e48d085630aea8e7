import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { hasCode, messageOf, Refusal } from "../../lib/errors.ts";
import { headCommit } from "../../lib/git-checkout.ts";
import { outdatedText } from "../triggers/text.ts";
import { applied, hasTriggers, type TriggerChanges, type Triggers } from "../triggers/triggers.ts";
import { type Decision, labelOf, type Status } from "./decision.ts";
import { type DecisionSummary, type Decisions, LABELS, latestOf, requireDecision } from "./decisions.ts";
import type { Placed } from "./form.ts";
import { formOf } from "./form-of.ts";
import { contentLabel } from "./indexing.ts";
import { DECISIONS } from "./kind.ts";
import { QUESTIONS_PATH, type Resolution, requireQuestions, withResolved } from "./questions.ts";

export type NewDecision = Pick<Decision, "title" | "rationale"> &
  Partial<Pick<Decision, "rejected" | "confidence" | "decisionType" | "reversibility" | "source">> & {
    triggers?: TriggerChanges;
  };

export type Proposal = { resolves?: string[] } & (
  | { operation: "add"; decision: NewDecision }
  | { operation: "supersede"; target: string; decision: NewDecision }
  | { operation: "update"; target: string; text: string }
);

export interface Recorded {
  number: number;
  path: string;
  /** False while it waits for a person. */
  inForce: boolean;
  /** The decision that it supersedes or updates. */
  target?: number;
  /** What happened, in a sentence. */
  assessment: string;
  resolution?: Omit<Resolution, "file">;
}

/** Commits a proposal, in force at once unless it has to wait for a person. */
export async function propose(context: ToolContext, proposal: Proposal): Promise<Recorded> {
  const inForce = !(await context.needsApproval());
  const git = context.call.checkout?.git;
  const baseCommit = git ? await headCommit(git) : context.call.baseCommit;
  return context.transact(async (draft) => {
    const decisions = await context.collection(DECISIONS);
    const target = proposal.operation === "add" ? undefined : requireActive(decisions, proposal.target);
    const asked = proposal.resolves ?? [];
    const resolves =
      asked.length > 0 ? requireQuestions(await context.store.read(QUESTIONS_PATH), asked).map(({ id }) => id) : [];

    if (proposal.operation === "update" && target && inForce) {
      await amend(context, draft, target, proposal.text);
      const resolution = await resolveQuestions(context, draft, resolves, target.number);
      const { number, path } = target;
      const assessment = `${labelOf(number)} is updated.${hasTriggers(target.triggers) ? ` ${outdatedText(labelOf(number))}` : ""}`;
      return { number, path, inForce, target: number, assessment, resolution };
    }

    const given: NewDecision =
      proposal.operation === "update"
        ? { title: titleOfUpdate(target as DecisionSummary), rationale: proposal.text }
        : proposal.decision;
    checkIsNew(decisions, given, proposal.operation === "update" ? undefined : { except: target });
    const triggers = firstTriggersOf(given, proposal.operation === "supersede" ? target : undefined);
    const placed = await (await formOf(context)).add(draft, {
      ...given,
      date: context.today,
      version: 1,
      status: inForce ? "active" : "proposed",
      rejected: given.rejected ?? [],
      triggers,
      changes: target && { how: proposal.operation === "update" ? "amends" : "supersedes", target },
      resolves: inForce ? undefined : resolves,
      baseCommit,
      author: context.author,
    });
    const { number, path, remark } = placed;
    draft.summary = labelOf(number);
    if (inForce && target) await supersede(context, draft, target, placed);
    const resolution = inForce ? await resolveQuestions(context, draft, resolves, number) : undefined;
    const standing = inForce
      ? `recorded${target ? ` and supersedes ${labelOf(target.number)}` : ""}`
      : `proposed, and not in force until a person runs \`precedent approve ${number}\``;
    return {
      number,
      path,
      inForce,
      target: target?.number,
      assessment: `${labelOf(number)} is ${standing}.${remark ? ` ${remark}` : ""}`,
      resolution,
    };
  });
}

export function titleOfUpdate({ number, title }: DecisionSummary): string {
  return `Update to ${labelOf(number)}: ${title}`;
}

/** A successor starts with its predecessor's paths unless it gives its own, even an empty list. */
function firstTriggersOf({ triggers: given = {} }: NewDecision, predecessor?: DecisionSummary): Triggers {
  const { files_affected, files_added } = predecessor?.triggers ?? {};
  return applied(given.files_affected || given.files_added ? {} : { files_affected, files_added }, given);
}

/** Only a decision in force can be changed, so of several callers that supersede one, the later ones are told. */
export function requireActive(decisions: Decisions, reference: string | number, guidance?: string): DecisionSummary {
  let decision: DecisionSummary;
  try {
    decision = requireDecision(decisions, reference);
  } catch (error) {
    throw hasCode(error, "not_found") ? new Refusal("not_found", messageOf(error)) : error;
  }
  if (decision.status === "active") return decision;
  const latest = decision.supersededBy === undefined ? undefined : latestOf(decisions, decision);
  const standing =
    decision.supersededBy === undefined ? decision.status : `already superseded by ${labelOf(decision.supersededBy)}`;
  throw new Refusal("not_active", `${labelOf(decision.number)} is ${standing}.`, {
    guidance:
      guidance ??
      (latest &&
        `Read ${labelOf(latest.number)} ${quoteLine(latest.title)}, and change that one if it is still needed.`),
  });
}

export async function amend(context: ToolContext, draft: Draft, target: DecisionSummary, text: string): Promise<void> {
  await (await formOf(context, target)).amend(draft, target, text);
  draft.summary = `${labelOf(target.number)} v${target.version + 1}`;
}

export async function supersede(context: ToolContext, draft: Draft, target: Placed, successor: Placed): Promise<void> {
  await (await formOf(context, target)).supersede(draft, target, successor);
  draft.summary = `${labelOf(successor.number)} supersedes ${labelOf(target.number)}`;
}

export async function resolveQuestions(
  context: ToolContext,
  draft: Draft,
  ids: string[],
  by: number,
): Promise<Recorded["resolution"]> {
  if (ids.length === 0) return undefined;
  const { file, ...resolution } = withResolved(await context.store.read(QUESTIONS_PATH), ids, by, context.today);
  draft.write(QUESTIONS_PATH, file);
  return resolution;
}

/** `titles` also refuses a title that is in use, by any decision but the one being superseded. */
function checkIsNew(decisions: Decisions, decision: NewDecision, titles?: { except?: DecisionSummary }): void {
  const isStanding = ({ status, path }: DecisionSummary): boolean =>
    (status === "active" || status === "proposed") && path !== titles?.except?.path;
  const [copy] = decisions.find(contentLabel(decision), 1);
  const existing = copy ?? (titles && decisions.find(LABELS.title(decision.title)).find(isStanding));
  if (!existing) return;
  const { number, status, title, statusReason, supersededBy } = existing;
  const sentences = [
    `${labelOf(number)} [${status}] ${quoteLine(title)} already has this ${copy ? "title and rationale" : "title"}.`,
    statusReason && `Why it was ${status}: ${quoteLine(statusReason, 2000)}`,
    supersededBy !== undefined && `See ${labelOf(supersededBy)}.`,
  ];
  throw new Refusal("duplicate", sentences.filter(Boolean).join(" "), {
    guidance: AFTER_DUPLICATE[status],
    fields: status === "active" && !copy ? { title_used_by: labelOf(number) } : undefined,
  });
}

const IF_CHANGED = "If something has changed since, say what in the rationale and propose it again.";

/** Only a decision in force can be updated or superseded. */
const AFTER_DUPLICATE: Record<Status, string> = {
  active:
    "It was kept. To change it, use operation `update` or `supersede` with its id; otherwise choose another title.",
  proposed: "It already waits for a person, who can edit it before approving it.",
  rejected: IF_CHANGED,
  retired: IF_CHANGED,
  superseded: IF_CHANGED,
};
