import { Plus, Scale, SearchX } from "lucide-react";
import { useState } from "react";
import { labelOf, STATUSES, type Status } from "../../src/record/decisions/decision.ts";
import { isInGit } from "../../src/record/replicas/git-copy/text.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Action } from "../ui/button.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { Tabs, useSettled } from "../ui/form.tsx";
import { LongList, Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { matcherOf, SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded, Problems } from "../ui/states.tsx";
import { useAllDecisions } from "./all.ts";
import { NewDecision } from "./decision-form.tsx";
import { KeptInGit } from "./kept-in-git.tsx";
import { DecisionLine, STANDINGS } from "./status.tsx";

export default function DecisionsPage() {
  const { can, project } = useSession();
  const isCopy = isInGit(project.copy);
  const [status, setStatus] = useParameter<Status | "all">("status", "all");
  const [typed, setTyped] = useTypedParameter("q");
  const [isAdding, setAdding] = useState(false);
  const query = useSettled(typed.trim());
  const listed = useAllDecisions();
  const found = useTool(
    "search_decisions",
    { query, include_superseded: true, limit: 100 },
    { ...ON_RECORD, enabled: query !== "", keepPrevious: true },
  );
  const { counts = {}, total } = listed.data ?? {};
  const tabs = STATUSES.filter((one) => counts[one] || one === status).map((value) => ({
    value,
    label: STANDINGS[value].label,
    count: counts[value],
  }));

  return (
    <Page
      title="Decisions"
      actions={
        can("propose_decision") && <Action title="New decision" keys="c" icon={Plus} run={() => setAdding(true)} />
      }
      toolbar={
        <>
          <Tabs
            label="Status"
            options={[{ value: "all", label: "All", count: total }, ...tabs]}
            value={status}
            onChange={setStatus}
          />
          <SearchBox label="Search decisions" value={typed} onChange={setTyped} />
        </>
      }
    >
      <Loaded query={listed}>
        {({ decisions, problems }) => {
          // Titles are matched here at once, even on half a word. The ranker adds what matches further in.
          const matches = matcherOf(typed);
          const byTitle = decisions.filter(({ number, title }) => matches(`${labelOf(number)} ${title}`));
          const ranked =
            (query && found.data?.results.filter(({ number }) => !byTitle.some((one) => one.number === number))) || [];
          const shown = [...byTitle, ...ranked].filter((one) => status === "all" || one.status === status);
          return (
            <>
              <KeptInGit isPadded />
              <Problems problems={problems} />
              <LongList items={shown}>
                {(decision, place) => (
                  <Row key={`${decision.number} ${place}`} href={`/decisions/${decision.number}`}>
                    <DecisionLine {...decision} words={[typed]} />
                  </Row>
                )}
              </LongList>
              {decisions.length === 0 ? (
                <Empty
                  icon={Scale}
                  title="No decisions yet"
                  action={
                    <CopyBlock
                      label="the command"
                      text={isCopy ? "precedent sync" : "precedent import --adr docs/adr"}
                    />
                  }
                >
                  {isCopy
                    ? "They appear here once they are on the default branch, and a member has synced."
                    : "Record the first one here, or import a log of ADRs in a checkout that is linked to this project."}
                </Empty>
              ) : (
                shown.length === 0 && (
                  <Empty icon={SearchX} title="No decision matches">
                    Try other words, or another status.
                  </Empty>
                )
              )}
            </>
          );
        }}
      </Loaded>
      {isAdding && <NewDecision onClose={() => setAdding(false)} />}
    </Page>
  );
}
