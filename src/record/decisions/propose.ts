import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { hasCode, messageOf, Refusal } from "../../lib/errors.ts";
import { headCommit } from "../../lib/git-checkout.ts";
import { withAnnotation } from "../triggers/annotation.ts";
import { outdatedText } from "../triggers/text.ts";
import { applied, hasTriggers, type TriggerChanges, type Triggers } from "../triggers/triggers.ts";
import { type Decision, labelOf } from "./decision.ts";
import {
  type DecisionSummary,
  type Decisions,
  LABELS,
  latestOf,
  numbersCitedIn,
  requireDecision,
} from "./decisions.ts";
import { contentLabel, textDigestOf } from "./indexing.ts";
import { DECISIONS } from "./kind.ts";
import { only, pinOf } from "./links.ts";
import { nextUnusedNumber } from "./numbers.ts";
import { parseDecision } from "./parse.ts";
import { QUESTIONS_PATH, type Resolution, requireQuestions, withResolved } from "./questions.ts";
import { formatDecision, pathOf, withSuccessor, withUpdate } from "./write.ts";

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
        ? { title: `Update to ${labelOf(target?.number ?? 0)}: ${target?.title}`, rationale: proposal.text }
        : proposal.decision;
    checkIsNew(decisions, given, proposal.operation === "update" ? undefined : { except: target });
    const triggers = firstTriggersOf(given, proposal.operation === "supersede" ? target : undefined);
    const decision = {
      ...given,
      number: await nextUnusedNumber(context, decisions),
      date: context.today,
      version: 1,
      status: inForce ? ("active" as const) : ("proposed" as const),
      confidence: given.confidence ?? "medium",
      files: triggers.files_affected ?? [],
      rejected: given.rejected ?? [],
      [proposal.operation === "update" ? "amends" : "supersedes"]: target?.number,
      resolves: inForce ? undefined : resolves,
      refersTo: context.call.isInRepo ? pinsFor(decisions, given, target) : undefined,
      baseCommit,
      author: context.author,
    };
    const { number } = decision;
    const path = pathOf(decision);
    draft.write(path, withFirstTriggers(path, formatDecision(decision), triggers));
    draft.summary = labelOf(number);
    if (inForce && target) await supersede(context, draft, target, number);
    const resolution = inForce ? await resolveQuestions(context, draft, resolves, number) : undefined;
    const standing = inForce
      ? `recorded${target ? ` and supersedes ${labelOf(target.number)}` : ""}`
      : `proposed, and not in force until a person runs \`precedent approve ${number}\``;
    return {
      number,
      path,
      inForce,
      target: target?.number,
      assessment: `${labelOf(number)} is ${standing}.`,
      resolution,
    };
  });
}

/** A successor starts with its predecessor's paths unless it gives its own, even an empty list. */
function firstTriggersOf({ triggers: given = {} }: NewDecision, predecessor?: DecisionSummary): Triggers {
  const { files_affected, files_added } = predecessor?.triggers ?? {};
  return applied(given.files_affected || given.files_added ? {} : { files_affected, files_added }, given);
}

/** With paths alone, the file has no key that Nauro would not write. `amend` notes their text when it changes. */
function withFirstTriggers(path: string, file: string, triggers: Triggers): string {
  if (!hasTriggers({ ...triggers, files_affected: undefined })) return file;
  return withAnnotation(file, () => ({ triggers, writtenFor: textDigestOf(parseDecision(path, file)) }));
}

/** Another branch may give the same numbers to other decisions, so a new one notes which it means. */
function pinsFor(
  decisions: Decisions,
  { title, rationale, rejected = [] }: NewDecision,
  target?: DecisionSummary,
): string[] {
  const words = [title, rationale, ...rejected.flatMap(({ name, reason }) => [name, reason])].join("\n");
  const cited = numbersCitedIn(words)
    .filter((number) => number !== target?.number)
    .flatMap((number) => only(decisions.find(LABELS.number(number))) ?? []);
  return [target ?? [], cited].flat().map(pinOf);
}

/** Only a decision in force can be changed, so of several callers that supersede one, the later ones are told. */
export function requireActive(decisions: Decisions, reference: string | number): DecisionSummary {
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
      latest && `Read ${labelOf(latest.number)} ${quoteLine(latest.title)}, and change that one if it is still needed.`,
  });
}

export async function editDecision(
  context: ToolContext,
  draft: Draft,
  { path }: DecisionSummary,
  edit: (text: string) => string,
): Promise<void> {
  const text = draft.writes.get(path) ?? (await context.store.read(path));
  if (text === undefined) throw new Refusal("not_found", `${path} was removed a moment ago.`);
  draft.write(path, edit(text));
}

export async function amend(context: ToolContext, draft: Draft, target: DecisionSummary, text: string): Promise<void> {
  const update = { version: target.version + 1, date: context.today, text };
  await editDecision(context, draft, target, (file) => withUpdate(withTextNoted(target.path, file), update));
  draft.summary = `${labelOf(target.number)} v${update.version}`;
}

/** Triggers that do not say which text they are for get this one's digest, so that a change to it flags them. */
export function withTextNoted(path: string, file: string): string {
  return withAnnotation(file, (current) => ({
    ...current,
    writtenFor: current.writtenFor ?? textDigestOf(parseDecision(path, file)),
  }));
}

export async function supersede(
  context: ToolContext,
  draft: Draft,
  target: DecisionSummary,
  successor: number,
): Promise<void> {
  await editDecision(context, draft, target, (file) => withSuccessor(file, successor));
  draft.summary = `${labelOf(successor)} supersedes ${labelOf(target.number)}`;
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
  const name = `${labelOf(existing.number)} [${existing.status}] ${quoteLine(existing.title)}`;
  throw new Refusal("duplicate", `${name} already has this ${copy ? "title and rationale" : "title"}.`, {
    guidance:
      "It was kept. To change it, use operation `update` or `supersede` with its id; otherwise choose another title.",
  });
}
