import { MAX_REPLY_LENGTH, quoteLine } from "../../core/tools/quote.ts";
import { linesWithin, oneLine } from "../../lib/text.ts";
import type { TaskView } from "./view.ts";
import type { Column } from "./workflow.ts";

export function taskLine(task: TaskView, withColumn = true): string {
  const marks = [
    withColumn && quoteLine(task.column),
    task.priority !== "medium" && task.priority,
    task.assignees.length > 0 && `for ${task.assignees.map(({ name }) => quoteLine(name)).join(" ")}`,
    task.labels.length > 0 && `labels ${task.labels.map((label) => quoteLine(label)).join(" ")}`,
    task.due_date && `due ${task.due_date}`,
    task.parent_id && `part of ${task.parent_id}`,
    task.blocked_by.length > 0 && `waits for ${task.blocked_by.join(" ")}`,
    task.claim && `${task.claim.run_id ? "running as" : "claimed by"} ${quoteLine(task.claim.name)}`,
    task.pull_request && `pull request ${task.pull_request.number} ${task.pull_request.state}`,
    task.set_aside && "set aside",
  ].filter(Boolean);
  return `- ${task.id} ${quoteLine(task.title, 200)}${marks.length > 0 ? ` [${marks.join(", ")}]` : ""}`;
}

export function taskListText({ tasks, more }: { tasks: TaskView[]; more: boolean }, { offset = 0 } = {}): string {
  const lines = linesWithin(
    tasks.map((task) => taskLine(task)),
    MAX_REPLY_LENGTH - 200,
  );
  const rest = more || lines.length < tasks.length ? [`There are more: pass offset ${offset + lines.length}.`] : [];
  return [...lines, ...rest].join("\n") || "No tasks.";
}

export function columnText({ name, status, owner, human }: Column): string {
  const marks = [status, owner && `owned by ${oneLine(owner)}`, human && "human"];
  return `${quoteLine(name)} [${marks.filter(Boolean).join(", ")}]`;
}
