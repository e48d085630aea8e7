import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { Credentials, hubOrigin } from "./credentials.ts";
import { Home } from "./home.ts";
import { HubClient, HubOffline } from "./hub-client.ts";

async function serve(answer = (_request, response) => response.end("{}")) {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({ url: request.url, token: request.headers.authorization, body: await text(request) });
    answer(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, seen };
}

async function signedIn(origin, login = { token: "mine" }) {
  const home = new Home(scratchFolder());
  await new Credentials(home).update(origin, () => login);
  return home;
}

test("a token goes only to the hub that issued it, and only its owner can read the file", async () => {
  const [issuer, other] = [await serve(), await serve()];
  const home = await signedIn(issuer.origin);

  await new HubClient(home, `${issuer.origin}/mcp/record`).fetch("/api/x");
  await expect(new HubClient(home, other.origin).fetch("/api/x")).rejects.toMatchObject({ code: "not_signed_in" });

  expect(issuer.seen).toMatchObject([{ url: "/api/x", token: "Bearer mine" }]);
  expect(other.seen).toEqual([]);
  expect(statSync(new Credentials(home).file).mode & 0o777).toBe(0o600);
});

test("an agent never falls back on the person's login", async () => {
  const hub = await serve();
  const home = await signedIn(hub.origin);
  await expect(new HubClient(home, hub.origin, "coder").fetch("/")).rejects.toMatchObject({ code: "not_signed_in" });

  await new Credentials(home, "coder").update(hub.origin, () => ({ token: "the-agents" }));
  await new HubClient(home, hub.origin, "coder").fetch("/");
  await new HubClient(home, hub.origin).fetch("/");

  expect(hub.seen.map(({ token }) => token)).toEqual(["Bearer the-agents", "Bearer mine"]);
});

test("plain HTTP is for loopback alone", () => {
  expect(hubOrigin(" HTTPS://Hub.Example.com:443/ ")).toBe("https://hub.example.com");
  for (const host of ["localhost", "127.0.0.1", "[::1]"])
    expect(hubOrigin(`http://${host}:7410`)).toBe(`http://${host}:7410`);
  for (const host of ["hub.example.com", "127.0.0.1.example.com", "localhost.example.com"])
    expect(() => hubOrigin(`http://${host}`)).toThrow(/plain HTTP/);
  for (const address of ["hub.example.com", "localhost:7410", "https://me:pw@hub.example.com"])
    expect(() => hubOrigin(address)).toThrow(/looks like/);
});

test("a redirect is not followed", async () => {
  const other = await serve();
  const hub = await serve((_, response) => response.writeHead(307, { location: other.origin }).end());
  const client = new HubClient(await signedIn(hub.origin), hub.origin);

  await expect(client.fetch("/")).rejects.toMatchObject({ code: "redirected" });
  expect(other.seen).toEqual([]);
});

test.each([
  ["a dropped connection", (request) => request.socket.destroy()],
  ["a reply that never ends", (_, response) => response.write("{")],
  ["a proxy with no hub behind it", (_, response) => response.writeHead(502).end()],
])("%s counts as offline", async (_, answer) => {
  const { origin } = await serve(answer);
  const client = new HubClient(await signedIn(origin), origin);
  await expect(client.fetch("/", { timeoutMs: 200 })).rejects.toBeInstanceOf(HubOffline);
});

test("an upload whose reply never ends times out, even after garbage has been collected", async () => {
  setFlagsFromString("--expose-gc");
  const collecting = setInterval(runInNewContext("gc"), 50);
  onTestFinished(() => clearInterval(collecting));
  const { origin } = await serve((_, response) => response.write("{"));
  const client = new HubClient(await signedIn(origin), origin);

  const upload = client.fetch("/", { method: "PUT", body: new Blob(["a file"]), timeoutMs: 1000 });

  await expect(upload).rejects.toThrow("no answer within 1 s");
});

test("a refusal gives the hub's reason", async () => {
  const { origin } = await serve((_, response) =>
    response.writeHead(401).end('{"envelope":{"error":{"reason":"It was revoked."}}}'),
  );
  await expect(new HubClient(await signedIn(origin), origin).fetch("/")).rejects.toMatchObject({
    code: "unauthorized",
    message: `${origin} refused this login: It was revoked.`,
  });
});

test("many clients with one expired login renew it once", async () => {
  const granted = JSON.stringify({ access_token: "new", refresh_token: "second", expires_in: 3600 });
  const hub = await serve((_, response) => response.end(granted));
  const oauth = { client_id: "cli", refresh_token: "first", expires_at: 0 };
  const home = await signedIn(hub.origin, { token: "old", oauth });

  await Promise.all(Array.from({ length: 6 }, () => new HubClient(home, hub.origin).fetch("/api/x")));

  expect(hub.seen.map(({ token }) => token)).toEqual([undefined, ...Array(6).fill("Bearer new")]);
  expect(hub.seen[0].body).toContain("refresh_token=first");
  expect(new Credentials(home).get(hub.origin).oauth.refresh_token).toBe("second");
});
