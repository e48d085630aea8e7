import type { ReactNode } from "react";
import { labelOf } from "../../src/record/decisions/decision.ts";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, report, useTool, useWrite } from "../api/tools.ts";
import { triggersText } from "../triggers/names.ts";
import { Button } from "../ui/button.tsx";
import { Diff } from "../ui/diff.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";

type Shown = ResultOf<"show_decision">;

function useDecision(number: number | undefined) {
  return useTool("show_decision", { decision: number ?? 0 }, { ...ON_RECORD, enabled: number !== undefined });
}

/** How approving would change the decision that is in force. */
export function Consequence({ proposal }: { proposal: Shown }) {
  const { amends, supersedes, rationale } = proposal.decision;
  const number = amends ?? supersedes;
  const query = useDecision(number);
  if (number === undefined) return null;
  const updated = (old: Shown): Shown => ({
    ...old,
    decision: { ...old.decision, rationale: `${old.decision.rationale}\n\n${rationale}` },
  });
  return (
    <Section title={`Changes to ${labelOf(number)}`}>
      <Loaded query={query}>
        {(old) => <Diff before={textOf(old)} after={textOf(amends === undefined ? proposal : updated(old))} />}
      </Loaded>
    </Section>
  );
}

function textOf({ decision: { title, rationale, rejected }, triggers }: Shown): string {
  const words = [title, rationale, ...rejected.map(({ name, reason }) => `Rejected: ${name}. ${reason}`)]
    .join("\n\n")
    // Where a paragraph's lines were broken is no difference.
    .replace(/(?<=\S)\n(?=[\p{L}(]|`[^`])/gu, " ");
  return `${words}\n\n${triggersText(triggers)}`;
}

/** The ways out for a proposal whose target has been superseded or retired since it was written. */
export function Retarget({ proposal: { decision, revision } }: { proposal: Shown }) {
  const { can } = useSession();
  const write = useWrite();
  const { path, amends, supersedes } = decision;
  const retarget = (to?: number) =>
    report(write("edit_proposal", { decision: path, affected_decision_id: to ?? "none", revision }));
  return (
    <EndedTarget
      number={amends ?? supersedes}
      isUpdate={amends !== undefined}
      onChoose={can("edit_proposal") ? retarget : undefined}
    >
      This cannot be approved as it is.
    </EndedTarget>
  );
}

interface EndedTargetProps {
  number: number | undefined;
  isUpdate?: boolean;
  /** Gets the successor, or nothing to supersede none. */
  onChoose?(successor?: number): void;
  /** What follows from that. */
  children: ReactNode;
}

/** Says so once the decision that is to be superseded or updated is out of force. */
export function EndedTarget({ number, isUpdate, onChoose, children }: EndedTargetProps) {
  const target = useDecision(number).data;
  if (!target || target.decision.status === "active") return null;
  const successor = target.lineage.find(({ status }) => status === "active");
  return (
    <Notice tone="amber">
      <div className="stack">
        <p>
          {labelOf(target.decision.number)} is {target.decision.status}
          {successor && `, and ${labelOf(successor.number)} “${successor.title}” holds now`}. {children}
        </p>
        {onChoose && (
          <div className="inline wrap">
            {successor && (
              <Button onClick={() => onChoose(successor.number)}>
                {isUpdate ? "Update" : "Supersede"} {labelOf(successor.number)} instead
              </Button>
            )}
            {!isUpdate && <Button onClick={() => onChoose()}>Supersede nothing</Button>}
          </div>
        )}
      </div>
    </Notice>
  );
}
