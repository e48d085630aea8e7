import type { Member } from "../../src/hub/data/tables/team.ts";
import { writeToHub } from "../api/tools.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Textarea } from "../ui/form.tsx";
import { ProjectChoices } from "./project-choices.tsx";
import type { Secret } from "./secret.tsx";

export function NewAgent({ onSecret, onClose }: { onSecret(secret: Secret): void; onClose(): void }) {
  const add = async ({ text, optional, all }: Fields): Promise<void> => {
    const name = text("name");
    // Every member has an address, and this domain is reserved for those that reach nobody.
    const email = `${handleOf(name)}@agents.invalid`;
    const { token } = await writeToHub("add_agent", {
      email,
      name,
      function: text("function"),
      description: optional("description"),
      projects: all("projects"),
    });
    onSecret(agentToken(name, token));
  };
  return (
    <FormDialog title="Add an agent" submit="Add agent" onSubmit={add} onClose={onClose}>
      <Field label="Name">
        <Input name="name" required maxLength={100} placeholder="Dev agent" />
      </Field>
      <AgentFields />
      <ProjectChoices />
    </FormDialog>
  );
}

export function AgentFields({ agent }: { agent?: Member }) {
  return (
    <>
      <Field label="Function" hint="One word, such as dev, qa or pm. A board's column can be given to a function.">
        <Input name="function" required maxLength={40} defaultValue={agent?.function ?? "dev"} />
      </Field>
      <Field label="Instructions" hint="What it is told about itself before each task.">
        <Textarea name="description" placeholder="Optional" defaultValue={agent?.description ?? ""} />
      </Field>
    </>
  );
}

export function agentToken(name: string, token: string): Secret {
  const as = `--as ${handleOf(name)}`;
  return {
    title: `${name}'s token`,
    explanation: "Keep it as you would a password.",
    label: "the token",
    text: token,
    next: (
      <>
        <p>In a checkout, on a machine that has Claude Code or Codex, run these and paste the token when asked.</p>
        <CopyBlock
          label="the commands"
          text={`precedent agent login --server ${location.origin} ${as}\nprecedent agent ${as}`}
        />
      </>
    ),
  };
}

/** Safe in an address and on a command line, whatever the name. */
function handleOf(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "agent"
  );
}
