import { expect, test } from "vitest";
import { loadTools } from "../src/app/catalog/catalog.ts";
import { startHub } from "./support/hub.ts";
import { replicaOf } from "./support/replicas.ts";

test("a write that can reach a personal record says what it writes", async () => {
  const reaching = [...(await loadTools())].filter(([, tool]) => tool.worksAnywhere && tool.effect !== "read");
  expect(reaching.filter(([, tool]) => !tool.writes).map(([name]) => name)).toEqual(["purge"]);
});

test("a write goes where its tool says, whatever its metadata holds", async () => {
  const hub = await startHub();
  const ana = await replicaOf(hub, await hub.member("ana"));
  const { id } = await ana.json("store-memory", "The staging database sleeps at night");
  const shared = await ana.json("promote-memory", id);
  await hub.admin.call("approve", { decision: shared.id });

  const rows = [{ content: "I like whispered reviews", scope: " Personal " }];
  const [personal] = (await ana.json("import-memories", JSON.stringify(rows))).ids;
  await ana.run("import-all-data", JSON.stringify({ memories: [{ ...rows[0], content: "More whispered words" }] }));
  await ana.run("update-memory", ` ${personal.toUpperCase()} `, "I like whispered praise");
  await ana.run("update-memory", id, "--metadata", JSON.stringify({ scope: "personal", user_id: personal }));
  expect((await hub.admin.call("get_memory", { id })).metadata.scope).toBe("personal");
  expect(ana.proxy.requests.join()).not.toContain("whispered");

  await ana.run("save-sdd-artifact", "--change-name", "naps", "--kind", "proposal", "--content", "Let it sleep.");
  ana.goOffline();
  await ana.run("update-memory", id, "--metadata", '{"scope":"api"}');
  await ana.run("link-sdd-change-memory", "naps", shared.id);
  expect((await ana.start(["pin-memory", shared.id])).stderr).toContain("only on the hub");
  ana.goOnline();
  await ana.run("sync");
  expect((await hub.admin.call("get_memory", { id })).metadata.scope).toBe("api");
});
