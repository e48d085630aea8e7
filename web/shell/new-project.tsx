import { navigate } from "wouter/use-browser-location";
import { readAgain } from "../api/client.ts";
import { useAccount } from "../api/session.ts";
import { sendWrite } from "../api/writes.ts";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/form.tsx";

export function NewProject({ onClose }: { onClose(): void }) {
  const { project } = useAccount();
  const create = async ({ text, optional }: Fields): Promise<void> => {
    const made = await sendWrite("create_project", { name: text("name"), description: optional("description") });
    await readAgain();
    // The first project opens by itself.
    if (project) navigate(`/p/${made.project_id}`);
  };
  return (
    <FormDialog title="New project" submit="Create project" onSubmit={create} onClose={onClose}>
      <Field label="Name">
        <Input name="name" required maxLength={100} />
      </Field>
      <Field label="Description">
        <Input name="description" placeholder="Optional" />
      </Field>
    </FormDialog>
  );
}
