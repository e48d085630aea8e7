import { Ban, Bot, FolderOpen, KeyRound, Link2, Pencil, Undo2, UserPlus } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import type { Role } from "../../src/hub/data/roles.ts";
import type { HubError, ResultOf } from "../api/client.ts";
import { useAccount } from "../api/session.ts";
import { report, useHubTool, writeToHub } from "../api/tools.ts";
import { Liveness } from "../board/liveness.tsx";
import { Avatar, Badge } from "../ui/badge.tsx";
import { Action } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select } from "../ui/form.tsx";
import { Row } from "../ui/list.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { sentenceCase } from "../ui/words.ts";
import { AgentFields, NewAgent } from "./new-agent.tsx";
import { ProjectChoices } from "./project-choices.tsx";
import { type Secret, SecretDialog } from "./secret.tsx";

type Member = ResultOf<"list_members">["members"][number];

const ROLES: { value: Role; label: string }[] = [
  { value: "member", label: "Member: reads, writes and approves" },
  { value: "viewer", label: "Viewer: only reads" },
  { value: "admin", label: "Admin: also manages the hub" },
];

function linkFor(name: string, link: string): Secret {
  const explanation = "The hub sends no mail, so pass this on yourself. Whoever opens it first chooses the password.";
  return { title: `A link for ${name}`, explanation, label: "the link", text: link };
}

export default function MembersPage() {
  const { can } = useAccount();
  const listed = useHubTool("list_members", { include_disabled: true }, { changesWith: ["member.", "project."] });
  const [form, setForm] = useState<"person" | "agent">();
  const [secret, setSecret] = useState<Secret>();
  const close = (): void => setForm(undefined);
  const invite = async ({ text, optional, all }: Fields): Promise<void> => {
    const person = {
      name: text("name"),
      email: text("email"),
      role: optional<Role>("role"),
      projects: all("projects"),
    };
    setSecret(linkFor(person.name, (await writeToHub("invite_member", person)).link));
  };
  const rows = (members: Member[]) =>
    members.map((member) => <MemberRow key={member.id} member={member} onSecret={setSecret} />);
  return (
    <Page title="Members">
      <Loaded query={listed}>
        {({ members }) => (
          <div className="reading">
            <Section
              title="People"
              hint="An admin sees every project; others see those that they are in."
              actions={
                can("invite_member") && <Action title="Invite" keys="i" icon={UserPlus} run={() => setForm("person")} />
              }
            >
              <div className="card">{rows(members.filter(({ kind }) => kind === "person"))}</div>
            </Section>
            <Section
              title="Agents"
              hint="They take tasks from the board, and what they decide waits for a person."
              actions={
                can("add_agent") && <Action title="Add an agent" keys="c" icon={Bot} run={() => setForm("agent")} />
              }
            >
              <div className="card">
                {rows(members.filter(({ kind }) => kind === "agent"))}
                {!members.some(({ kind }) => kind === "agent") && (
                  <Empty icon={Bot} title="No agents yet">
                    {can("add_agent")
                      ? "Add one to get its token, and the command that starts it."
                      : "An admin can add one."}
                  </Empty>
                )}
              </div>
            </Section>
          </div>
        )}
      </Loaded>
      {form === "person" && (
        <FormDialog title="Invite a person" submit="Get their link" onSubmit={invite} onClose={close}>
          <Field label="Name">
            <Input name="name" required maxLength={100} />
          </Field>
          <Field label="Email">
            <Input name="email" type="email" required />
          </Field>
          <Field label="Role">
            <Select name="role" options={ROLES} />
          </Field>
          <ProjectChoices />
        </FormDialog>
      )}
      {form === "agent" && <NewAgent onSecret={setSecret} onClose={close} />}
      {secret && <SecretDialog {...secret} onClose={() => setSecret(undefined)} />}
    </Page>
  );
}

