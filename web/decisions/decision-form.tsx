import { useState } from "react";
import { useLocation } from "wouter";
import { decisionNumberOf, labelOf, numberIn } from "../../src/record/decisions/decision.ts";
import type { Standing } from "../../src/record/decisions/questions.ts";
import { type HubError, type InputOf, isPassing, type ResultOf } from "../api/client.ts";
import { useWrite } from "../api/tools.ts";
import { Button } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/form.tsx";
import { Notice } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { EndedTarget } from "./consequence.tsx";
import { type Content, contentOf, Remarks, Words } from "./decision-fields.tsx";

type Shown = ResultOf<"show_decision">;

interface NewDecisionProps {
  supersedes?: Shown;
  /** The question that it answers. */
  resolves?: Standing;
  rationale?: string;
  files?: string[];
  onClose(): void;
}

/** What a form sent, until it is refused. Meanwhile a change that shows on the page may be the form's own. */
function useSent<Sent>() {
  const [sent, setSent] = useState<Sent>();
  const send = <Result,>(value: Sent, writing: Promise<Result>): Promise<Result> => {
    setSent(value);
    return writing.catch((error: unknown) => {
      if (!isPassing(error)) setSent(undefined);
      throw error;
    });
  };
  return [sent, send] as const;
}

/** `propose` sends a proposal, says what came of it, and opens the decision. */
function usePropose() {
  const write = useWrite();
  const [here, navigate] = useLocation();
  const [isSent, send] = useSent<true>();
  const propose = async (proposal: InputOf<"propose_decision">, done: string): Promise<void> => {
    const { decision_id: id, status } = await send(true, write("propose_decision", proposal));
    toast(status === "proposed" ? "Proposed. It waits in the inbox." : done);
    const page = `/decisions/${numberIn(id)}`;
    if (page !== here) navigate(page);
  };
  return { propose, isSent };
}

export function NewDecision({ supersedes, resolves, rationale, files, onClose }: NewDecisionProps) {
  const { propose, isSent } = usePropose();
  const old = supersedes?.decision;
  const answer = resolves?.resolved_by;
  const [target, setTarget] = useState(old?.number);
  const [twin, setTwin] = useState<number>();
  const offerTwin = (error: HubError): never => {
    const { title_used_by: id } = (error.envelope ?? {}) as { title_used_by?: string };
    if (!id) throw error;
    setTwin(numberIn(id));
    throw new Error(`${error.message} Supersede it, or choose another title.`);
  };
  const record = (fields: Fields) =>
    propose(
      {
        ...contentOf(fields),
        // The form gives one list of paths, and so the other would not be inherited.
        files_added: supersedes?.triggers.files_added,
        ...(target !== undefined && { operation: "supersede", affected_decision_id: target }),
        resolves_questions: resolves && answer === undefined ? [resolves.id] : undefined,
      },
      "Decision recorded.",
    ).catch(offerTwin);
  const title =
    target !== undefined ? `Supersede ${labelOf(target)}` : resolves ? `Decide ${resolves.id}` : "New decision";
  const offer = twin !== undefined && twin !== target && (
    <Button onClick={() => setTarget(twin)}>Supersede {labelOf(twin)} instead</Button>
  );
  return (
    <FormDialog title={title} size="wide" actions={offer} submit="Record decision" onSubmit={record} onClose={onClose}>
      <EndedTarget number={isSent ? undefined : target} onChoose={setTarget}>
        What you typed is kept.
      </EndedTarget>
      {answer !== undefined && !isSent && (
        <Notice tone="amber">
          {labelOf(answer)} has answered {resolves?.id} meanwhile. You can still record this, as a decision of its own.
        </Notice>
      )}
      <Words start={{ rationale, number: target }}>
        <Remarks start={{ decisionType: old?.decisionType, files: files ?? supersedes?.triggers.files_affected }} />
      </Words>
    </FormDialog>
  );
}

export function UpdateDecision({ number, onClose }: { number: number; onClose(): void }) {
  const { propose } = usePropose();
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
  const [sentRevision, send] = useSent<string>();
  const isAdr = decisionNumberOf(decision.path) === undefined;
  const { opened, editsIn } = useEdits(
    textsOf({
      ...decision,
      rejected: decision.rejected.map(({ name, reason }) => ({ alternative: name, reason })),
      decision_type: decision.decisionType,
      files_affected: decision.files,
    }),
  );
  const save = async (fields: Fields) => {
    const content = contentOf(fields);
    const { title, rationale, rejected } = opened;
    const typed: Record<string, string> = { ...textsOf(content), ...(isAdr && { title, rationale, rejected }) };
    const edited = Object.keys(await editsIn({ text: (name) => typed[name]?.trim() ?? "" })) as (keyof Content)[];
    if (edited.length === 0) return;
    const unset = (["decision_type", "reversibility"] as const).filter((key) => edited.includes(key) && !content[key]);
    const edits = Object.fromEntries(edited.map((key) => [key, content[key]]));
    // Another try must be the same write, though the first may have changed the revision.
    const seen = sentRevision ?? revision;
    await send(seen, write("edit_proposal", { ...edits, unset, decision: decision.path, revision: seen }));
  };
  return (
    <FormDialog title={`Edit ${labelOf(decision.number)}`} size="wide" submit="Save" onSubmit={save} onClose={onClose}>
      {isAdr ? (
        <>
          <Notice>Its words are changed in its file, {decision.path}.</Notice>
          <Remarks start={start} />
        </>
      ) : (
        <Words start={start}>
          <Remarks start={start} />
        </Words>
      )}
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
