import type { ToolContext } from "../../core/tools/context.ts";
import { messageOf } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { findDefects } from "../decisions/defects.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { parseQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { PROJECT_PATH, STACK_PATH, writtenPart } from "./overview.ts";
import { parseState, STATE_HISTORY_PATH, STATE_PATH } from "./state.ts";

export interface Finding {
  code: string;
  path: string;
  message: string;
}

/** Everything that is wrong with a record. The findings take the place of the context's own list of problems. */
export async function examineRecord(context: ToolContext): Promise<Finding[]> {
  const defects = findDefects(await context.collection(DECISIONS));
  context.problems.clear();
  for (const path of [PROJECT_PATH, STACK_PATH, STATE_HISTORY_PATH]) await context.readIfAble(path, writtenPart);
  await context.readIfAble(STATE_PATH, parseState);
  const ids = ((await context.readIfAble(QUESTIONS_PATH, parseQuestions)) ?? []).map(({ id }) => id).sort();
  const repeated = new Set(ids.filter((id, index) => id === ids[index + 1]));
  const findings = [
    ...defects,
    ...[...context.problems.values()].map(({ path, reason }) => ({ code: "unreadable", path, message: reason })),
    ...[...repeated].map((id) => ({
      code: "duplicate_number",
      path: QUESTIONS_PATH,
      message: `${id} stands more than once.`,
    })),
  ];
  context.problems.clear();
  await context
    .settings()
    .catch((error: unknown) => findings.push({ code: "unreadable", path: "settings", message: messageOf(error) }));
  return findings;
}

export function findingText({ path, message }: Finding): string {
  return `${oneLine(path)}: ${oneLine(message)}`;
}
