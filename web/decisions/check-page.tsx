import { BookCheck, CircleCheck, Plus, ShieldQuestion } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { useTool } from "../api/tools.ts";
import { FindingText } from "../local/finding.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Field, Input, Textarea, useSettled } from "../ui/form.tsx";
import { Row } from "../ui/list.tsx";
import { Page, Section, useTypedParameter } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { NewDecision } from "./decision-form.tsx";
import { Hit } from "./hit.tsx";

type Checked = Omit<ResultOf<"check_decision">, "assessment">;

export default function CheckPage() {
  const { can } = useSession();
  const [typed, setTyped] = useTypedParameter("q");
  const [paths, setPaths] = useTypedParameter("files");
  const [isRecording, setRecording] = useState(false);
  const approach = useSettled(typed.trim(), 200);
  const named = useSettled(paths.trim(), 200);
  const [asking, asked] = [typed.trim() + paths.trim(), approach + named];
  const files = named.split(/[\s,]+/).filter(Boolean);
  const checked = useTool(
    "check_decision",
    { proposed_approach: approach || named, files },
    { enabled: asked !== "", keepPrevious: true },
  );
  const record = can("propose_decision") && (
    <Button icon={Plus} onClick={() => setRecording(true)}>
      Record it as a decision
    </Button>
  );
  return (
    <Page title="Check an approach">
      <div className="reading">
        <div className="stack">
          <Field label="What are you about to do?">
            <Textarea
              autoFocus
              maxLength={20_000}
              placeholder="A sentence, or a whole plan"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </Field>
          <Field label="Files you will touch">
            <Input
              placeholder="Optional, such as src/jobs/worker.ts"
              value={paths}
              onChange={(event) => setPaths(event.target.value)}
            />
          </Field>
        </div>
        {asking === "" ? (
          <Empty icon={ShieldQuestion} title="Ask what an agent would be told">
            Describe an approach or name a file to see what the team has decided, tried or ruled out about it.
          </Empty>
        ) : !checked.data && !checked.error ? (
          <p className="muted">Checking…</p>
        ) : (
          <Loaded query={checked}>
            {(result) => (
              <Answer
                {...(approach ? result : byFilesAlone(result))}
                isOutdated={asking !== asked || checked.isPlaceholderData}
                actions={record}
              />
            )}
          </Loaded>
        )}
      </div>
      {isRecording && <NewDecision rationale={typed} files={files} onClose={() => setRecording(false)} />}
    </Page>
  );
}

/** With no approach, the paths stood in for one, and what their words matched is no answer. */
function byFilesAlone({ related_decisions: decisions, related_conventions: conventions }: Checked): Checked {
  return {
    related_decisions: decisions.filter((hit) => hit.matched_paths),
    related_conventions: conventions?.filter((hit) => hit.matched_paths),
    history: undefined,
  };
}

/** Hits for earlier text stay while the next are fetched. An all-clear does not. */
function Answer({ isOutdated, actions, ...checked }: Checked & { isOutdated: boolean; actions: ReactNode }) {
  const { related_decisions: decisions, related_conventions: conventions = [], history = [] } = checked;
  if (decisions.length + conventions.length + history.length === 0) {
    if (isOutdated) return <p className="muted">Checking…</p>;
    return (
      <Empty icon={CircleCheck} title="No decision bears on this" action={actions}>
        Nothing in the record stands in its way.
      </Empty>
    );
  }
  const isKnown = history.length > 0 || [...decisions, ...conventions].some(({ strength }) => strength === "strong");
  const verdict = isKnown ? "This has come up before" : "Nothing clearly bears on this";
  return (
    <Section title={isOutdated ? "Checking…" : verdict} actions={actions}>
      <div className="card" aria-busy={isOutdated}>
        {decisions.map((hit) => (
          <Hit key={hit.id} hit={hit} />
        ))}
        {conventions.map(({ id, title, rule, strength }) => (
          <Row key={id} href={`/conventions/${id}`} isTall>
            <BookCheck data-tone="green" role="img" aria-label="Convention" />
            <div className="grow stack tight">
              <strong>{title}</strong>
              {rule !== title && <p className="muted clamp">{rule}</p>}
            </div>
            {strength === "weak" && <Badge>Weak match</Badge>}
          </Row>
        ))}
        {history.map((finding) => (
          <Row key={finding.id} href="/findings" isTall>
            <FindingText finding={finding} />
          </Row>
        ))}
      </div>
    </Section>
  );
}
