import {
  ChevronsDown,
  ChevronsUp,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  Contrast,
  Equal,
  type LucideIcon,
  OctagonAlert,
} from "lucide-react";
import type { TaskView } from "../../src/hub/board/view.ts";
import type { Priority } from "../../src/hub/board/workflow.ts";
import type { TaskStatus } from "../../src/hub/data/tables/board.ts";
import type { ReadOptions } from "../api/tools.ts";
import type { Tone } from "../ui/badge.tsx";
import { sentenceCase } from "../ui/words.ts";

/** The record is among them because an answered question frees the tasks that waited for it. */
export const ON_BOARD: ReadOptions = { changesWith: ["task.", "run.", "board.", "member.", "record."] };

export const STATUS_MARKS: Record<TaskStatus, { icon: LucideIcon; tone: Tone }> = {
  backlog: { icon: CircleDashed, tone: "grey" },
  todo: { icon: Circle, tone: "grey" },
  in_progress: { icon: Contrast, tone: "amber" },
  in_review: { icon: CircleDot, tone: "blue" },
  done: { icon: CircleCheck, tone: "green" },
  cancelled: { icon: CircleX, tone: "grey" },
};

export const PRIORITY_ICONS: Record<Priority, LucideIcon> = {
  urgent: OctagonAlert,
  high: ChevronsUp,
  medium: Equal,
  low: ChevronsDown,
};

export function StatusMark({ status }: { status: TaskStatus }) {
  const { icon: Icon, tone } = STATUS_MARKS[status];
  return <Icon data-tone={tone} role="img" aria-label={sentenceCase(status)} />;
}

export function PriorityMark({ priority }: { priority: Priority }) {
  const Icon = PRIORITY_ICONS[priority];
  const tone = priority === "urgent" ? "red" : priority === "high" ? "amber" : "grey";
  return <Icon data-tone={tone} role="img" aria-label={`${sentenceCase(priority)} priority`} />;
}

/** The content of a link to a task, where there is little room. */
export function TaskName({ id, title, status }: Pick<TaskView, "id" | "title" | "status">) {
  return (
    <>
      <StatusMark status={status} />
      <span className="clamp">
        <span className="id">{id}</span> {title}
      </span>
    </>
  );
}
