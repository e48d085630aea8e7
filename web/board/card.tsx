import "./card.css";
import { Calendar, CirclePause, Hourglass, ListTree, Lock, MessageSquare } from "lucide-react";
import type { TaskView } from "../../src/hub/board/view.ts";
import { FINISHED } from "../../src/hub/board/workflow.ts";
import { Avatar, Badge } from "../ui/badge.tsx";
import { PullRequestState } from "./forge-links.tsx";
import { PriorityMark } from "./marks.tsx";

const MAX_AVATARS = 3;
const MAX_LABELS = 3;
const dayFormat = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

export function CardContent({ task }: { task: TaskView }) {
  const { id, title, priority, assignees, labels, blocked_by: blockers, due_date: due } = task;
  const isLate = due && !FINISHED.includes(task.status) && Date.parse(`${due}T23:59`) < Date.now();
  return (
    <>
      <span className="inline small">
        <span className="id grow truncate">
          {id}
          {task.parent_id && ` · in ${task.parent_id}`}
        </span>
        <Count icon={ListTree} count={task.subtask_count} noun="subtasks" />
        <Count icon={MessageSquare} count={task.comment_count} noun="comments" />
        {priority !== "medium" && <PriorityMark priority={priority} />}
        {assignees.slice(0, MAX_AVATARS).map(({ id: key, name, kind }) => (
          <Avatar key={key} name={name} isAgent={kind === "agent"} />
        ))}
      </span>
      <span className="row-title">{title}</span>
      <span className="task-badges">
        <ClaimPill claim={task.claim} />
        {task.pull_request && <PullRequestState {...task.pull_request} />}
        {task.set_aside && (
          <Badge tone="red" title={task.set_aside}>
            <CirclePause /> Set aside
          </Badge>
        )}
        {blockers.length > 0 && (
          <Badge tone="amber">
            <Hourglass /> Waits for {blockers[0]}
            {blockers.length > 1 && ` +${blockers.length - 1}`}
          </Badge>
        )}
        {due && (
          <Badge tone={isLate ? "red" : undefined} title={isLate ? "Overdue" : "Due"}>
            <Calendar /> {dayFormat.format(Date.parse(`${due}T00:00`))}
          </Badge>
        )}
        {labels.slice(0, MAX_LABELS).map((label) => (
          <Badge key={label}>{label}</Badge>
        ))}
        {labels.length > MAX_LABELS && <Badge>+{labels.length - MAX_LABELS}</Badge>}
      </span>
    </>
  );
}

/** It pulses while a model works on the task. */
export function ClaimPill({ claim }: Pick<TaskView, "claim">) {
  if (!claim) return null;
  return claim.run_id ? (
    <Badge tone="green">
      <span className="pulse" /> {claim.name} is working
    </Badge>
  ) : (
    <Badge>
      <Lock /> Claimed by {claim.name}
    </Badge>
  );
}

function Count({ icon: Icon, count, noun }: { icon: typeof Lock; count: number; noun: string }) {
  if (count === 0) return null;
  return (
    <span className="count id">
      <Icon role="img" aria-label={noun} /> {count}
    </span>
  );
}
