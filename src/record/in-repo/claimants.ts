import { hasCode } from "../../lib/errors.ts";
import { decisionNumberOf } from "../decisions/decision.ts";
import { fingerprintOf } from "../decisions/indexing.ts";
import type { Linked } from "../decisions/links.ts";
import { parseDecision } from "../decisions/parse.ts";
import { parseQuestions, QUESTIONS_PATH, type Question } from "../decisions/questions.ts";
import { faultOf } from "../merge/fault.ts";
import { questionNumbersOf } from "../merge/renumber.ts";

/** A document while it is being settled. Two may have one path until they have a number each. */
export interface Document {
  path: string;
  text: string;
}

interface Claim {
  document: Document;
  path: string;
  number: number;
  formerly?: number[];
  /** The number that it is to have. */
  to: number;
  /** Words that tell it from another in the same file. */
  text?: string;
}

export type DecisionClaimant = Claim & Linked & { kind: "D"; opening: string };
export type QuestionClaimant = Claim & { kind: "Q"; question: Question };

/** A decision or a question, with its claim to a number. */
export type Claimant = DecisionClaimant | QuestionClaimant;

const MAX_SEARCHED = 200;

/** Nothing for a document that is no decision, or cannot be read. */
export function decisionIn(document: Document): DecisionClaimant | undefined {
  const { path, text } = document;
  if (decisionNumberOf(path) === undefined) return undefined;
  try {
    const decision = parseDecision(path, text);
    const { number, rationale } = decision;
    const opening = firstLineOf(rationale.replace(/^#.*/gm, "").trim());
    return { ...decision, kind: "D", document, path, to: number, opening, fingerprint: fingerprintOf(rationale) };
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}

export function questionsIn(document: Document): QuestionClaimant[] {
  const { path } = document;
  if (path !== QUESTIONS_PATH || faultOf(path, document.text)) return [];
  return parseQuestions(document.text).flatMap((question): QuestionClaimant | [] => {
    const formerly = questionNumbersOf(question);
    const number = formerly.pop();
    const text = `[${question.id}] ${firstLineOf(question.text)}`;
    return number === undefined ? [] : { kind: "Q", document, path, number, formerly, to: number, question, text };
  });
}

function firstLineOf(text: string): string {
  return text.slice(0, MAX_SEARCHED).split("\n", 1)[0] ?? "";
}
