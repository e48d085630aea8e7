import type { Editing } from "./editing.ts";
import { obstacleFor } from "./pickup.ts";
import { taskLine } from "./text.ts";
import { viewOf } from "./view.ts";

/** The reply to a change of a task. After a hand-over, an agent that would get the task again is told so. */
export async function changed({ board, task }: Editing, what: string, isHandOver = false) {
  const { team, member } = board;
  const view = await viewOf(team, task);
  const comesBack = isHandOver && member?.kind === "agent" && !(await obstacleFor(team, member, task));
  const warning = "It is still yours, and you will get it again unless you comment, or hand it on with assign_task.";
  const assessment = [`${what} ${task.id}.`, taskLine(view), ...(comesBack ? [warning] : [])].join("\n");
  return { status: "ok", task: view, assessment };
}

export const assessmentText = <Result extends { assessment: string }>({ assessment }: Result): string => assessment;
