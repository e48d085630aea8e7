// @module-tag soak
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { changeMember } from "../src/hub/data/members.ts";
import { pruneSignIns } from "../src/hub/server/sign-in/housekeeping.ts";
import { browser } from "./support/browser.ts";
import { callerAt, contentsOf, startHub } from "./support/hub.ts";
import { EXECUTABLE, sandbox } from "./support/sandbox.ts";
import { chatClient, invited, PASSWORD } from "./support/sign-in.ts";

const PAST = "2020-01-01T00:00:00.000Z";

async function statusAt(url, token) {
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const response = await fetch(url, { method: "POST", headers, body: '{"jsonrpc":"2.0","id":1,"method":"ping"}' });
  await response.text();
  return response.status;
}

async function tokenRequest(hub, fields) {
  const response = await fetch(`${hub.url}/api/auth/oauth2/token`, {
    method: "POST",
    body: new URLSearchParams(fields),
  });
  return response.json();
}

const refresh = (hub, { clientInformation: { client_id }, tokens: { refresh_token } }) =>
  tokenRequest(hub, { grant_type: "refresh_token", client_id, refresh_token });

async function connected(path = "/mcp/record", role = "member") {
  const hub = await startHub();
  const kim = await invited(hub, "kim", role);
  const chat = await chatClient(hub.url + path);
  return { hub, kim, kept: chat.kept, client: await chat.allowIn(kim) };
}

