import {
  CircleArrowRight,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePlus,
  CircleX,
  type LucideIcon,
} from "lucide-react";
import { labelOf, type Status } from "../../src/record/decisions/decision.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";

/** `added` is an update that has been approved. */
export type Standing = Status | "added";

export const STANDINGS: Record<Standing, { label: string; icon: LucideIcon; tone: Tone }> = {
  active: { label: "In force", icon: CircleCheck, tone: "green" },
  proposed: { label: "Proposed", icon: CircleDashed, tone: "amber" },
  superseded: { label: "Superseded", icon: CircleArrowRight, tone: "grey" },
  added: { label: "Approved update", icon: CirclePlus, tone: "green" },
  rejected: { label: "Rejected", icon: CircleX, tone: "red" },
  retired: { label: "Retired", icon: CircleMinus, tone: "grey" },
};

export interface Listed {
  number: number;
  title: string;
  status: Status;
  date?: string | null;
  added_to?: number;
}

export function standingOf({ status, added_to: amended }: Pick<Listed, "status" | "added_to">): Standing {
  return amended === undefined ? status : "added";
}

export function StatusIcon({ status }: { status: Standing }) {
  const { label, icon: Icon, tone } = STANDINGS[status];
  return <Icon data-tone={tone} role="img" aria-label={label} />;
}

export function StatusBadge({ status }: { status: Standing }) {
  return <Badge tone={STANDINGS[status].tone}>{STANDINGS[status].label}</Badge>;
}

/** The content of a decision's row in a list. */
export function DecisionLine(decision: Listed & { type?: string | null; words?: string[]; lacksTriggers?: boolean }) {
  const { number, title, date, type, words, lacksTriggers } = decision;
  return (
    <>
      <StatusIcon status={standingOf(decision)} />
      <span className="id">{labelOf(number)}</span>
      <span className="grow row-title">
        <Highlight text={title} words={words} />
      </span>
      {lacksTriggers && <Badge tone="amber">No triggers</Badge>}
      <span className="inline wide-only">
        {type && <Badge>{sentenceCase(type)}</Badge>}
        <span className="date-column">
          <Time value={date} />
        </span>
      </span>
    </>
  );
}

/** The content of a link to a decision, where there is little room. */
export function DecisionName({ number, title, ...decision }: Listed) {
  return (
    <>
      <StatusIcon status={standingOf(decision)} />
      <span className="clamp">
        <span className="id">{labelOf(number)}</span> {title}
      </span>
    </>
  );
}
