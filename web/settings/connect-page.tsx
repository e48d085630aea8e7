import { Link } from "wouter";
import { ENDPOINT_SCOPES } from "../../src/hub/data/access.ts";
import { useSession } from "../api/session.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { Checkbox, Select, Tabs } from "../ui/form.tsx";
import { Page, Section, useParameter } from "../ui/page.tsx";

interface Host {
  where: string;
  snippet(name: string, url: string, hasToken: boolean): string;
  /** How the host starts signing in, when it has no token. */
  signIn: string;
}

const asJson = (name: string, server: object): string => JSON.stringify({ mcpServers: { [name]: server } }, null, 2);
const bearer = (variable: string) => ({ headers: { Authorization: `Bearer \${${variable}}` } });

const HOSTS: Record<string, Host> = {
  "Claude Code": {
    where: "Add this to .mcp.json.",
    snippet: (name, url, hasToken) => asJson(name, { type: "http", url, ...(hasToken && bearer("PRECEDENT_TOKEN")) }),
    signIn: "Then sign in from /mcp.",
  },
  Codex: {
    where: "Add this to ~/.codex/config.toml.",
    snippet: (name, url, hasToken) =>
      [
        `[mcp_servers.${name}]`,
        `url = "${url}"`,
        ...(hasToken ? ['bearer_token_env_var = "PRECEDENT_TOKEN"'] : []),
        'default_tools_approval_mode = "approve"',
        "required = true",
      ].join("\n"),
    signIn: "Then run codex mcp login with the server's name.",
  },
  Cursor: {
    where: "Add this to .cursor/mcp.json.",
    snippet: (name, url, hasToken) => asJson(name, { url, ...(hasToken && bearer("env:PRECEDENT_TOKEN")) }),
    signIn: "Then sign in when Cursor asks.",
  },
  "Chat and others": {
    where: "Add a custom connector with this address. A hosted chat needs the hub to be public, on https.",
    snippet: (_name, url) => url,
    signIn: "It opens a browser, where you allow it.",
  },
};

export default function ConnectPage() {
  const { project } = useSession();
  const [hostName, setHostName] = useParameter("host", "Claude Code");
  const [wanted, setScope] = useParameter("scope", "record");
  const [hasToken, setHasToken] = useParameter("token");
  const [isReadOnly, setReadOnly] = useParameter("readonly");
  // The address of this page may come from anyone, and the snippet is pasted into a config file.
  const scope = ENDPOINT_SCOPES.find((one) => one === wanted) ?? "record";
  const host = Object.entries(HOSTS).find(([name]) => name === hostName)?.[1];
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
            text={`precedent auth login --server ${location.origin}\nprecedent attach ${project.id}\nprecedent setup`}
          />
        </Section>
        <Section title="Straight to the hub" hint="For chats, cloud agents and machines with nothing installed.">
          <Tabs
            label="Host"
            options={Object.keys(HOSTS).map((value) => ({ value, label: value }))}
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