describe("an MCP client", () => {
  test("connects with the URL alone, and renews its token by itself", async () => {
    const hub = await startHub();
    const { email } = await invited(hub);
    const chat = await chatClient(`${hub.url}/mcp/record?project=shop`, { name: "<b>Chat</b>" });

    expect(chat.kept.authorizeUrl.searchParams.get("resource")).toBe(`${hub.url}/mcp/record?project=shop`);

    const consent = await (await browser().visit(chat.kept.authorizeUrl)).submit({ email, password: PASSWORD });
    expect(consent.text).toMatch(/Connect <b>Chat<\/b>\?.*Read and change the record.*goes to chat\.example/s);
    expect(consent.html).not.toContain("<b>");
    const client = await chat.finish((await consent.submit({ answer: "allow" })).url);
    const whoami = async () => (await client.callTool({ name: "whoami", arguments: {} })).content[0].text;
    expect(await whoami()).toContain("<kim@example.com>, member. Scopes: record.");

    const first = chat.kept.tokens;
    await hub.team.database.updateTable("oauth_access_tokens").set({ expiresAt: PAST }).execute();
    expect(await whoami()).toContain("kim@example.com");
    expect(chat.kept.tokens.refresh_token).not.toBe(first.refresh_token);
    expect(await statusAt(`${(await hub.another()).url}/mcp/record`, chat.kept.tokens.access_token)).toBe(200);
  });

  test("can revoke a token under the wrong hint, and one that is unknown", async () => {
    const { hub, kept } = await connected();
    const { client_id } = kept.clientInformation;
    const revoke = async (fields) => {
      const body = new URLSearchParams({ client_id, ...fields });
      return (await fetch(`${hub.url}/api/auth/oauth2/revoke`, { method: "POST", body })).status;
    };

    expect(await revoke({ token: "unknown" })).toBe(200);
    expect(await revoke({ token: "" })).toBe(400);
    expect(await revoke({ token: kept.tokens.refresh_token, token_type_hint: "access_token" })).toBe(200);
    expect(await refresh(hub, kept)).toHaveProperty("error");
  });

  test.each([
    ["a loopback port", "http://localhost:3118/callback"],
    ["a scheme of its own", "cursor://anysphere.cursor-mcp/oauth/callback"],
  ])("may call the hub localhost, and be answered at %s", async (_, redirectUrl) => {
    const hub = await startHub();
    const chat = await chatClient(`${hub.url.replace("127.0.0.1", "localhost")}/mcp/record`, { redirectUrl });
    const client = await chat.allowIn(await invited(hub));
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain("check_decision");
  });

  test("gets a token for its endpoint alone, and never for the API", async () => {
    const { hub, kept } = await connected("/mcp/record", "admin");
    const token = kept.tokens.access_token;

    expect(await statusAt(`${hub.url}/mcp/record/readonly`, token)).toBe(200);
    expect(await statusAt(`${hub.url}/mcp/board`, token)).toBe(401);
    for (const tool of ["approve", "purge", "invite_member"])
      expect((await callerAt(hub.url, token).attempt(tool)).status).toBe(401);
  });

  test("that asks for everything and names no endpoint still stays out of the API", async () => {
    const hub = await startHub();
    const kim = await invited(hub, "kim", "admin");
    const { kept } = await chatClient(`${hub.url}/mcp/record`);
    kept.authorizeUrl.searchParams.delete("resource");
    kept.authorizeUrl.searchParams.set("scope", "openid record manage");
    const { url } = await (await kim.visit(kept.authorizeUrl)).submit({ answer: "allow" });
    const tokens = await tokenRequest(hub, {
      grant_type: "authorization_code",
      client_id: kept.clientInformation.client_id,
      redirect_uri: "https://chat.example/callback",
      code: url.searchParams.get("code"),
      code_verifier: kept.codeVerifier,
    });

    expect(tokens.scope).toBe("record offline_access");
    expect(await statusAt(`${hub.url}/mcp/record`, tokens.access_token)).toBe(200);
    expect((await callerAt(hub.url, tokens.access_token).attempt("approve")).status).toBe(401);
  });

  test("of the read-only twin cannot write anywhere, even after a refresh", async () => {
    const { hub, kept } = await connected("/mcp/record/readonly");
    const { call } = await callerAt(hub.url, (await refresh(hub, kept)).access_token).connect("/mcp/record");
    expect(await call("create_project", { name: "more" })).toContain("may only read");
  });

  test("gets nothing when denied, without its PKCE secret, or for a request that was altered", async () => {
    const hub = await startHub();
    const kim = await invited(hub);
    const chat = await chatClient(`${hub.url}/mcp/record/readonly`);
    const consent = await kim.visit(chat.kept.authorizeUrl);

    expect((await consent.submit({ answer: "deny" })).url.searchParams.get("error")).toBe("access_denied");
    const altered = await kim.visit(consent.url.href.replace("%2Freadonly", ""));
    expect((await altered.submit({ answer: "allow" })).text).toContain("no longer valid");
    chat.kept.codeVerifier = "x".repeat(43);
    await expect(chat.allowIn(kim)).rejects.toThrow(/verif/);

    chat.kept.authorizeUrl.searchParams.delete("code_challenge");
    expect((await kim.visit(chat.kept.authorizeUrl)).url.searchParams.get("error")).toBe("invalid_request");
    chat.kept.authorizeUrl.searchParams.set("redirect_uri", "https://other.example/callback");
    expect((await kim.visit(chat.kept.authorizeUrl)).text).toContain("has not registered");
  });

  test("that lost the reply to a refresh gets it again, but a late repeat ends the grant", async () => {
    const { hub, kept } = await connected();
    const { access_token } = await refresh(hub, kept);
    expect((await refresh(hub, kept)).access_token).toBe(access_token);
    expect(await statusAt(`${hub.url}/mcp/record`, access_token)).toBe(200);

    await hub.team.database.updateTable("oauth_refresh_tokens").set({ rotationReplayExpiresAt: PAST }).execute();
    expect((await refresh(hub, kept)).error).toBe("invalid_grant");
    expect(await statusAt(`${hub.url}/mcp/record`, access_token)).toBe(401);
  });

  test.each([
    ["is disabled", (hub, kim) => changeMember(hub.team.database, kim.email, { disabled_at: PAST })],
    ["disconnects it", async (hub, kim) => (await kim.visit(`${hub.url}/account`)).submit()],
  ])("loses its tokens at once when its member %s", async (_, end) => {
    const { hub, kim, kept } = await connected();
    await end(hub, kim);
    expect(await statusAt(`${hub.url}/mcp/record`, kept.tokens.access_token)).toBe(401);
    expect((await refresh(hub, kept)).error).toBe("invalid_grant");
  });

  test("cannot register an address for the hub to call", async () => {
    const { url, team } = await startHub({ bare: true });
    const elsewhere = { jwks_uri: "https://other.example/keys", backchannel_logout_uri: "https://other.example/out" };
    const body = JSON.stringify({ redirect_uris: ["https://chat.example/callback"], ...elsewhere });
    expect((await fetch(`${url}/api/auth/oauth2/register`, { method: "POST", body })).status).toBe(201);
    expect(JSON.stringify(await contentsOf(team.database))).not.toContain("other.example");
  });

  test("outlives the session that allowed it, while clients that nobody allowed are pruned", async () => {
    const { hub, kept } = await connected();
    const { database } = hub.team;
    await chatClient(`${hub.url}/mcp/record`, { name: "Unused" });
    await database.updateTable("auth_sessions").set({ expiresAt: PAST }).execute();
    await database.updateTable("oauth_clients").set({ createdAt: PAST }).where("createdAt", "is not", null).execute();
    await pruneSignIns(database);

    expect(await statusAt(`${hub.url}/mcp/record`, (await refresh(hub, kept)).access_token)).toBe(200);
    const clients = await database.selectFrom("oauth_clients").select("name").orderBy("name").execute();
    expect(clients.map(({ name }) => name)).toEqual(["Chat", "Precedent command line"]);
  });
});

