// @module-tag soak
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { changeMember } from "../src/hub/data/members.ts";
import { browser } from "./support/browser.ts";
import { callerAt, scratchDatabase, serve, startHub } from "./support/hub.ts";
import { oidcProvider } from "./support/oidc-provider.ts";
import { sandbox } from "./support/sandbox.ts";
import { callAs, chatClient, invited, PASSWORD } from "./support/sign-in.ts";

const firstRunLink = ({ output }) => vi.waitFor(() => /\S+\/welcome\/\S+/.exec(output.stdout)[0], 60_000);
const whoIs = async (tab, { url }) => (await callAs(tab, url, "whoami")).envelope.member;

async function signIn(url, email, password, headers = {}) {
  const tab = browser();
  return { tab, page: await (await tab.visit(`${url}/sign-in`)).submit({ email, password }, headers) };
}

test("the first start prints a link that creates one admin, however many try it at once", async () => {
  const hub = await startHub({ bare: true });
  const links = [await firstRunLink(hub), await firstRunLink(await hub.another())];
  const tabs = [browser(), browser(), browser()];
  expect((await tabs[0].visit(`${hub.url}/sign-in`)).text).toContain("no admin yet");
  const pages = await Promise.all(tabs.map((tab, index) => tab.visit(links[index % 2])));

  const short = await pages[0].submit({ name: "Kim", email: "kim@example.com", password: "short" });
  expect(short.text).toContain("12 to 256 characters");
  expect(short.html).toContain('value="kim@example.com"');

  const answers = await Promise.all(
    pages.map((page, index) => page.submit({ name: "Kim", email: `Kim${index}@example.com`, password: PASSWORD })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 410, 410]);
  const winner = answers.findIndex(({ status }) => status === 200);
  expect(await whoIs(tabs[winner], hub)).toMatchObject({ email: `kim${winner}@example.com`, role: "admin" });

  const later = await hub.another();
  await later.stop();
  expect(later.output.stdout).not.toContain("/welcome/");
  expect(hub.output.stderr).not.toContain(links[0].split("/").at(-1));
});

test("an invitation works once, and is the only way to sign up", async () => {
  const hub = await startHub();
  const name = '<img src=x onerror="alert(1)">';
  const person = { email: "kim@example.com", name, role: "viewer", projects: ["shop"] };
  const { link } = await hub.admin.call("invite_member", person);
  const tab = browser();
  const page = await tab.visit(link);
  expect(page.text).toContain(`Welcome, ${name}`);
  expect(page.html).not.toContain("<img src=x");
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; style-src 'sha256-[^']+';/);

  const pending = async () => (await hub.admin.call("list_members")).members.map((member) => member.pending);
  expect(await pending()).toEqual([false, true]);

  await page.submit({ password: PASSWORD, role: "admin", email: "other@example.com" });
  expect(await pending()).toEqual([false, false]);
  expect(await whoIs(tab, hub)).toMatchObject({ email: "kim@example.com", role: "viewer" });
  expect((await callAs(tab, hub.url, "list_decisions", { project: "shop" })).status).toBe(200);
  expect((await callAs(tab, hub.url, "invite_member", { email: "x@example.com", name: "X" })).status).toBe(403);
  expect((await browser().visit(link)).status).toBe(410);
  for (const path of ["sign-up/email", "start-session"])
    expect((await fetch(`${hub.url}/api/auth/${path}`, { method: "POST", body: "{}" })).status).toBe(404);
});

test("an expired link does not work, and a new one replaces it", async () => {
  const hub = await startHub();
  const { link } = await hub.admin.call("invite_member", { email: "kim@example.com", name: "Kim" });
  await hub.team.database.updateTable("sign_in_links").set({ expires_at: "2020-01-01T00:00:00.000Z" }).execute();
  expect((await browser().visit(link)).status).toBe(410);

  const again = await hub.admin.call("create_reset_link", { member: "kim@example.com" });
  expect((await browser().visit(again.link)).text).toContain("Welcome, Kim");
});

