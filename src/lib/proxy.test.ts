import { once } from "node:events";
import { createServer } from "node:http";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { exchange } from "./http-exchange.ts";
import { proxyAgentFor } from "./proxy.ts";

afterEach(() => vi.unstubAllEnvs());

function useProxy(address, noProxy = "") {
  for (const [name, value] of Object.entries({ HTTP_PROXY: address, HTTPS_PROXY: address, NO_PROXY: noProxy })) {
    vi.stubEnv(name, value);
    vi.stubEnv(name.toLowerCase(), "");
  }
}

test("a request goes through the proxy, which sees only the host of an encrypted one", async () => {
  const seen = [];
  const proxy = createServer((request, response) => response.end(request.url)).listen(0, "127.0.0.1");
  proxy.on("connect", ({ url, headers }, socket) => {
    seen.push({ url, token: headers.authorization, login: headers["proxy-authorization"] });
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  useProxy(`http://kim:pw@127.0.0.1:${proxy.address().port}`);

  expect(String((await exchange(new URL("http://mirror.invalid/model"), {})).bytes)).toBe(
    "http://mirror.invalid/model",
  );
  const refused = await exchange(new URL("https://hub.invalid/api"), { headers: { authorization: "Bearer mine" } });
  expect(refused.status).toBe(403);
  expect(seen).toEqual([{ url: "hub.invalid:443", token: undefined, login: `Basic ${btoa("kim:pw")}` }]);
});

test.each([
  ["https://hub.corp.invalid", "", true],
  ["https://hub.corp.invalid", "other.invalid, rp.invalid", true],
  ["https://hub.corp.invalid", "corp.invalid", false],
  ["https://hub.corp.invalid:8443", ".CORP.invalid", false],
  ["https://hub.corp.invalid", "*", false],
  ["http://127.0.0.1:7410", "", false],
  ["http://localhost:7410", "", false],
])("%s with NO_PROXY=%j goes through the proxy: %s", async (url, noProxy, isProxied) => {
  useProxy("http://127.0.0.1:1", noProxy);
  expect((await proxyAgentFor(new URL(url))) !== undefined).toBe(isProxied);
});