describe("precedent auth", () => {
  /** Starts `auth login`, and gives what it asks the user to do, and its end. */
  async function startLogin(box, hub, pattern, env = {}) {
    const args = [EXECUTABLE, "auth", "login", "--server", hub.url];
    const child = spawn(process.execPath, args, { env: { ...box.env, ...env } });
    onTestFinished(() => void child.kill());
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const ended = once(child, "close").then(([status]) => ({ status, output }));
    return { asked: await vi.waitFor(() => [...pattern.exec(output)], 60_000), ended };
  }
  const AUTHORIZE_URL = /http\S+authorize\S+(?=\n)/;
  const withBrowser = { DISPLAY: ":0", BROWSER: "true" };

  test("signs in through a browser, renews across processes, and signs out on the hub too", async () => {
    const [hub, box] = [await startHub(), sandbox()];
    const kim = await invited(hub, "kim", "admin");
    const { asked, ended } = await startLogin(box, hub, AUTHORIZE_URL, withBrowser);
    expect((await (await kim.visit(asked[0])).submit({ answer: "allow" })).text).toContain("terminal is signed in");
    expect(await ended).toMatchObject({ status: 0, output: expect.stringContaining("as kim <kim@example.com>") });

    const file = join(box.home, "credentials.json");
    const stored = () => JSON.parse(readFileSync(file, "utf8")).servers[hub.url].person;
    writeFileSync(file, readFileSync(file, "utf8").replace(/"expires_at": \d+/, '"expires_at": 0'));
    const checks = await Promise.all([1, 2, 3].map(() => box.start(["auth", "status"])));
    expect(checks.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(await hub.team.database.selectFrom("oauth_refresh_tokens").select("id").execute()).toHaveLength(2);

    const cli = callerAt(hub.url, stored().token);
    const { link } = box.json(["invite-member", "lee@example.com", "--name", "Lee", "--project", "shop"]);
    expect((await browser().visit(link)).text).toContain("Welcome, Lee");
    expect((await cli.attempt("whoami")).status).toBe(200);
    expect(box.run(["auth", "logout"])).toBe(`Signed out of ${hub.url}.\n`);
    expect(stored()).toBeUndefined();
    expect((await cli.attempt("whoami")).status).toBe(401);
    expect(box.attempt(["auth", "status"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Not signed in"),
    });
  });

  test("takes no code that another hub issued", async () => {
    const { asked, ended } = await startLogin(sandbox(), await startHub({ bare: true }), AUTHORIZE_URL, withBrowser);
    const { redirect_uri, state } = Object.fromEntries(new URL(asked[0]).searchParams);
    const answer = new URLSearchParams({ state, code: "theirs", iss: "https://other.example/api/auth" });
    await fetch(`${redirect_uri}?${answer}`, { redirect: "manual" });
    expect(await ended).toMatchObject({ status: 1, output: expect.stringContaining("a hub other than") });
  });

  test.each([
    ["allow", 0, "Signed in"],
    ["deny", 1, "turned down"],
  ])("without a browser it shows a code, which a person may %s", async (answer, status, said) => {
    const [hub, box] = [await startHub(), sandbox()];
    const kim = await invited(hub);
    const { asked, ended } = await startLogin(box, hub, /Open (\S+) and enter the code (\S+)\n/);
    const form = await kim.visit(asked[1]);

    expect((await form.submit({ user_code: "AAAA-AAAA" })).text).toContain("wrong, used or expired");
    await (await form.submit({ user_code: ` ${asked[2].toLowerCase()} ` })).submit({ answer });
    expect(await ended).toMatchObject({ status, output: expect.stringContaining(said) });
    expect(box.attempt(["auth", "status"]).status).toBe(status);
  });

  test("takes a token on standard input, keeps it only if it works, and tells offline from refused", async () => {
    const [hub, box] = [await startHub(), sandbox()];
    const kim = await hub.member("kim");
    const login = (input) => box.attempt(["auth", "login", "--server", hub.url, "--with-token"], { input });
    const state = () => JSON.parse(box.attempt(["auth", "status", "--json"]).stdout)[0]?.state;

    expect(login("precedent_pat_wrong").stderr).toContain("Invalid token");
    expect(login("").stderr).toContain("one token");
    expect(state()).toBeUndefined();
    expect(login(`\uFEFF${kim.token}\r\n`).stdout).toContain("as kim <kim@example.com>");
    expect(state()).toBe("signed_in");
    await changeMember(hub.team.database, kim.email, { disabled_at: PAST });
    expect(state()).toBe("refused");
    await hub.stop();
    expect(state()).toBe("offline");
  });
});
