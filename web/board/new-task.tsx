import type { Priority } from "../../src/hub/board/workflow.ts";
import { useTool, useWrite } from "../api/tools.ts";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select, Textarea } from "../ui/form.tsx";
import { toast } from "../ui/toast.tsx";
import { ON_BOARD, PRIORITY_ICONS } from "./marks.tsx";

interface NewTaskProps {
  /** With a board's filters among them, so that the task appears in the view that it was made in. */
  defaults: { column?: string; sprint?: string | null; label?: string; parent?: string };
  onClose(): void;
}

export function listIn(typed: string): string[] {
  return typed.split(",").flatMap((item) => item.trim() || []);
}

export function NewTask({ defaults: { column, sprint, label, parent }, onClose }: NewTaskProps) {
  const write = useWrite();
  const { columns = [], members = [] } = useTool("get_workflow", {}, ON_BOARD).data ?? {};
  const sprints = useTool("list_sprints", {}, { changesWith: ["board."] }).data?.sprints;
  const isSprintOver = sprints?.some(({ id, status }) => id === sprint && status === "completed");
  const optionsOf = (named: { id: string; name: string }[]) =>
    named.map(({ id, name }) => ({ value: id, label: name }));
  const create = async ({ text, optional }: Fields): Promise<void> => {
    const { task } = await write("create_task", {
      title: text("title"),
      description: text("description"),
      column: optional("column") ?? column,
      priority: optional<Priority>("priority"),
      assignees: listIn(text("assignee")),
      labels: listIn(text("labels")),
      sprint_id: sprint && !isSprintOver ? sprint : undefined,
      parent_id: parent,
      top: true,
    });
    toast(`Created ${task.id}${isSprintOver ? ", outside the completed sprint" : ""}.`);
  };
  return (
    <FormDialog
      title={parent ? `New subtask of ${parent}` : "New task"}
      size="wide"
      submit="Create task"
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Title">
        <Input name="title" required maxLength={300} />
      </Field>
      <Field label="Description" hint="Markdown. Say how to tell that it is done: an agent gets this as its brief.">
        <Textarea name="description" rows={5} />
      </Field>
      <div className="columns">
        <Field label="Column">
          <Select key={columns.length} name="column" options={optionsOf(columns)} defaultValue={column} />
        </Field>
        <Field label="Assignee">
          <Select name="assignee" none="Nobody" options={optionsOf(members)} />
        </Field>
        <Field label="Priority">
          <Select name="priority" options={Object.keys(PRIORITY_ICONS)} defaultValue="medium" />
        </Field>
        <Field label="Labels">
          <Input name="labels" placeholder="bug, checkout" defaultValue={label} />
        </Field>
      </div>
    </FormDialog>
  );
}
