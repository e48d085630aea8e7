import { useWrite } from "../api/tools.ts";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Textarea } from "../ui/form.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { listIn } from "./new-task.tsx";
import type { Detail } from "./task-detail.tsx";

function textsOf({ title, description, labels, due_date: due, repository }: Detail["task"]) {
  return { title, description, labels: labels.join(", "), due_date: due ?? "", repository: repository ?? "" };
}

export function EditTask({ task, onClose }: { task: Detail["task"]; onClose(): void }) {
  const write = useWrite();
  const { opened, editsIn } = useEdits(textsOf(task));
  const save = async (form: Fields): Promise<unknown> => {
    const { labels, ...fields } = await editsIn(form);
    const changes = { ...fields, labels: labels === undefined ? undefined : listIn(labels) };
    return write("update_task", { task_id: task.id, expected_revision: task.revision, ...changes });
  };
  return (
    <FormDialog title={`Edit ${task.id}`} size="wide" submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="Title">
        <Input name="title" required maxLength={300} defaultValue={opened.title} />
      </Field>
      <Field label="Description">
        <Textarea name="description" rows={8} defaultValue={opened.description} />
      </Field>
      <div className="columns">
        <Field label="Labels">
          <Input name="labels" placeholder="bug, checkout" defaultValue={opened.labels} />
        </Field>
        <Field label="Due">
          <Input name="due_date" type="date" defaultValue={opened.due_date} />
        </Field>
        <Field label="Repository">
          <Input name="repository" placeholder="Any" defaultValue={opened.repository} />
        </Field>
      </div>
    </FormDialog>
  );
}
