import { useState } from "react";
import { useLocation } from "wouter";
import { DEFAULT_WEIGHT, MEMORY_TYPES } from "../../src/record/memories/choices.ts";
import { useSession } from "../api/session.ts";
import { useWrite } from "../api/tools.ts";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select, Textarea } from "../ui/form.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { type AnyEntry, KINDS, type Noun, scopeName } from "./kinds.ts";
import { RejectedAlike } from "./rejected.tsx";
import { useTellSaved } from "./saved.ts";

type MemoryType = (typeof MEMORY_TYPES)[number];

/** Edits `entry`, or without one writes a new memory or convention. */
export function EntryForm({ noun, entry, onClose }: { noun: Noun; entry?: AnyEntry; onClose(): void }) {
  const write = useWrite();
  const tell = useTellSaved();
  const [, navigate] = useLocation();
  const isMemory = noun === "memory";
  const [typed, setTyped] = useState({ title: "", content: "" });
  const isCopy = useSession().project.copy?.in_repo;
  const scopes = [...(isCopy ? [] : ["project"]), isMemory ? "personal" : "shared"].map((value) => ({
    value,
    label: scopeName(value),
  }));

  const { opened, editsIn } = useEdits({
    title: entry?.title ?? "",
    content: entry?.content ?? "",
    tags: entry?.tags.join(", ") ?? "",
    type: entry?.type ?? "",
    category: entry?.category ?? "",
    weight: isMemory ? "" : String(entry?.weight ?? DEFAULT_WEIGHT),
  });

  const save = async (form: Fields): Promise<unknown> => {
    const { title, content, tags, type, category, weight } = await editsIn(form);
    const common = { title: title || undefined, content, tags: tags?.split(",") };
    const memory = { ...common, type: (type as MemoryType) || undefined };
    const convention = { ...common, category, weight: weight ? Number(weight) : undefined };
    if (entry) {
      if (Object.values({ ...memory, ...convention }).every((value) => value === undefined)) return;
      return tell(
        await (isMemory
          ? write("update_memory", { id: entry.id, ...memory })
          : write("update_convention", { id: entry.id, ...convention })),
      );
    }
    const whole = { content: form.text("content") };
    const saved = await (isMemory
      ? write("store_memory", { ...memory, ...whole, scope: form.optional<"project" | "personal">("scope") })
      : write("store_convention", { ...convention, ...whole, scope: form.optional("scope") }));
    tell(saved);
    return navigate(`${KINDS[noun].href}/${saved.id}`);
  };

  return (
    <FormDialog title={`${entry ? "Edit" : "New"} ${noun}`} size="wide" submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="Title">
        <Input
          name="title"
          maxLength={300}
          required={entry !== undefined}
          placeholder={entry ? undefined : "Taken from the text if left empty"}
          defaultValue={opened.title}
          onChange={({ target }) => setTyped({ ...typed, title: target.value })}
        />
      </Field>
      <Field label={isMemory ? "What should be remembered?" : "The rule"}>
        <Textarea
          name="content"
          rows={6}
          required
          placeholder="Markdown works."
          defaultValue={opened.content}
          onChange={({ target }) => setTyped({ ...typed, content: target.value })}
        />
      </Field>
      <div className="columns">
        {isMemory ? (
          <Field label="Type">
            <Select
              name="type"
              options={MEMORY_TYPES}
              none={entry ? "Unchanged" : "Not set"}
              defaultValue={opened.type}
            />
          </Field>
        ) : (
          <>
            <Field label="Category">
              <Input name="category" placeholder="Such as testing" defaultValue={opened.category} />
            </Field>
            <Field label="Weight" hint="Heavier ones come first">
              <Input name="weight" type="number" min={0} required defaultValue={opened.weight} />
            </Field>
          </>
        )}
        <Field label="Tags">
          <Input name="tags" placeholder="staging, email" defaultValue={opened.tags} />
        </Field>
        {!entry && (
          <Field label="For">
            <Select name="scope" options={scopes} />
          </Field>
        )}
      </div>
      {!entry && !isMemory && <RejectedAlike typed={`${typed.title} ${typed.content}`} />}
    </FormDialog>
  );
}
