import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { labelOf } from "../../src/record/decisions/decision.ts";
import type { Standing } from "../../src/record/decisions/questions.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, report, useTool, useWrite } from "../api/tools.ts";
import { NewDecision } from "../decisions/decision-form.tsx";
import { Hit, listedOf } from "../decisions/hit.tsx";
import { KeptInGit } from "../decisions/kept-in-git.tsx";
import { Action } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/form.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Page, type PageProps, Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";

/** For the inbox, where a question stays on screen after someone has closed it. */
export function InboxQuestion({ id, text, parent }: Pick<Standing, "id" | "text"> & Pick<PageProps, "parent">) {
  const standing = useTool("list_questions", {}, ON_RECORD).data?.questions.find((one) => one.id === id);
  return <Question {...(standing ?? { id, text, status: "open" })} parent={parent} />;
}

export default function Question({ parent, ...standing }: Standing & Pick<PageProps, "parent">) {
  const { id, text, status } = standing;
  const { can } = useSession();
  const write = useWrite();
  const [form, setForm] = useState<"decide" | "resolve" | "dismiss">();
  const close = (): void => setForm(undefined);
  const [question, context] = text.split(" (context: ");
  const hits = useTool("check_decision", { proposed_approach: text }, ON_RECORD).data?.related_decisions ?? [];
  const reopen = can("reopen_question") && (
    <Action title="Reopen" run={() => report(write("reopen_question", { id }), `${id} is open again.`)} />
  );
  const settle = can("flag_question") && (
    <>
      {can("dismiss_question") && <Action title="Dismiss" variant="quiet" run={() => setForm("dismiss")} />}
      <Action title="Already decided" keys="r" run={() => setForm("resolve")} />
      {can("propose_decision") && (
        <Action title="Decide" keys="d" variant="primary" icon={Plus} run={() => setForm("decide")} />
      )}
    </>
  );
  return (
    <Page title={id} parent={parent} actions={status === "open" ? settle : reopen}>
      <div className="reading">
        <div className="stack">
          <h2 className="title">{question}</h2>
          {context && <Markdown>{text.slice(`${question} (context: `.length).replace(/\)$/, "")}</Markdown>}
          <Outcome {...standing} />
          <KeptInGit />
        </div>
        {hits.length > 0 && (
          <Section title="Decisions that may bear on it">
            <div className="card">
              {hits.map((hit) => (
                <Hit key={hit.id} hit={hit} />
              ))}
            </div>
          </Section>
        )}
      </div>
      {form === "decide" && <NewDecision resolves={standing} onClose={close} />}
      {form === "dismiss" && (
        <FormDialog
          title={`Dismiss ${id}`}
          submit="Dismiss"
          onSubmit={({ optional }) => write("dismiss_question", { targets: [id], reason: optional("reason") })}
          onClose={close}
        >
          <Field label="Reason" hint="It leaves agents' briefings. It stays under Questions, where it can be reopened.">
            <Input name="reason" maxLength={2000} placeholder="Optional" />
          </Field>
        </FormDialog>
      )}
      {form === "resolve" && (
        <FormDialog
          title={`Resolve ${id}`}
          submit="Resolve"
          onSubmit={(fields) => write("flag_question", { resolved_by: fields.text("decision"), targets: [id] })}
          onClose={close}
        >
          <Field label="The decision that answers it">
            <Input name="decision" list="answers" placeholder="Its number, such as D42" required />
          </Field>
          <datalist id="answers">
            {hits.map(listedOf).map(({ number, title }) => (
              <option key={number} value={labelOf(number)} label={title} />
            ))}
          </datalist>
        </FormDialog>
      )}
    </Page>
  );
}

function Outcome({ status, resolved_by: answer, note }: Standing) {
  if (status === "open") return <p className="muted">Agents are told that this is open until a decision answers it.</p>;
  if (answer === undefined) return <Notice>{note ?? "Closed, with no decision named."}</Notice>;
  return (
    <Notice>
      <span>
        Resolved by{" "}
        <Link className="link" href={`/decisions/${answer}`}>
          {labelOf(answer)}
        </Link>
        .
      </span>
    </Notice>
  );
}
