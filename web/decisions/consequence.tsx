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

/** The decision that a proposal would supersede or update. */
function useTarget({ decision: { amends, supersedes } }: Shown) {
  const number = amends ?? supersedes;
  const query = useTool("show_decision", { decision: number ?? 0 }, { ...ON_RECORD, enabled: number !== undefined });
  return { number, query };
}

/** How approving would change the decision that is in force. */
export function Consequence({ proposal }: { proposal: Shown }) {
  const { number, query } = useTarget(proposal);
  if (number === undefined) return null;
  const { amends, rationale } = proposal.decision;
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
export function Retarget({ proposal }: { proposal: Shown }) {
  const { can } = useSession();
  const write = useWrite();
  const target = useTarget(proposal).query.data;
  if (!target || target.decision.status === "active") return null;
  const { path, amends } = proposal.decision;
  const successor = target.lineage.find(({ status }) => status === "active");
  const retarget = (to: number | "none") =>
    report(write("edit_proposal", { decision: path, affected_decision_id: to, revision: proposal.revision }));
  return (
    <Notice tone="amber">
      <div className="stack">
        <p>
          {labelOf(target.decision.number)} is {target.decision.status}
          {successor && `, and ${labelOf(successor.number)} “${successor.title}” holds now`}. This cannot be approved as
          it is.
        </p>
        {can("edit_proposal") && (
          <div className="inline wrap">
            {successor && (
              <Button onClick={() => retarget(successor.number)}>
                {amends === undefined ? "Supersede" : "Update"} {labelOf(successor.number)} instead
              </Button>
            )}
            {amends === undefined && <Button onClick={() => retarget("none")}>Supersede nothing</Button>}
          </div>
        )}
      </div>
    </Notice>
  );
}
