import { Pencil } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { useSession } from "../api/session.ts";
import { writeToHub } from "../api/tools.ts";
import { sendWrite } from "../api/writes.ts";
import { Action, Button } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { leaveFor } from "../ui/drafts.ts";
import { Field, Input, Textarea } from "../ui/form.tsx";
import { Page, Properties, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { useEdits } from "../ui/use-edits.ts";

export default function ProjectPage() {
  const { project, can } = useSession();
  const [form, setForm] = useState<"edit" | "delete">();
  const close = (): void => setForm(undefined);
  const remove = ({ text }: Fields) =>
    sendWrite("delete_project", { project: project.id, confirm: text("name") }).then(() => leaveFor("/"));
  return (
    <Page title="Project">
      <div className="reading">
        <Section
          title={project.name}
          hint={project.description}
          actions={can("update_project") && <Action title="Edit" keys="e" icon={Pencil} run={() => setForm("edit")} />}
        >
          <div className="card padded">
            <Properties
              of={{
                Id: <code>{project.id}</code>,
                Client: project.client,
                Created: <Time value={project.created_at} />,
              }}
            />
          </div>
        </Section>
        {can("delete_project") && (
          <Section
            title="Delete this project"
            hint="Its record and all else in it go. Only a backup brings them back."
            actions={
              <Button variant="danger" onClick={() => setForm("delete")}>
                Delete
              </Button>
            }
          />
        )}
      </div>
      {form === "edit" && <ProjectForm onClose={close} />}
      {form === "delete" && (
        <FormDialog
          title={`Delete ${project.name}?`}
          submit="Delete the project"
          isDangerous
          onSubmit={remove}
          onClose={close}
        >
          <p>Its decisions, memories, tasks and files go, for everyone. Only a backup brings them back.</p>
          <Field label="Type its name to confirm">
            <Input name="name" required />
          </Field>
        </FormDialog>
      )}
    </Page>
  );
}

function ProjectForm({ onClose }: { onClose(): void }) {
  const { project } = useSession();
  const { opened, editsIn } = useEdits({ name: project.name, description: project.description ?? "" });
  const save = async (form: Fields): Promise<unknown> => {
    const edits = await editsIn(form);
    // The address holds the name, which may be about to change.
    navigate(`/p/${project.id}/settings/project`, { replace: true });
    return writeToHub("update_project", { ...edits, project: project.id });
  };
  return (
    <FormDialog title="Edit the project" submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name">
        <Input name="name" required maxLength={100} defaultValue={opened.name} />
      </Field>
      <Field label="Description">
        <Textarea name="description" maxLength={2000} defaultValue={opened.description} />
      </Field>
    </FormDialog>
  );
}
