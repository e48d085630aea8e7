import { auth, Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { browser } from "./browser.ts";

export const PASSWORD = "correct horse battery";

/** Invites `<name>@example.com` to `shop`, and gives the browser in which they accepted. */
export async function invited(hub, name = "kim", role = "member") {
  const email = `${name}@example.com`;
  const { link } = await hub.admin.call("invite_member", { email, name, role, projects: ["shop"] });
  const tab = browser();
  await (await tab.visit(link)).submit({ password: PASSWORD });
  return { ...tab, email };
}

/** Calls a tool as the web app does. */
export async function callAs(tab, url, name, input = {}, headers = { origin: url }) {
  const request = { method: "POST", headers: { cookie: tab.cookie(), ...headers }, body: JSON.stringify(input) };
  const response = await fetch(`${url}/api/tools/${name}`, request);
  return { status: response.status, ...(await response.json()) };
}

/** The official MCP client, given nothing but a URL. It stops where it would open a browser. */
export async function chatClient(serverUrl, { name = "Chat", redirectUrl = "https://chat.example/callback" } = {}) {
  const kept = {};
  const provider = {
    redirectUrl,
    clientMetadata: {
      client_name: name,
      // As Cursor says, whatever its callback.
      application_type: "web",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    redirectToAuthorization: (url) => void Object.assign(kept, { authorizeUrl: url }),
  };
  for (const key of ["clientInformation", "tokens", "codeVerifier", "discoveryState"]) {
    provider[key] = () => kept[key];
    provider[`save${key[0].toUpperCase()}${key.slice(1)}`] = (value) => void Object.assign(kept, { [key]: value });
  }
  const connect = async () => {
    const client = new Client({ name, version: "1.0" });
    onTestFinished(() => client.close());
    await client.connect(new StreamableHTTPClientTransport(new URL(serverUrl), { authProvider: provider }));
    return client;
  };
  await connect().catch((error) => {
    if (!kept.authorizeUrl) throw error;
  });
  /** Takes the address that the browser was sent back to, and gives the connected client. */
  const finish = async ({ searchParams: answer }) => {
    await auth(provider, { serverUrl, authorizationCode: answer.get("code"), iss: answer.get("iss") });
    return connect();
  };
  const allowIn = async (tab) => finish((await (await tab.visit(kept.authorizeUrl)).submit({ answer: "allow" })).url);
  return { kept, finish, allowIn };
}
