import { ArrowDown, ArrowUp, Bot, Pencil, Plus, Trash2, UserRound } from "lucide-react";
import { useState } from "react";
import { type Column, STATUSES } from "../../src/hub/board/workflow.ts";
import { type InputOf, type ResultOf, readAgain } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Action } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select } from "../ui/form.tsx";
import { Row } from "../ui/list.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { ON_BOARD, StatusMark } from "./marks.tsx";

type Columns = NonNullable<InputOf<"set_workflow">["columns"]>;

/** No function can have this name, which has a space. */
const PEOPLE = "people only";

export default function WorkflowPage() {
  const mayEdit = useSession().can("set_workflow");
  const write = useWrite();
  const workflow = useTool("get_workflow", {}, ON_BOARD);
  const [editing, setEditing] = useState<Column | "new">();
  const columns: Columns = workflow.data?.columns ?? [];
  const save = (changed: Columns) =>
    write("set_workflow", { columns: changed, expected_revision: workflow.data?.revision }).catch(async (error) => {
      if (error.code !== "stale") throw error;
      await readAgain();
      throw new Error("Someone changed the columns meanwhile. Try again: their change is kept.");
    });
  const swap = (at: number) => report(save(columns.toSpliced(at, 2, ...columns.slice(at, at + 2).reverse())));
  return (
    <Page title="Workflow">
      <Loaded query={workflow}>
        {({ columns: shown }) => (
          <div className="reading">
            <Section
              title="Columns"
              hint="Agents take tasks from the columns that they own, and stop at human ones."
              actions={mayEdit && <Action title="Add a column" keys="c" icon={Plus} run={() => setEditing("new")} />}
            >
              <div className="card">
                {shown.map((column, at) => (
                  <Row key={column.id}>
                    <StatusMark status={column.status} />
                    <strong className="grow truncate">{column.name}</strong>
                    {column.owner && (
                      <Badge tone="purple">
                        <Bot /> Owned by {column.owner}
                      </Badge>
                    )}
                    {column.human && (
                      <Badge tone="blue">
                        <UserRound /> Human
                      </Badge>
                    )}
                    {mayEdit && (
                      <Menu
                        label={`Manage ${column.name}`}
                        items={[
                          { label: "Edit", icon: Pencil, run: () => setEditing(column) },
                          at > 0 && { label: "Move up", icon: ArrowUp, run: () => swap(at - 1) },
                          at < shown.length - 1 && { label: "Move down", icon: ArrowDown, run: () => swap(at) },
                          shown.length > 1 && {
                            label: "Remove",
                            icon: Trash2,
                            isDangerous: true,
                            run: () => report(save(columns.toSpliced(at, 1)), `Removed ${column.name}.`),
                          },
                        ]}
                      />
                    )}
                  </Row>
                ))}
              </div>
            </Section>
          </div>
        )}
      </Loaded>
      {editing && workflow.data && (
        <ColumnForm
          column={editing === "new" ? undefined : editing}
          workflow={workflow.data}
          save={save}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}

interface ColumnFormProps {
  /** As it was when the form opened. Without one, a column is added. */
  column: Column | undefined;
  workflow: ResultOf<"get_workflow">;
  save(columns: Columns): Promise<unknown>;
  onClose(): void;
}

function ColumnForm({ column, workflow: { columns, members }, save, onClose }: ColumnFormProps) {
  const current = columns.find(({ id }) => id === column?.id);
  const now = {
    name: current?.name ?? "",
    status: current?.status ?? "todo",
    owner: current?.human ? PEOPLE : (current?.owner ?? ""),
  };
  const { opened, editsIn } = useEdits(now);
  const submit = async (form: Fields): Promise<unknown> => {
    if (column && !current) throw new Error("Someone removed this column meanwhile.");
    const { name, owner, ...fields } = { ...now, ...(await editsIn(form)) };
    const [status, human] = [fields.status as Column["status"], owner === PEOPLE];
    const saved = { id: column?.id, name, status, human, owner: human ? null : owner };
    if (column) return save(columns.map((one) => (one === current ? saved : one)));
    const before = columns.findLastIndex((one) => STATUSES.indexOf(one.status) <= STATUSES.indexOf(status));
    return save([...columns.slice(0, before + 1), saved, ...columns.slice(before + 1)]);
  };
  const functions = new Set([...members.map((one) => one.function), column?.owner]);
  const owners = [
    ...[...functions].flatMap((job) => (job ? { value: job, label: `Any ${job} agent` } : [])),
    { value: PEOPLE, label: "People only: no agent can move a task out" },
  ];
  return (
    <FormDialog
      title={column ? `Edit ${column.name}` : "Add a column"}
      submit="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" required maxLength={40} defaultValue={opened.name} />
      </Field>
      <Field label="Status" hint="Tasks that are done or cancelled count as finished.">
        <Select name="status" options={STATUSES} defaultValue={opened.status} />
      </Field>
      <Field label="Who takes its tasks">
        <Select name="owner" none="Whoever is assigned" options={owners} defaultValue={opened.owner} />
      </Field>
    </FormDialog>
  );
}
