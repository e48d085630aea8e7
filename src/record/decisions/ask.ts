import type { ToolContext } from "../../core/tools/context.ts";
import { checkNotGarbled } from "../../core/tools/garbled-call.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { labelOf } from "./decision.ts";
import { DECISIONS } from "./kind.ts";
import { QUESTIONS_PATH, requireQuestions, withQuestion } from "./questions.ts";
import { relatedDecisions } from "./related.ts";

export interface Flagged {
  status: "ok";
  question_id?: string;
  hint?: string;
  resolved_questions?: string[];
  relocated_ids?: string[];
  skipped_prose_ids?: string[];
}

export async function ask(context: ToolContext, question: string, why = "", targets: string[] = []): Promise<Flagged> {
  checkNotGarbled({ question, context: why });
  const answer = (await relatedDecisions(context, question)).find(
    ({ strong, decision }) => strong && decision.status === "active",
  )?.decision;
  const hint = answer && `${labelOf(answer.number)} ${quoteLine(answer.title)} may already answer it.`;
  return context.transact(async (draft) => {
    const before = await context.store.read(QUESTIONS_PATH);
    const settled = requireQuestions(before, targets).find(({ resolvedBy }) => resolvedBy !== undefined);
    if (settled) throw new Refusal("already_resolved", `${settled.id} was already resolved by D${settled.resolvedBy}.`);
    const { file, id } = withQuestion(
      before,
      why.trim() ? `${question.trim()} (context: ${why.trim()})` : question.trim(),
      await context.call.record.highestIssued("Q"),
    );
    draft.write(QUESTIONS_PATH, file);
    draft.summary = id;
    return { status: "ok", question_id: id, hint };
  });
}

export async function resolve(context: ToolContext, resolver: string | number, targets: string[]): Promise<Flagged> {
  if (targets.length === 0)
    throw new Refusal("invalid_argument", "`resolved_by` needs `targets`, the ids of the questions.");
  const { requireActive, resolveQuestions } = await import("./propose.ts");
  return context.transact(async (draft) => {
    const { number } = requireActive(await context.collection(DECISIONS), resolver);
    const { resolved = [], relocated, keptInPlace } = (await resolveQuestions(context, draft, targets, number)) ?? {};
    draft.summary = `${labelOf(number)} resolves ${resolved.join(", ")}`;
    return { status: "ok", resolved_questions: resolved, relocated_ids: relocated, skipped_prose_ids: keptInPlace };
  });
}

export function flaggedText({ question_id: id, hint, resolved_questions: resolved }: Flagged): string {
  return resolved
    ? `Question(s) resolved. ${resolved.join(", ")}`
    : `Question flagged. Its id is ${id}.${hint ? ` ${hint}` : ""}`;
}
