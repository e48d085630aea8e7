import { Plus, X } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import {
  CONFIDENCES,
  DECISION_TYPES,
  labelOf,
  numberIn,
  REVERSIBILITIES,
} from "../../src/record/decisions/decision.ts";
import type { InputOf, ResultOf } from "../api/client.ts";
import { useTool, useWrite } from "../api/tools.ts";
import { pathsIn } from "../triggers/names.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select, Textarea, useSettled } from "../ui/form.tsx";
import { toast } from "../ui/toast.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { EndedTarget } from "./consequence.tsx";
import { listedOf } from "./hit.tsx";
import { DecisionName } from "./status.tsx";

type Shown = ResultOf<"show_decision">;
type Content = Omit<InputOf<"propose_decision">, "operation" | "affected_decision_id" | "resolves_questions">;

interface NewDecisionProps {
  supersedes?: Shown;
  /** The id of the question that it answers. */
  resolves?: string;
  rationale?: string;
  onClose(): void;
}

/** Sends a proposal, says what came of it, and opens the decision. */
function usePropose() {
  const write = useWrite();
  const [here, navigate] = useLocation();
  return async (proposal: InputOf<"propose_decision">, done: string): Promise<void> => {
    const { decision_id: id, status } = await write("propose_decision", proposal);
    toast(status === "proposed" ? "Proposed. It waits in the inbox." : done);
    const page = `/decisions/${numberIn(id)}`;
    if (page !== here) navigate(page);
  };
}

export function NewDecision({ supersedes, resolves, rationale, onClose }: NewDecisionProps) {
  const propose = usePropose();
  const old = supersedes?.decision;
  const [target, setTarget] = useState(old?.number);
  const record = (fields: Fields) =>
    propose(
      {
        ...contentOf(fields),
        // The form gives one list of paths, and so the other would not be inherited.
        files_added: supersedes?.triggers.files_added,
        ...(target !== undefined && { operation: "supersede", affected_decision_id: target }),
        resolves_questions: resolves ? [resolves] : undefined,
      },
      "Decision recorded.",
    );
  const title =
    target !== undefined ? `Supersede ${labelOf(target)}` : resolves ? `Decide ${resolves}` : "New decision";
  const files = supersedes?.triggers.files_affected;
  return (
    <FormDialog title={title} size="wide" submit="Record decision" onSubmit={record} onClose={onClose}>
      <EndedTarget number={target} onChoose={setTarget}>
        What you typed is kept.
      </EndedTarget>
      <DecisionFields start={{ rationale, number: target, decisionType: old?.decisionType, files }} />
    </FormDialog>
  );
}

export function UpdateDecision({ number, onClose }: { number: number; onClose(): void }) {
  const propose = usePropose();
  const [target, setTarget] = useState(number);
  const add = ({ text }: Fields) =>
    propose({ operation: "update", affected_decision_id: target, rationale: text("rationale") }, "Update added.");
  return (
    <FormDialog title={`Update ${labelOf(target)}`} submit="Add the update" onSubmit={add} onClose={onClose}>
      <EndedTarget number={target} isUpdate onChoose={(successor = target) => setTarget(successor)}>
        What you typed is kept.
      </EndedTarget>
      <Field
        label="What is new?"
        hint="It is added to the rationale with today's date. To change the decision, supersede it."
      >
        <Textarea name="rationale" rows={5} required minLength={20} />
      </Field>
    </FormDialog>
  );
}

/** Sends only what was edited, so that another's edit of another field stays. */
export function EditProposal({ shown: { decision, revision }, onClose }: { shown: Shown; onClose(): void }) {
  const write = useWrite();
  const [start] = useState(decision);
  const { editsIn } = useEdits(
    textsOf({
      ...decision,
      rejected: decision.rejected.map(({ name, reason }) => ({ alternative: name, reason })),
      decision_type: decision.decisionType,
      files_affected: decision.files,
    }),
  );
  const save = async (fields: Fields) => {
    const content = contentOf(fields);
    const typed: Record<string, string> = textsOf(content);
    const edited = Object.keys(editsIn({ text: (name) => typed[name]?.trim() ?? "" })) as (keyof Content)[];
    if (edited.length === 0) return;
    const unset = (["decision_type", "reversibility"] as const).filter((key) => edited.includes(key) && !content[key]);
    const edits = Object.fromEntries(edited.map((key) => [key, content[key]]));
    await write("edit_proposal", { ...edits, unset, decision: decision.path, revision });
  };
  return (
    <FormDialog title={`Edit ${labelOf(decision.number)}`} size="wide" submit="Save" onSubmit={save} onClose={onClose}>
      <DecisionFields start={start} />
    </FormDialog>
  );
}

function textsOf({ title = "", rationale, rejected = [], files_affected: files = [], ...choices }: Content) {
  return {
    title,
    rationale,
    rejected: rejected.map(({ alternative, reason }) => `${alternative}: ${reason}`).join("\n"),
    confidence: choices.confidence ?? "",
    decision_type: choices.decision_type ?? "",
    reversibility: choices.reversibility ?? "",
    files_affected: files.join("\n"),
  };
}

function contentOf({ text, optional, all }: Fields): Content {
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

function DecisionFields({ start }: { start: Partial<Shown["decision"]> }) {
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
      <AlreadyDecided title={title} except={start.number} />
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
