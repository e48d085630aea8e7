import { type Decision, decisionNumberOf } from "../decisions/decision.ts";
import { parseDecision } from "../decisions/parse.ts";
import { parseQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { faultOf } from "../merge/fault.ts";
import type { Step } from "./reverse-document.ts";

/**
 * Tells whether a document would be wrong once these steps are taken: it links to a decision that is gone, is answered
 * by one that was never approved, or is in force beside its own predecessor or successor.
 */
export function brokenLinkTest(steps: Map<string, Step>): (path: string, text: string | undefined) => boolean {
  const decisionsOn = (side: keyof Step): Map<number, Decision> =>
    new Map(
      [...steps].flatMap(([path, step]) => decisionIn(path, step[side]) ?? []).map((one) => [one.number, one] as const),
    );
  const [before, after] = [decisionsOn("before"), decisionsOn("after")];
  const isRemoved = (number = -1): boolean => before.has(number) && !after.has(number);
  const isWithdrawn = (number = -1): boolean => isRemoved(number) || after.get(number)?.status === "proposed";
  const revived = [...after.values()].filter(
    ({ number, status }) => status === "active" && before.get(number)?.status !== "active",
  );
  return (path, text) => {
    if (path === QUESTIONS_PATH)
      return !faultOf(path, text) && parseQuestions(text ?? "").some(({ resolvedBy }) => isWithdrawn(resolvedBy));
    const decision = decisionIn(path, text);
    if (!decision) return false;
    const { number, status, supersedes, supersededBy, amends } = decision;
    const hasNamesake = after.has(number) && !before.has(number) && !steps.has(path);
    const hasRival =
      status === "active" && revived.some((other) => other.number === supersedes || other.supersedes === number);
    return hasNamesake || hasRival || isRemoved(supersedes) || isRemoved(amends) || isWithdrawn(supersededBy);
  };
}

function decisionIn(path: string, text: string | undefined): Decision | undefined {
  if (text === undefined || decisionNumberOf(path) === undefined || faultOf(path, text)) return undefined;
  return parseDecision(path, text);
}
