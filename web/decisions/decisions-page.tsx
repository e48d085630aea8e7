import { Plus, Scale, SearchX } from "lucide-react";
import { useState } from "react";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { isInGit } from "../../src/record/replicas/git-copy/text.ts";
import { IS_LOCAL } from "../api/local.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Action } from "../ui/button.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { Tabs, useSettled } from "../ui/form.tsx";
import { LongList, Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { matcherOf, SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded, Notice, Problems } from "../ui/states.tsx";
import { useAllDecisions } from "./all.ts";
import { NewDecision } from "./decision-form.tsx";
import { KeptInGit } from "./kept-in-git.tsx";
import { DecisionLine, type Listed, STANDINGS, standingOf } from "./status.tsx";

const FILTERS = { all: { label: "All" }, ...STANDINGS, untriggered: { label: "No triggers" } };
type Filter = keyof typeof FILTERS;

export default function DecisionsPage() {
  const { can, project } = useSession();
  const isCopy = isInGit(project.copy);
  const [status, setStatus] = useParameter<Filter>("status", "all");
  const [typed, setTyped] = useTypedParameter("q");
  const [isAdding, setAdding] = useState(false);
  const query = useSettled(typed.trim());
  const listed = useAllDecisions();
  const found = useTool(
    "search_decisions",
    { query, include_superseded: true, limit: 100 },
    { ...ON_RECORD, enabled: query !== "", keepPrevious: true },
  );
  const untriggered = new Set(listed.data?.without_triggers);
  const isIn = (filter: Filter, decision: Listed): boolean =>
    filter === "untriggered" ? untriggered.has(decision.number) : filter === "all" || standingOf(decision) === filter;
  const tabs = (Object.entries(FILTERS) as [Filter, { label: string }][])
    .map(([value, { label }]) => ({
      value,
      label,
      count: listed.data?.decisions.filter((one) => isIn(value, one)).length,
    }))
    .filter(({ value, count }) => count || value === status || value === "all");

  return (
    <Page
      title="Decisions"
      actions={
        can("propose_decision") && <Action title="New decision" keys="c" icon={Plus} run={() => setAdding(true)} />
      }
      toolbar={
        <>
          <Tabs label="Status" options={tabs} value={status} onChange={setStatus} />
          <SearchBox label="Search decisions" value={typed} onChange={setTyped} />
        </>
      }
    >
      <Loaded query={listed}>
        {({ decisions, problems }) => {
          // Titles are matched here at once, even on half a word. The ranker adds what matches further in.
          const matches = matcherOf(typed);
          const byTitle = decisions.filter(({ number, title }) => matches(`${labelOf(number)} ${title}`));
          const ranked = (query ? (found.data?.results ?? []) : []).flatMap(({ number }) =>
            decisions.filter((one) => one.number === number),
          );
          const shown = [...new Set([...byTitle, ...ranked])].filter((one) => isIn(status, one));
          return (
            <>
              <KeptInGit isPadded />
              <Problems problems={problems} />
              {status === "untriggered" && (
                <div className="padded">
                  <Notice tone="amber">
                    These name no file, rejected option or request. No command, edit or diff can ever set them off, and
                    a prompt does so only by chance. Add triggers on a decision's page, or to all with{" "}
                    <code>precedent annotate</code>.
                  </Notice>
                </div>
              )}
              <LongList items={shown}>
                {(decision, place) => (
                  <Row key={`${decision.number} ${place}`} href={`/decisions/${decision.number}`}>
                    <DecisionLine {...decision} words={[typed]} lacksTriggers={untriggered.has(decision.number)} />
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
                      text={isCopy ? "precedent sync" : `precedent ${IS_LOCAL ? "follow" : "import --adr"} docs/adr`}
                    />
                  }
                >
                  {isCopy
                    ? "They appear here once they are on the default branch, and a member has synced."
                    : IS_LOCAL
                      ? "Record the first one here, or follow a log of ADRs."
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
