import type { TaskView } from "../../src/hub/board/view.ts";
import type { Column } from "../../src/hub/board/workflow.ts";

/** Asks first if the move would stop a run. After a move to Done, a run goes on. */
export function agreesToMove(task: TaskView, { id, name, status, human }: Column): boolean {
  const isOutOfReach = id !== task.column_id && status !== "done" && (human || status === "cancelled");
  return !isOutOfReach || agreesToStop(task, `Moving it to ${name}`);
}

/** Asks first if having just these assignees would take the task from its run. */
export function agreesToAssign(task: TaskView, assignees: string[]): boolean {
  const holder = task.claim?.member_id ?? "";
  const isTaken = assignees.length > 0 ? !assignees.includes(holder) : task.assignees.some(({ id }) => id === holder);
  return !isTaken || agreesToStop(task, "Changing its assignees");
}

/** Nothing if no run is under way. */
export function warningOfRun({ id, claim }: TaskView, deed: string): string | undefined {
  if (!claim?.run_id) return undefined;
  return `${claim.name} is working on ${id}. ${deed} stops the run, and its work is not pushed.`;
}

function agreesToStop(task: TaskView, deed: string): boolean {
  const warning = warningOfRun(task, deed);
  return !warning || confirm(`${warning} Go on?`);
}