test("a password signs in at any process, and signing out ends the session", async () => {
  const hub = await startHub();
  const other = await hub.another();
  await invited(hub);

  const wrong = await signIn(hub.url, "kim@example.com", "not the password");
  const unknown = await signIn(hub.url, "nobody@example.com", PASSWORD);
  expect(wrong.page.text).toContain("do not match");
  expect(unknown.page.text).toBe(wrong.page.text);

  const { tab, page } = await signIn(other.url, " KIM@example.com", PASSWORD);
  expect((await whoIs(tab, hub)).email).toBe("kim@example.com");
  const cookie = tab.cookie();
  await tab.visit(`${hub.url}/sign-out`, { method: "POST", headers: { origin: hub.url } });
  expect((await callAs({ cookie: () => cookie }, other.url, "whoami")).status).toBe(401);
  expect(page.status).toBe(200);
});

test("after signing in, the browser stays on the hub", async () => {
  const hub = await startHub();
  const kim = await invited(hub);
  const landing = async (next) => (await kim.visit(`${hub.url}/sign-in?${new URLSearchParams({ next })}`)).url;

  expect((await landing("/device")).pathname).toBe("/device");
  for (const next of ["https://other.example/", "//other.example", "/\\other.example", "/\t/other.example"])
    expect((await landing(next)).origin).toBe(hub.url);
});

