import { TRIGGER_NAMES, type TriggerChanges, type Triggers } from "../../src/record/triggers/triggers.ts";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/form.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { pathsIn, TRIGGER_LABELS, type TriggerName, valuesOf } from "./names.ts";

const HINTS: Record<TriggerName, string> = {
  rule: "One sentence: what to do, or not to do. It leads every hit.",
  applies_when: "Five to seven requests, one a line, in the words of someone who has not read it.",
  avoid: "One name a line. An agent that installs or imports one is stopped.",
  files_affected: "One path or glob a line. Keep them narrow: a wide one fires on every change.",
  files_added: "The same, where it matters only for a new file.",
};

interface TriggersFormProps {
  title: string;
  triggers: Triggers;
  /** Gets only those that were edited. */
  save(changes: TriggerChanges): Promise<unknown>;
  onClose(): void;
}

function triggerIn(name: string, text: string): string | string[] {
  if (name === "rule") return text;
  return name.startsWith("files") ? pathsIn(text) : text.split("\n");
}

export function TriggersForm({ title, triggers, save, onClose }: TriggersFormProps) {
  const texts = Object.fromEntries(TRIGGER_NAMES.map((name) => [name, valuesOf(triggers, name).join("\n")]));
  const { opened, editsIn } = useEdits(texts as Record<TriggerName, string>);
  const submit = async (fields: Fields) => {
    const edits = Object.entries(await editsIn(fields));
    return save(Object.fromEntries(edits.map(([name, text]) => [name, triggerIn(name, text)])));
  };
  return (
    <FormDialog title={title} size="wide" submit="Save" onSubmit={submit} onClose={onClose}>
      {TRIGGER_NAMES.map((name) => (
        <Field key={name} label={TRIGGER_LABELS[name]} hint={HINTS[name]}>
          <Textarea name={name} rows={name === "applies_when" ? 4 : 1} defaultValue={opened[name]} />
        </Field>
      ))}
    </FormDialog>
  );
}