function MemberRow({ member, onSecret }: { member: Member; onSecret(secret: Secret): void }) {
  const { can, me } = useAccount();
  const [, navigate] = useLocation();
  const [isEditing, setEditing] = useState(false);
  const { id, name, email, role, projects, disabled_at: isDisabled } = member;
  const isAgent = member.kind === "agent";

  // A link that was lost on the way is of no use, and the next one voids it.
  const newLink = (mayRepeat = true): Promise<void> =>
    writeToHub("create_reset_link", { member: id }).then(
      ({ link }) => onSecret(linkFor(name, link)),
      (error: HubError) => {
        if (error.code === "already_done" && mayRepeat) return newLink(false);
        const isLost = error.code === "already_done" || error.code === "unreachable";
        throw isLost ? new Error(`No link came back for ${name}. Make another.`) : error;
      },
    );
  const toggle = () =>
    report(
      writeToHub("update_member", { member: id, disabled: !isDisabled }),
      `${name} is ${isDisabled ? "let in again" : "disabled"}.`,
    );

  return (
    <Row>
      <Avatar name={name} isAgent={isAgent} />
      <div className="grow">
        <p className="truncate">
          <strong>{name}</strong> {id === me.id && <span className="muted">(you)</span>}
        </p>
        <p className="muted small truncate">{(isAgent && member.description) || email}</p>
      </div>
      {role !== "admin" && (
        <span className="inline muted small wide-only" title={projects.map((one) => one.name).join(", ")}>
          <FolderOpen /> {projects.length === 1 ? projects[0]?.name : `${projects.length} projects`}
        </span>
      )}
      {isAgent && <Liveness id={id} />}
      {member.pending && !isDisabled && <Badge tone="amber">Not signed in yet</Badge>}
      {isDisabled ? <Badge tone="red">Disabled</Badge> : <Badge>{member.function ?? sentenceCase(role)}</Badge>}
      {can("update_member") && (
        <Menu
          label={`Manage ${name}`}
          items={[
            { label: "Edit", icon: Pencil, run: () => setEditing(true) },
            { label: "Tokens", icon: KeyRound, run: () => navigate(`/settings/tokens?member=${id}`) },
            !isAgent &&
              !isDisabled && { label: "New invitation or reset link", icon: Link2, run: () => report(newLink()) },
            id !== me.id && {
              label: isDisabled ? "Let in again" : "Disable",
              icon: isDisabled ? Undo2 : Ban,
              isDangerous: !isDisabled,
              run: toggle,
            },
          ]}
        />
      )}
      {isEditing && (
        <EditMember member={member} onNewAddress={() => report(newLink())} onClose={() => setEditing(false)} />
      )}
    </Row>
  );
}

interface EditMemberProps {
  member: Member;
  onNewAddress(): Promise<void>;
  onClose(): void;
}

function EditMember({ member, onNewAddress, onClose }: EditMemberProps) {
  const { id, name, email, role, projects } = member;
  const isAgent = member.kind === "agent";
  const { opened, editsIn } = useEdits<string>(
    isAgent ? { name, function: member.function ?? "", description: member.description ?? "" } : { name },
  );
  // As it was when the form opened: a save whose reply was lost has already changed the address on screen.
  const [formerEmail] = useState(email);
  const save = async (form: Fields): Promise<void> => {
    const [before, after] = [projects.map((one) => one.id), form.all("projects")];
    const join = after.filter((one) => !before.includes(one));
    const leave = before.filter((one) => !after.includes(one));
    const newRole = form.text("role") === role ? undefined : form.optional<Role>("role");
    const change = { ...(await editsIn(form)), email: form.optional("email"), role: newRole, join, leave };
    await writeToHub("update_member", { member: id, ...change });
    if (change.email && change.email.toLowerCase() !== formerEmail && !member.disabled_at) await onNewAddress();
  };
  return (
    <FormDialog title={`Edit ${name}`} submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name">
        <Input name="name" required maxLength={100} defaultValue={opened.name} />
      </Field>
      {member.pending && (
        <Field label="Email" hint="Correcting it ends their invitation's link, and gives you a new one.">
          <Input name="email" type="email" required defaultValue={email} />
        </Field>
      )}
      {isAgent ? (
        <AgentFields agent={opened} />
      ) : (
        <Field label="Role">
          {/* The keys follow what another admin changes meanwhile, which saving would otherwise undo. */}
          <Select key={role} name="role" options={ROLES} defaultValue={role} />
        </Field>
      )}
      <ProjectChoices key={projects.map((one) => one.id).join()} chosen={projects} />
    </FormDialog>
  );
}