test("a request from another origin changes nothing", async () => {
  const hub = await startHub();
  const kim = await invited(hub);

  for (const headers of [
    { origin: "https://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    {},
  ]) {
    expect((await callAs(kim, hub.url, "create_project", { name: "planted" }, headers)).status).toBe(403);
    expect((await kim.visit(`${hub.url}/sign-out`, { method: "POST", headers })).status).toBe(403);
  }
  expect((await callAs(kim, hub.url, "list_projects")).text).toContain("shop");
  expect((await hub.admin.attempt("list_projects")).text).not.toContain("planted");
  const mcp = await fetch(`${hub.url}/mcp/record`, {
    method: "POST",
    headers: { cookie: kim.cookie(), origin: hub.url },
  });
  expect(mcp.status).toBe(401);
});

test("a reset link replaces the password and signs other browsers out", async () => {
  const hub = await startHub();
  const before = await invited(hub);
  const { link } = await hub.admin.call("create_reset_link", { member: before.email });
  const after = browser();
  await (await after.visit(link)).submit({ password: "an entirely new one" });

  expect(await whoIs(before, hub)).toBeUndefined();
  expect((await whoIs(after, hub)).email).toBe(before.email);
  expect((await signIn(hub.url, before.email, PASSWORD)).page.status).toBe(422);
  expect((await signIn(hub.url, before.email, "an entirely new one")).page.status).toBe(200);
});

test("changing a password takes the current one", async () => {
  const hub = await startHub();
  const kim = await invited(hub);
  const page = await kim.visit(`${hub.url}/account/password`);

  expect((await page.submit({ current: "a guess", password: "an entirely new one" })).status).toBe(422);
  expect((await page.submit({ current: PASSWORD, password: "an entirely new one" })).url.pathname).toBe("/account");
  expect((await signIn(hub.url, kim.email, "an entirely new one")).page.status).toBe(200);
});

test("the hub's machine can print a link that signs in", async () => {
  const hub = await startHub();
  await hub.member("coder", { agent: "dev" });
  const link = hub.box.run(["hub", "sign-in-link", "admin@example.com"]).trim();
  const tab = browser();
  await (await tab.visit(link)).submit();

  expect((await whoIs(tab, hub)).role).toBe("admin");
  expect((await browser().visit(link)).status).toBe(410);
  expect(hub.box.attempt(["hub", "sign-in-link", "coder@example.com"]).stderr).toContain("An agent does not sign in");
});

test("a disabled member's session ends at once, and does not come back with them", async () => {
  const hub = await startHub();
  const kim = await invited(hub);

  await changeMember(hub.team.database, kim.email, { disabled_at: new Date().toISOString() });
  expect(await whoIs(kim, hub)).toBeUndefined();
  expect((await signIn(hub.url, kim.email, PASSWORD)).page.text).toContain("has been disabled");
  expect((await signIn(hub.url, kim.email, "a guess")).page.text).toContain("do not match");

  await changeMember(hub.team.database, kim.email, { disabled_at: null });
  expect(await whoIs(kim, hub)).toBeUndefined();
  expect((await signIn(hub.url, kim.email, PASSWORD)).page.status).toBe(200);
});

test("password guesses are limited across processes, without locking the owner out elsewhere", async () => {
  const hub = await startHub({ env: { PRECEDENT_HUB_GUESS_LIMIT: "2", PRECEDENT_HUB_TRUSTED_PROXIES: "127.0.0.1" } });
  const urls = [hub.url, (await hub.another()).url];
  const { email } = await invited(hub);
  const from = (host) => ({ "x-forwarded-for": `192.0.2.${host}` });
  const statusesOf = async (attempts) => (await Promise.all(attempts)).map(({ page }) => page.status).sort();

  const burst = [0, 1, 0, 1, 0].map((index) => signIn(urls[index], email, "a guess", from(1)));
  expect(await statusesOf(burst)).toEqual([422, 422, 429, 429, 429]);
  const { page } = await signIn(hub.url, email, PASSWORD, from(1));
  expect(page.text).toMatch(/Try again in 1[3-5] minutes/);
  expect(Number(page.headers.get("retry-after"))).toBeGreaterThan(600);
  expect((await signIn(hub.url, email, PASSWORD, from(2))).page.status).toBe(200);

  const spread = Array.from({ length: 9 }, (_, index) => signIn(hub.url, email, "a guess", from(10 + index)));
  expect(await statusesOf(spread)).toEqual([...Array(8).fill(422), 429]);
});

test("a reset lifts a lock-out, and its form signs in when sent again with the same password only", async () => {
  const hub = await startHub({ env: { PRECEDENT_HUB_GUESS_LIMIT: "2" } });
  const { email } = await invited(hub);
  for (const password of ["a guess", "another"]) await signIn(hub.url, email, password);
  expect((await signIn(hub.url, email, PASSWORD)).page.status).toBe(429);

  const { link } = await hub.admin.call("create_reset_link", { member: email });
  const tabs = [browser(), browser(), browser()];
  const [first, again, other] = await Promise.all(tabs.map((tab) => tab.visit(link)));
  for (const page of [first, again]) await page.submit({ email, password: "an entirely new one" });
  expect(await whoIs(tabs[1], hub)).toMatchObject({ email });
  expect((await other.submit({ email, password: "not the one that was set" })).status).toBe(410);
  expect((await signIn(hub.url, email, "an entirely new one")).page.status).toBe(200);
});

test("behind HTTPS the session's cookie is for HTTPS alone", async () => {
  const origin = "https://hub.example.com";
  const hub = await startHub({ args: ["--public-url", origin] });
  const { pathname } = new URL(hub.box.run(["hub", "sign-in-link", "admin@example.com"]));
  const response = await fetch(hub.url + pathname, { method: "POST", headers: { origin }, redirect: "manual" });

  const cookie = response.headers.get("set-cookie");
  expect(cookie).toMatch(/^__Secure-.*; HttpOnly; Secure; SameSite=Lax/);
  const tab = { cookie: () => cookie.split(";")[0] };
  expect((await callAs(tab, hub.url, "whoami", {}, { origin })).status).toBe(200);
});

test("sessions, passwords and apps move to another database with a backup", async () => {
  const hub = await startHub({ dialect: "sqlite" });
  const kim = await invited(hub);
  const chat = await chatClient(`${hub.url}/mcp/record`);
  await chat.allowIn(kim);
  const file = join(hub.box.root, "backup.gz");
  hub.box.run(["hub", "backup", file]);

  const box = sandbox({ env: { PRECEDENT_DATABASE_URL: (await scratchDatabase()) ?? "" } });
  box.run(["hub", "restore", file]);
  const moved = await serve(box);

  expect((await whoIs(kim, moved)).email).toBe(kim.email);
  expect((await signIn(moved.url, kim.email, PASSWORD)).page.status).toBe(200);
  const { call } = await callerAt(moved.url, chat.kept.tokens.access_token).connect();
  expect(await call("whoami")).toContain(kim.email);
});

describe("a company's provider", () => {
  async function withProvider(env = {}) {
    const provider = await oidcProvider();
    const hub = await startHub({
      env: {
        PRECEDENT_OIDC_ISSUER: provider.issuer,
        PRECEDENT_OIDC_CLIENT_ID: provider.clientId,
        PRECEDENT_OIDC_CLIENT_SECRET: provider.clientSecret,
        PRECEDENT_OIDC_NAME: "Acme",
        ...env,
      },
    });
    const { link } = await hub.admin.call("invite_member", { email: "kim@example.com", name: "Kim" });
    const signInAs = async (claims, url = hub.url) => {
      provider.claims = { sub: "1", email: "Kim@example.com", email_verified: true, ...claims };
      const tab = browser();
      const page = await (await tab.visit(`${url}/sign-in?next=/device`)).follow("Continue with Acme");
      return { page, member: await whoIs(tab, hub) };
    };
    return { hub, provider, link, signInAs };
  }

  test("signs in an invited person, and the hub keeps none of its tokens", async () => {
    const { hub, link, signInAs } = await withProvider();
    const { page, member } = await signInAs();

    expect(member.email).toBe("kim@example.com");
    expect(page.url.pathname).toBe("/device");
    expect((await signInAs({}, hub.url.replace("127.0.0.1", "localhost"))).member.id).toBe(member.id);
    expect((await browser().visit(link)).status).toBe(410);
    const accounts = await hub.team.database.selectFrom("auth_accounts").selectAll().execute();
    expect(accounts).toMatchObject([{ accessToken: null, idToken: null }]);
  });

  test("lets in no stranger, agent, unverified address, badly signed token or disabled member", async () => {
    const { hub, provider, signInAs } = await withProvider();
    await hub.member("coder", { agent: "dev" });
    const expectRefused = async (claims, reason) => {
      const { page, member } = await signInAs(claims);
      expect(page.text).toContain(reason);
      expect(member).toBeUndefined();
    };

    await expectRefused({ email: "stranger@example.com" }, "not been invited");
    await expectRefused({ email: "coder@example.com" }, "not been invited");
    await expectRefused({ email_verified: false }, "not verified");
    await expectRefused({ aud: "another-app" }, "not valid");
    provider.signsWrongly = true;
    await expectRefused({}, "not valid");
    provider.signsWrongly = false;
    await changeMember(hub.team.database, "kim@example.com", { disabled_at: new Date().toISOString() });
    await expectRefused({}, "disabled");
  });

  test("that hangs holds up no sign-in by password, and is used again once it answers", async () => {
    const { hub, provider, signInAs } = await withProvider();
    provider.hangs = /./;
    const { email } = await invited(hub, "lee");

    expect(await whoIs((await signIn(hub.url, email, PASSWORD)).tab, hub)).toMatchObject({ email });
    provider.hangs = null;
    expect((await signInAs()).member.email).toBe("kim@example.com");
  });

  test("that stops answering is given up on, with a page that says so", { tags: "soak" }, async () => {
    const { provider, signInAs } = await withProvider();
    provider.hangs = /./;
    await expect(signInAs().then(({ page }) => page.text)).resolves.toContain("cannot reach");
    provider.hangs = /token/;
    expect((await signInAs()).page.text).toContain("did not answer the hub in time");
  });

  test("may answer at a process that has not talked to it yet", async () => {
    const { hub, provider } = await withProvider();
    provider.claims = { sub: "1", email: "kim@example.com", email_verified: true };
    const started = await fetch(`${hub.url}/sign-in/oidc`, { redirect: "manual" });
    const cookie = started.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
    const answered = await fetch(started.headers.get("location"), { redirect: "manual" });
    const callback = answered.headers.get("location").replace(hub.url, (await hub.another()).url);

    const { headers } = await fetch(callback, { redirect: "manual", headers: { cookie } });
    expect(headers.get("location")).toBe("/");
  });

  test("can be the only way in, and be trusted for addresses", async () => {
    const { hub, link, signInAs } = await withProvider({ PRECEDENT_OIDC_ONLY: "1", PRECEDENT_OIDC_TRUST_EMAIL: "1" });
    const tab = browser();
    expect((await tab.visit(link)).html).not.toContain('type="password"');
    await tab.visit(link, { method: "POST", headers: { origin: hub.url }, body: `password=${PASSWORD}` });

    expect(await whoIs(tab, hub)).toBeUndefined();
    expect((await signInAs({ email_verified: undefined })).member.email).toBe("kim@example.com");
  });

  test("half a configuration stops the start", async () => {
    const env = { PRECEDENT_OIDC_ISSUER: "https://id.example.com" };
    await expect(serve(sandbox(), { env })).rejects.toThrow(/PRECEDENT_OIDC_CLIENT_ID must be/);
  });
});
