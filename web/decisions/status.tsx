import { CircleArrowRight, CircleCheck, CircleDashed, CircleMinus, CircleX, type LucideIcon } from "lucide-react";
import { labelOf, type Status } from "../../src/record/decisions/decision.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";

export const STANDINGS: Record<Status, { label: string; icon: LucideIcon; tone: Tone }> = {
  active: { label: "In force", icon: CircleCheck, tone: "green" },
  proposed: { label: "Proposed", icon: CircleDashed, tone: "amber" },
  superseded: { label: "Superseded", icon: CircleArrowRight, tone: "grey" },
  rejected: { label: "Rejected", icon: CircleX, tone: "red" },
  retired: { label: "Retired", icon: CircleMinus, tone: "grey" },
};

export interface Listed {
  number: number;
  title: string;
  status: Status;
  date?: string | null;
}

export function StatusIcon({ status }: { status: Status }) {
  const { label, icon: Icon, tone } = STANDINGS[status];
  return <Icon data-tone={tone} role="img" aria-label={label} />;
}

export function StatusBadge({ status }: { status: Status }) {
  return <Badge tone={STANDINGS[status].tone}>{STANDINGS[status].label}</Badge>;
}

/** The content of a decision's row in a list. */
export function DecisionLine({
  number,
  title,
  status,
  date,
  type,
  words,
}: Listed & { type?: string | null; words?: string[] }) {
  return (
    <>
      <StatusIcon status={status} />
      <span className="id">{labelOf(number)}</span>
      <span className="grow row-title">
        <Highlight text={title} words={words} />
      </span>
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
export function DecisionName({ number, title, status }: Listed) {
  return (
    <>
      <StatusIcon status={status} />
      <span className="clamp">
        <span className="id">{labelOf(number)}</span> {title}
      </span>
    </>
  );
}
