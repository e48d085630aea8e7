import { CircleMinus, GitBranchPlus, MessageSquarePlus, Waypoints } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { addedTo, labelOf } from "../../src/record/decisions/decision.ts";
import { isInGit } from "../../src/record/replicas/git-copy/text.ts";
import { History } from "../activity/history.tsx";
import type { ResultOf } from "../api/client.ts";
import { IS_LOCAL } from "../api/local.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, useTool, useWrite } from "../api/tools.ts";
import { DecisionTasks } from "../board/decision-tasks.tsx";
import { Verdict } from "../inbox/verdict.tsx";
import { DecisionTriggers } from "../triggers/decision-triggers.tsx";
import { Action } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/form.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, type PageProps, Properties, Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";
import { Consequence, Retarget } from "./consequence.tsx";
import { EditProposal, NewDecision, UpdateDecision } from "./decision-form.tsx";
import { DecisionText } from "./decision-text.tsx";
import { listedOf } from "./hit.tsx";
import { KeptInGit } from "./kept-in-git.tsx";
import { DecisionName, type Listed, STANDINGS, StatusBadge, standingOf } from "./status.tsx";

type Shown = ResultOf<"show_decision">;

const standingOfShown = (decision: Shown["decision"]) => standingOf({ ...decision, added_to: addedTo(decision) });

export function DecisionDetail({ reference, ...page }: { reference: string } & Pick<PageProps, "title" | "parent">) {
  const query = useTool("show_decision", { decision: reference }, ON_RECORD);
  return (
    <Page {...page} actions={query.data && <Actions shown={query.data} />}>
      <Loaded query={query}>
        {(shown) => (
          <div className="with-aside">
            <article className="reading">
              <div className="stack">
                <h2 className="title">{shown.decision.title}</h2>
                <p className="inline phone-only">
                  <StatusBadge status={standingOfShown(shown.decision)} /> <Time value={shown.decision.date} />
                </p>
                <Standing {...shown} />
                {shown.decision.status === "proposed" && <Retarget proposal={shown} />}
                <KeptInGit />
              </div>
              <DecisionText decision={shown.decision} links={shown.links} />
              <DecisionTriggers shown={shown} />
              {shown.decision.status === "proposed" && <Consequence proposal={shown} />}
            </article>
            <Aside {...shown} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** Says so when the text below is not what holds today. */
function Standing({ decision: { status, statusReason, supersedes, amends, resolves }, lineage: [latest] }: Shown) {
  if (status === "active") return null;
  const amended = addedTo({ status, amends });
  if (amended !== undefined) {
    return (
      <Notice tone="green">
        Approved, and added to{" "}
        <Link className="link" href={`/decisions/${amended}`}>
          {labelOf(amended)}
        </Link>
        .
      </Notice>
    );
  }
  if (status === "superseded" && latest) {
    return (
      <Notice>
        No longer in force. See{" "}
        <Link className="link" href={`/decisions/${latest.number}`}>
          {labelOf(latest.number)} {latest.title}
        </Link>
      </Notice>
    );
  }
  if (status !== "proposed") return <Notice>{`${STANDINGS[status].label}. ${statusReason ?? ""}`}</Notice>;
  const effects = [
    supersedes !== undefined && `supersedes ${labelOf(supersedes)}`,
    amends !== undefined && `adds this to ${labelOf(amends)}`,
    resolves?.length && `resolves ${resolves.join(", ")}`,
  ].filter(Boolean);
  return (
    <Notice tone="amber">
      Not in force yet. Approving it {effects.join(" and ") || "binds every agent on this project"}.
    </Notice>
  );
}

function Aside({ decision, lineage, cites, cited_by: citedBy, related }: Shown) {
  const { number, status, date, decisionType, confidence, reversibility, files } = decision;
  const hasEnded = status !== "active" && status !== "proposed";
  const { copy } = useSession().project;
  const linked = new Set([...lineage, ...cites, ...citedBy].map((one) => one.number));
  return (
    <aside aria-label="About this decision">
      <Properties
        of={{
          Status: <StatusBadge status={standingOfShown(decision)} />,
          File: (IS_LOCAL || isInGit(copy)) && (
            <code className="lines">
              {copy?.in_repo && decision.path.startsWith("decisions/")
                ? `.precedent/record/${decision.path}`
                : decision.path}
            </code>
          ),
          Date: date && <Time value={date} />,
          Author: decision.author,
          "Reviewed by": decision.reviewedBy,
          Category: decisionType && sentenceCase(decisionType),
          Confidence: sentenceCase(confidence),
          "To reverse": reversibility && sentenceCase(reversibility),
          // While they fire, they stand among its triggers.
          Governed: hasEnded && files.length > 0 && <code className="lines">{files.join("\n")}</code>,
        }}
      />
      <DecisionLinks title="Lineage" decisions={lineage} current={number} />
      <DecisionLinks title="Cites" decisions={cites} />
      <DecisionLinks title="Cited by" decisions={citedBy} />
      <DecisionLinks title="Related" decisions={related.map(listedOf).filter((one) => !linked.has(one.number))} />
      {!IS_LOCAL && <DecisionTasks number={number} />}
      {decision.path.startsWith("decisions/") && <History path={decision.path} label={labelOf(number)} />}
    </aside>
  );
}

function DecisionLinks({ title, decisions, current }: { title: string; decisions: Listed[]; current?: number }) {
  if (decisions.length === 0) return null;
  return (
    <Section title={title}>
      <div className="links">
        {decisions.map((one) => (
          <Link key={one.number} href={`/decisions/${one.number}`} aria-current={one.number === current}>
            <DecisionName {...one} />
          </Link>
        ))}
      </div>
    </Section>
  );
}

function Actions({ shown }: { shown: Shown }) {
  const { decision } = shown;
  const { can } = useSession();
  const write = useWrite();
  const [, navigate] = useLocation();
  const [form, setForm] = useState<"edit" | "update" | "supersede" | "retire">();
  const close = (): void => setForm(undefined);
  const label = labelOf(decision.number);
  const isActive = decision.status === "active";
  return (
    <>
      {can("edit_proposal") && (
        <Verdict
          id={decision.path}
          revision={shown.revision}
          name={label}
          isSettled={decision.status !== "proposed"}
          onEdit={() => setForm("edit")}
        />
      )}
      {isActive && can("propose_decision") && (
        <>
          <Action title="Update" keys="u" icon={MessageSquarePlus} run={() => setForm("update")} />
          <Action title="Supersede" keys="s" icon={GitBranchPlus} run={() => setForm("supersede")} />
        </>
      )}
      {decision.status !== "proposed" && (
        <Menu
          label="More actions"
          items={[
            { label: "Show in the graph", icon: Waypoints, run: () => navigate(`/graph?decision=${decision.number}`) },
            isActive &&
              can("retire") && { label: "Retire", icon: CircleMinus, isDangerous: true, run: () => setForm("retire") },
          ]}
        />
      )}
      {form === "edit" && <EditProposal shown={shown} onClose={close} />}
      {form === "supersede" && <NewDecision supersedes={shown} onClose={close} />}
      {form === "update" && <UpdateDecision number={decision.number} onClose={close} />}
      {form === "retire" && (
        <FormDialog
          title={`Retire ${label}`}
          submit="Retire"
          isDangerous
          onSubmit={({ optional }) => write("retire", { decision: decision.path, reason: optional("reason") })}
          onClose={close}
        >
          <Field label="Reason" hint="It ends with no successor, and stays in the record as already tried.">
            <Textarea name="reason" />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
