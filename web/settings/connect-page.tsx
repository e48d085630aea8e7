import { Link } from "wouter";
import type { RemoteSetup } from "../../src/agents/hosts/host-facts.ts";
import { DEFAULT_HOST_ID, KNOWN_HOSTS } from "../../src/agents/hosts/known-hosts.ts";
import { ENDPOINT_SCOPES } from "../../src/hub/data/access.ts";
import { useSession } from "../api/session.ts";
import { hubCommand } from "../ui/command-line.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { Checkbox, Select, Tabs } from "../ui/form.tsx";
import { Page, Section, useParameter } from "../ui/page.tsx";

const CLIENTS: Record<string, RemoteSetup> = {
  ...Object.fromEntries(Object.values(KNOWN_HOSTS).map(({ title, remote }) => [title, remote])),
  "Chat and others": {
    where: "Add a custom connector with this address. A hosted chat needs the hub to be public, on https.",
    snippet: (_name, url) => url,
    signIn: "It opens a browser, where you allow it.",
  },
};

export default function ConnectPage() {
  const { project } = useSession();
  const [hostName, setHostName] = useParameter("host", KNOWN_HOSTS[DEFAULT_HOST_ID].title);
  const [wanted, setScope] = useParameter("scope", "record");
  const [hasToken, setHasToken] = useParameter("token");
  const [isReadOnly, setReadOnly] = useParameter("readonly");
  // The address of this page may come from anyone, and the snippet is pasted into a config file.
  const scope = ENDPOINT_SCOPES.find((one) => one === wanted) ?? "record";
  const host = Object.entries(CLIENTS).find(([name]) => name === hostName)?.[1];
  const url = `${location.origin}/mcp/${scope}${isReadOnly && "/readonly"}?project=${project.id}`;
  return (
    <Page title="Connect">
      <div className="reading">
        <Section
          title="In a checkout"
          hint="Best for coding agents: it answers offline, and checks each prompt and edit against the record."
        >
          <CopyBlock
            label="the commands"
            text={[hubCommand("auth login"), hubCommand("attach", project.id), "precedent setup"].join("\n")}
          />
        </Section>
        <Section title="Straight to the hub" hint="For chats, cloud agents and machines with nothing installed.">
          <Tabs
            label="Host"
            options={Object.keys(CLIENTS).map((value) => ({ value, label: value }))}
            value={hostName}
            onChange={setHostName}
          />
          <div className="inline wrap">
            <Select
              className="compact"
              aria-label="Tools"
              options={ENDPOINT_SCOPES}
              value={scope}
              onChange={(event) => setScope(event.target.value)}
            />
            <Checkbox
              label="Read-only"
              checked={isReadOnly !== ""}
              onChange={(event) => setReadOnly(event.target.checked ? "1" : "")}
            />
            <Checkbox
              label="With a token"
              checked={hasToken !== ""}
              onChange={(event) => setHasToken(event.target.checked ? "1" : "")}
            />
          </div>
          {host && (
            <>
              <CopyBlock
                label="the snippet"
                text={host.snippet(scope === "record" ? "precedent" : `precedent-${scope}`, url, hasToken !== "")}
              />
              <p className="muted">
                {host.where}{" "}
                {hasToken ? (
                  <>
                    <Link className="link" href="/settings/tokens">
                      Make a token
                    </Link>{" "}
                    that opens {scope}, and put it in PRECEDENT_TOKEN, to be sent as a bearer token.
                  </>
                ) : (
                  host.signIn
                )}
              </p>
            </>
          )}
        </Section>
      </div>
    </Page>
  );
}
