import { useState } from "react";
import type { Member } from "../../src/hub/data/tables/team.ts";
import { useAccount } from "../api/session.ts";
import { useHubTool, writeToHub } from "../api/tools.ts";
import { handleOf, hubCommand, startCommand } from "../ui/command-line.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select, Textarea } from "../ui/form.tsx";
import { ProjectChoices } from "./project-choices.tsx";
import type { Secret } from "./secret.tsx";

export function NewAgent({ onSecret, onClose }: { onSecret(secret: Secret): void; onClose(): void }) {
  const add = async ({ text, optional, all }: Fields): Promise<void> => {
    const name = text("name");
    // Every member has an address, and this domain is reserved for those that reach nobody.
    const email = `${handleOf(name)}@agents.invalid`;
    const { member, token } = await writeToHub("add_agent", {
      email,
      name,
      function: text("function"),
      description: optional("description"),
      projects: all("projects"),
    });
    onSecret(agentToken(member, token));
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

export function AgentFields({ agent }: { agent?: { function?: string; description?: string } }) {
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

export function agentToken(agent: Member, token: string, onlyProject?: string): Secret {
  return {
    title: `${agent.name}'s token`,
    explanation: "Keep it as you would a password.",
    label: "the token",
    text: token,
    next: <StartCommands agent={agent} onlyProject={onlyProject} />,
  };
}

/** A supervisor works in one project: the one that is open, unless the reader chooses another of the agent's. */
function StartCommands({ agent, onlyProject }: { agent: Member; onlyProject?: string }) {
  const members = useHubTool("list_members", {}, { changesWith: ["member."] }).data?.members;
  const joined = members?.find(({ id }) => id === agent.id)?.projects ?? [];
  const projects = joined.filter(({ id }) => id === (onlyProject ?? id));
  const [chosen, choose] = useState(useAccount().project?.id);
  const project = projects.find(({ id }) => id === chosen) ?? projects[0];
  const as = handleOf(agent.name);
  const [login, start] = [hubCommand("agent login", `--as ${as}`), startCommand(as, project?.id)];
  return (
    <>
      <p>In a checkout, on a machine that has Claude Code or Codex, run these and paste the token when asked.</p>
      {projects.length > 1 && (
        <Select
          aria-label="Project to work in"
          options={projects.map(({ id, name }) => ({ value: id, label: `To work in ${name}` }))}
          value={project?.id}
          onChange={({ target }) => choose(target.value)}
        />
      )}
      <CopyBlock label="the commands" text={`${login}\n${start}`} />
    </>
  );
}
