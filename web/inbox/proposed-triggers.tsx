import { Check } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { plural } from "../../src/lib/text.ts";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, report, useTool, useWrite } from "../api/tools.ts";
import { TriggerList } from "../triggers/trigger-list.tsx";
import { Action } from "../ui/button.tsx";
import { Checkbox } from "../ui/form.tsx";
import { LongList } from "../ui/list.tsx";
import { Page } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { INBOX } from "./items.tsx";

export default function ProposedTriggers() {
  const { can } = useSession();
  const write = useWrite();
  const waiting = useTool("inbox", {}, ON_RECORD).data?.triggers ?? [];
  const all = new Set(waiting.map(({ revision }) => revision));
  // By revision, so that what arrives or changes while this is open is not ticked for the reader.
  const [ticked, setTicked] = useState(all);
  const chosen = waiting.filter(({ revision }) => ticked.has(revision));
  const mayJudge = can("approve_triggers");
  const toggle = (revision: string): void => {
    const next = new Set(ticked);
    if (!next.delete(revision)) next.add(revision);
    setTicked(next);
  };
  const judge = (tool: "approve_triggers" | "reject_triggers") => {
    const selection = { decisions: chosen.map(({ path }) => path), revisions: chosen.map(({ revision }) => revision) };
    return report(write(tool, selection).then(({ assessment }) => toast(assessment)));
  };
  const actions = mayJudge && chosen.length > 0 && (
    <>
      <Action title={`Reject ${chosen.length}`} run={() => judge("reject_triggers")} />
      <Action
        title={`Approve ${chosen.length}`}
        keys="a"
        variant="primary"
        icon={Check}
        run={() => judge("approve_triggers")}
      />
    </>
  );
  const toolbar = mayJudge && waiting.length > 1 && (
    <Checkbox
      label={`All ${plural(waiting.length, "decision")}`}
      checked={chosen.length === waiting.length}
      onChange={({ target }) => setTicked(target.checked ? all : new Set())}
    />
  );
  return (
    <Page title="Triggers" parent={INBOX} actions={actions} toolbar={toolbar}>
      {waiting.length > 0 && (
        <div className="reading">
          <Notice tone="amber">
            The old triggers hold until these are approved. Read “Rules out” most closely, since it can stop an agent.
          </Notice>
          <LongList items={waiting}>
            {({ number, title, author, current, changes, revision }) => (
              <section key={revision} className="section" aria-label={labelOf(number)}>
                <div className="inline">
                  {mayJudge && (
                    <Checkbox
                      label=""
                      aria-label={`Choose ${labelOf(number)}`}
                      checked={ticked.has(revision)}
                      onChange={() => toggle(revision)}
                    />
                  )}
                  <Link className="grow row-title" href={`/decisions/${number}`}>
                    <span className="id">{labelOf(number)}</span> {title}
                  </Link>
                  <span className="small muted">{author}</span>
                </div>
                <TriggerList triggers={current} changes={changes} />
              </section>
            )}
          </LongList>
        </div>
      )}
    </Page>
  );
}
