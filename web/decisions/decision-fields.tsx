import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CONFIDENCES, DECISION_TYPES, REVERSIBILITIES } from "../../src/record/decisions/decision.ts";
import type { InputOf, ResultOf } from "../api/client.ts";
import { useTool } from "../api/tools.ts";
import { pathsIn } from "../triggers/names.ts";
import { Button, IconButton } from "../ui/button.tsx";
import type { Fields } from "../ui/dialog.tsx";
import { Field, Input, Select, Textarea, useSettled } from "../ui/form.tsx";
import { listedOf } from "./hit.tsx";
import { DecisionName } from "./status.tsx";

export type Content = Omit<InputOf<"propose_decision">, "operation" | "affected_decision_id" | "resolves_questions">;

export function contentOf({ text, optional, all }: Fields): Content {
  const reasons = all("reason");
  return {
    title: text("title"),
    rationale: text("rationale"),
    rejected: all("alternative").map((alternative, place) => ({ alternative, reason: reasons[place] })),
    confidence: optional("confidence"),
    decision_type: optional("decision_type"),
    reversibility: optional("reversibility"),
    files_affected: pathsIn(text("files_affected")),
  };
}

type Start = Partial<ResultOf<"show_decision">["decision"]>;

/** `children` stand between these fields and the decisions that the title brings up. */
export function Words({ start, children }: { start: Start; children: ReactNode }) {
  const [title, setTitle] = useState(start.title ?? "");
  const [alternatives, setAlternatives] = useState((start.rejected ?? []).map((one, key) => ({ ...one, key })));
  const addAlternative = () =>
    setAlternatives([...alternatives, { name: "", reason: "", key: (alternatives.at(-1)?.key ?? 0) + 1 }]);
  return (
    <>
      <Field label="Title">
        <Input
          name="title"
          required
          maxLength={300}
          placeholder="What was decided, in one line"
          value={title}
          onChange={(event) => setTitle(event.target.value)}
        />
      </Field>
      <Field label="Rationale">
        <Textarea
          name="rationale"
          required
          minLength={20}
          rows={5}
          placeholder="What and why. Markdown works."
          defaultValue={start.rationale}
        />
      </Field>
      <fieldset className="field" aria-label="Rejected alternatives">
        Rejected alternatives
        {alternatives.map(({ name, reason, key }) => (
          <div key={key} className="inline alternative">
            <div className="grow stack tight">
              <Input
                name="alternative"
                aria-label="Alternative"
                placeholder="The option"
                required
                autoFocus={name === ""}
                defaultValue={name}
              />
              <Textarea
                name="reason"
                aria-label="Why it was rejected"
                placeholder="Why not"
                rows={2}
                required
                defaultValue={reason}
              />
            </div>
            <IconButton
              icon={X}
              label="Remove this alternative"
              onClick={() => setAlternatives(alternatives.filter((one) => one.key !== key))}
            />
          </div>
        ))}
        <div>
          <Button icon={Plus} onClick={addAlternative}>
            Add an alternative
          </Button>
        </div>
      </fieldset>
      {children}
      <AlreadyDecided title={title} except={start.number} />
    </>
  );
}

export function Remarks({ start }: { start: Start }) {
  return (
    <>
      <div className="columns">
        <Field label="Category">
          <Select name="decision_type" options={DECISION_TYPES} none="Not set" defaultValue={start.decisionType} />
        </Field>
        <Field label="Confidence">
          <Select name="confidence" options={CONFIDENCES} defaultValue={start.confidence ?? "medium"} />
        </Field>
        <Field label="To reverse">
          <Select name="reversibility" options={REVERSIBILITIES} none="Not set" defaultValue={start.reversibility} />
        </Field>
      </div>
      <Field
        label="Files it governs"
        hint="One path or glob a line. Agents are shown the decision when they touch one."
      >
        <Textarea name="files_affected" rows={1} placeholder="src/jobs/**" defaultValue={start.files?.join("\n")} />
      </Field>
    </>
  );
}

function AlreadyDecided({ title, except }: { title: string; except?: number }) {
  const approach = useSettled(title.trim(), 300);
  const { data } = useTool("check_decision", { proposed_approach: approach }, { enabled: approach !== "" });
  const strong = data?.related_decisions.filter(({ strength }) => strength === "strong") ?? [];
  const others = strong.filter((hit) => listedOf(hit).number !== except);
  if (others.length === 0) return null;
  return (
    <div className="stack tight">
      <p className="muted small">Check that it does not contradict these</p>
      <ul className="links">
        {others.map((hit) => (
          <li key={hit.id}>
            <div className="stack tight">
              <div className="inline">
                <DecisionName {...listedOf(hit)} />
              </div>
              {hit.status_reason && (
                <p className="muted">
                  Why it was {hit.status}: {hit.status_reason}
                </p>
              )}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
