import { expect, test } from "vitest";
import { startHub } from "./support/hub.ts";
import { attached, signedIn } from "./support/replicas.ts";
import { sandbox } from "./support/sandbox.ts";

test("a hub tool works from the command line with just a login", async () => {
  const hub = await startHub();
  const ana = signedIn(hub.url, await hub.member("ana"));

  ana.run(["create-project", "portal"]);

  expect(ana.json(["list-projects"]).projects.map(({ name }) => name)).toEqual(["portal", "shop"]);
  expect(ana.attempt(["create-project", "portal"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/already a project.*precedent attach/s),
  });
  expect(sandbox().attempt(["whoami"])).toMatchObject({ status: 1, stderr: expect.stringMatching(/auth login/) });
});

test("the local server answers a call to the hub although its input has ended, so the next one is a new write", async () => {
  const hub = await startHub();
  const ana = attached(hub.url, await hub.member("ana"));
  const opening = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "script", version: "1" } };
  const input = [
    { id: 0, method: "initialize", params: opening },
    { method: "notifications/initialized" },
    { id: 1, method: "tools/call", params: { name: "create_task", arguments: { title: "Water the plants" } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

  for (const key of ["SHOP-1", "SHOP-2"])
    expect(ana.run(["serve", "--tool-profile", "full"], { input: input.join("") })).toContain(`Created ${key}`);
});

test("the local server offers the hub's tools on a linked project only", async () => {
  const hub = await startHub();
  const ana = attached(hub.url, await hub.member("ana"));
  const args = ["--tool-profile", "full"];

  expect(await (await ana.connect({ args })).call("whoami")).toContain("ana@example.com");

  ana.run(["unlink"]);
  const { tools } = await (await ana.connect({ args })).client.listTools();
  expect(tools.map(({ name }) => name)).not.toContain("whoami");
});
