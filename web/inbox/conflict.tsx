import { GitMerge } from "lucide-react";
import { useState } from "react";
import { HubError, type ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, report, useTool, useWrite } from "../api/tools.ts";
import { Action } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Diff } from "../ui/diff.tsx";
import { Checkbox, Field, Textarea } from "../ui/form.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Empty, isMissing, Loaded, Notice } from "../ui/states.tsx";
import { INBOX } from "./items.tsx";

type Shown = ResultOf<"list_conflicts">["conflicts"][number];

export default function Conflict({ id }: { id: string }) {
  const { can } = useSession();
  const write = useWrite();
  const [isEditing, setEditing] = useState(false);
  const query = useTool("list_conflicts", { id }, ON_RECORD);
  const keep = (side: "hub" | "pushed") =>
    report(write("resolve_conflict", { id, keep: side }), "The conflict is settled.");
  // It is still here once someone has settled it, so what is typed outlasts that.
  const [conflict] = query.data?.conflicts ?? [];
  const isSettled = isMissing(query);
  const actions = conflict && !isSettled && can("resolve_conflict") && (
    <>
      <Action title="Edit" keys="e" variant="quiet" run={() => setEditing(true)} />
      <Action title="Keep the hub's" run={() => keep("hub")} />
      <Action title="Take theirs" run={() => keep("pushed")} />
    </>
  );
  return (
    <Page title="Conflict" parent={INBOX} actions={actions}>
      {isSettled ? (
        <Empty icon={GitMerge} title="This conflict is settled">
          Activity shows how, and can undo that.
        </Empty>
      ) : (
        <Loaded query={query}>{() => conflict && <Sides {...conflict} />}</Loaded>
      )}
      {isEditing && conflict && <MergeForm conflict={conflict} onClose={() => setEditing(false)} />}
    </Page>
  );
}

function Sides({ path, reason, author = "someone", hub = "", if_taken: taken = "" }: Shown) {
  return (
    <div className="reading">
      <div className="stack">
        <h2 className="title">{path}</h2>
        <Notice tone="amber">{reason} The hub's text stays in force until you choose.</Notice>
      </div>
      <Section title={`What changes if you take what ${author} pushed`}>
        <Diff before={hub} after={taken} />
      </Section>
    </div>
  );
}

function MergeForm({ conflict, onClose }: { conflict: Shown; onClose(): void }) {
  const write = useWrite();
  const { id, path, hub: now = "" } = conflict;
  const [{ hub: opened = "", if_taken: taken = "" }] = useState(conflict);
  const [hasClashed, setClashed] = useState(false);
  // The hub's text whose changes the writer says that theirs takes in.
  const [base, setBase] = useState(opened);
  const settle = (text: string) =>
    write("resolve_conflict", { id, text, base }).catch((error) => {
      if (error instanceof HubError && error.code === "changed_meanwhile") setClashed(true);
      throw error;
    });
  return (
    <FormDialog
      title="Write the text that should stand"
      size="wide"
      submit="Settle"
      onSubmit={({ text }) => settle(`${text("text")}\n`)}
      onClose={onClose}
    >
      <Diff before={opened} after={taken} />
      <Field label={path}>
        <Textarea name="text" rows={12} required defaultValue={opened || taken} />
      </Field>
      {hasClashed && (
        <div ref={bringIntoView}>
          <Section title="Changed since you began">
            <Diff before={opened} after={now} />
            <Checkbox
              label="My text replaces this"
              checked={base === now}
              onChange={({ target }) => setBase(target.checked ? now : opened)}
            />
          </Section>
        </div>
      )}
    </FormDialog>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "start" });
}
