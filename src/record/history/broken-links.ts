import { EVERY_ITEM } from "../../core/search/collection.ts";
import { type Decision, decisionNumberOf } from "../decisions/decision.ts";
import type { Decisions } from "../decisions/decisions.ts";
import { parseDecision } from "../decisions/parse.ts";
import { parseQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { faultOf } from "../merge/fault.ts";
import type { Step } from "./reverse-document.ts";

type Links = Pick<Decision, "number" | "status" | "supersedes" | "supersededBy" | "amends">;

export interface BrokenLinks {
  /** The documents that may have one. */
  suspects: string[];
  isIn(path: string, text: string | undefined): boolean;
}

/**
 * Finds what would be wrong once these steps are taken: a link to a decision that is gone, a question answered by one
 * that was never approved, or a decision in force beside its own predecessor or successor.
 */
export function brokenLinksAfter(steps: Map<string, Step>, decisions: Decisions): BrokenLinks {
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
  const isBroken = (path: string, { number, status, supersedes, supersededBy, amends }: Links): boolean => {
    const hasNamesake = after.has(number) && !before.has(number) && !steps.has(path);
    const hasRival =
      status === "active" && revived.some((other) => other.number === supersedes || other.supersedes === number);
    return hasNamesake || hasRival || isRemoved(supersedes) || isRemoved(amends) || isWithdrawn(supersededBy);
  };
  const others = decisions.find(EVERY_ITEM).filter((one) => isBroken(one.path, one));
  return {
    suspects: [...steps.keys(), ...others.map(({ path }) => path), QUESTIONS_PATH],
    isIn(path, text) {
      if (path === QUESTIONS_PATH)
        return !faultOf(path, text) && parseQuestions(text ?? "").some(({ resolvedBy }) => isWithdrawn(resolvedBy));
      const decision = decisionIn(path, text);
      return decision !== undefined && isBroken(path, decision);
    },
  };
}

function decisionIn(path: string, text: string | undefined): Decision | undefined {
  if (text === undefined || decisionNumberOf(path) === undefined || faultOf(path, text)) return undefined;
  return parseDecision(path, text);
}
