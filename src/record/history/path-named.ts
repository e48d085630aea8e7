import { checkPath } from "../../core/store/paths.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { decisionNumberOf, labelOf, numberIn } from "../decisions/decision.ts";
import { decisionNumbered } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";

/** The file of a decision such as `D7`, or else the path itself. That of a deleted decision comes from history. */
export async function pathNamed(context: ToolContext, target: string): Promise<string> {
  const number = /\.\w+$/.test(target) ? undefined : numberIn(target);
  if (number === undefined) {
    checkPath(target);
    return target;
  }
  const current = decisionNumbered(await context.collection(DECISIONS), number);
  if (current?.inLog) {
    throw new Refusal("in_git", `${labelOf(number)} is an ADR of a followed log, so git keeps its history.`, {
      guidance: `Use \`git log\` or \`git restore\` on ${oneLine(current.path)}.`,
    });
  }
  if (current) return current.path;
  for await (const { changes } of context.store.history()) {
    const change = changes.find(({ path }) => decisionNumberOf(path) === number);
    if (change) return change.path;
  }
  throw new PrecedentError("not_found", `History knows no decision ${labelOf(number)}.`);
}
