import { useState } from "react";
import { hasTriggers, type TriggerChanges } from "../../src/record/triggers/triggers.ts";
import { useWrite } from "../api/tools.ts";
import { TriggerList } from "../triggers/trigger-list.tsx";
import { TriggersForm } from "../triggers/triggers-form.tsx";
import { TryTriggers } from "../triggers/try-triggers.tsx";
import { Action } from "../ui/button.tsx";
import { Section } from "../ui/page.tsx";
import type { AnyEntry } from "./kinds.ts";
import { useTellSaved } from "./saved.ts";

export function ConventionTriggers({ entry, mayEdit }: { entry: AnyEntry; mayEdit: boolean }) {
  const { id, status, archived_at: isArchived, triggers = {} } = entry;
  const write = useWrite();
  const tell = useTellSaved();
  const [isEditing, setEditing] = useState(false);
  const save = async (changes: TriggerChanges): Promise<void> => {
    if (hasTriggers(changes)) tell(await write("update_convention", { id, ...changes }), "The triggers are saved.");
  };
  return (
    <Section
      title="Triggers"
      hint="When agents are told of it, besides at the start of a session."
      actions={mayEdit && <Action title="Set triggers" keys="t" run={() => setEditing(true)} />}
    >
      {hasTriggers(triggers) ? <TriggerList triggers={triggers} /> : <p className="muted">It has none.</p>}
      {status === "active" && !isArchived && <TryTriggers subject={id} />}
      {isEditing && (
        <TriggersForm
          title="Triggers of this convention"
          triggers={triggers}
          save={save}
          onClose={() => setEditing(false)}
        />
      )}
    </Section>
  );
}
