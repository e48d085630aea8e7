import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import type { Scope } from "../../src/hub/data/access.ts";
import type { Member } from "../../src/hub/data/tables/team.ts";
import { useAccount } from "../api/session.ts";
import { useHubTool, writeToHub } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Action, Button } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Checkbox, Field, Input, Select } from "../ui/form.tsx";
import { Row } from "../ui/list.tsx";
import { Page, Section, useParameter } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { agentToken } from "./new-agent.tsx";
import { type Secret, SecretDialog } from "./secret.tsx";

const SCOPES: Record<Scope, string> = {
  record: "The record: decisions, memories and specs",
  board: "The board",
  drive: "The drive",
  mindmap: "Mind maps",
  manage: "Approving, purging, members and tokens. Never give this to a model",
};
const LIFETIMES = [30, 90, 365].map((days) => ({ value: String(days), label: `After ${days} days` }));

export default function TokensPage() {
  const { me, can } = useAccount();
  const [holderId, setHolderId] = useParameter("member", me.id);
  const members = useHubTool("list_members", { include_disabled: true }, { enabled: can("update_member") }).data
    ?.members;
  const holder = holderId === me.id ? me : members?.find(({ id }) => id === holderId);
  const listed = useHubTool("list_tokens", { member: holderId });
  const [isAdding, setAdding] = useState(false);
  const [doomed, setDoomed] = useState<{ id: string; name: string }>();
  const [secret, setSecret] = useState<Secret>();
  const mayIssue = holder === me || holder?.kind === "agent";
  return (
    <Page
      title="Tokens"
      actions={
        members && (
          <Select
            className="compact"
            aria-label="Member"
            options={members.map(({ id, name }) => ({ value: id, label: name }))}
            value={holderId}
            onChange={(event) => setHolderId(event.target.value)}
          />
        )
      }
    >
      <div className="reading">
        <Section
          title={holder === me ? "Your tokens" : `${holder?.name ?? "A member"}'s tokens`}
          hint="A token acts as its holder, within the scopes that it names."
          actions={mayIssue && <Action title="New token" keys="c" icon={Plus} run={() => setAdding(true)} />}
        >
          <div className="card">
            <Loaded query={listed}>
              {({ tokens }) =>
                tokens.length === 0 ? (
                  <Empty icon={KeyRound} title="No tokens">
                    Make one for a script, CI, or a client that cannot sign in through a browser.
                  </Empty>
                ) : (
                  tokens.map((token) => (
                    <Row key={token.id}>
                      <KeyRound data-tone="grey" />
                      <div className="grow">
                        <p className="row-title">{token.name}</p>
                        <p className="muted small">
                          {token.name !== token.scopes.join(", ") && `${token.scopes.join(", ")} · `}
                          {token.used_at ? (
                            <>
                              used <Time value={token.used_at} />
                            </>
                          ) : (
                            "never used"
                          )}
                          {token.expires_at && (
                            <>
                              {" "}
                              · expires <Time value={token.expires_at} />
                            </>
                          )}
                        </p>
                      </div>
                      {token.project_id && <Badge>One project</Badge>}
                      {token.read_only && <Badge>Read-only</Badge>}
                      <Button variant="quiet" onClick={() => setDoomed(token)}>
                        Revoke
                      </Button>
                    </Row>
                  ))
                )
              }
            </Loaded>
          </div>
        </Section>
      </div>
      {isAdding && holder && <NewToken holder={holder} onSecret={setSecret} onClose={() => setAdding(false)} />}
      {secret && <SecretDialog {...secret} onClose={() => setSecret(undefined)} />}
      {doomed && (
        <FormDialog
          title="Revoke this token?"
          submit="Revoke"
          isDangerous
          onSubmit={() => writeToHub("revoke_token", { id: doomed.id })}
          onClose={() => setDoomed(undefined)}
        >
          <p>
            Whatever uses <strong>{doomed.name}</strong> stops working at once.
          </p>
        </FormDialog>
      )}
    </Page>
  );
}

function NewToken({ holder, onSecret, onClose }: { holder: Member; onSecret(secret: Secret): void; onClose(): void }) {
  const { project } = useAccount();
  const isAgent = holder.kind === "agent";
  const issue = async ({ text, optional, all }: Fields): Promise<void> => {
    const { token } = await writeToHub("create_token", {
      member: holder.id,
      name: text("name"),
      scope: all("scope"),
      days: Number(text("days")) || undefined,
      read_only: text("readOnly") !== "",
      only_project: optional("project"),
    });
    const own = {
      title: "Your new token",
      explanation: "Keep it as you would a password.",
      label: "the token",
      text: token,
    };
    onSecret(isAgent ? agentToken(holder, token, optional("project")) : own);
  };
  return (
    <FormDialog title="New token" submit="Create token" onSubmit={issue} onClose={onClose}>
      <Field label="What is it for?">
        <Input name="name" required maxLength={100} placeholder="Such as CI" />
      </Field>
      <fieldset className="field" aria-label="It opens">
        It opens
        {Object.entries(SCOPES)
          .filter(([scope]) => scope !== "manage" || !isAgent)
          .map(([scope, label]) => (
            <Checkbox
              key={scope}
              name="scope"
              value={scope}
              label={label}
              defaultChecked={scope === "record" || (isAgent && scope === "board")}
            />
          ))}
      </fieldset>
      <fieldset className="field" aria-label="Limits">
        Limits
        <Checkbox name="readOnly" label="Read-only" />
        {project && <Checkbox name="project" value={project.id} label={`Only ${project.name}`} />}
      </fieldset>
      <Field label="Expires">
        <Select name="days" options={LIFETIMES} none="Never" defaultValue={isAgent ? "" : "90"} />
      </Field>
    </FormDialog>
  );
}
