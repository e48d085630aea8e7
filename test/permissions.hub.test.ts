// Generated from the catalog: a tool that is added later is covered with no edit here.
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { HUB_TOOL_NAMES, loadTools } from "../src/app/catalog/catalog.ts";
import { ENDPOINT_SCOPES, SCOPES } from "../src/hub/data/access.ts";
import { contentsOf, NO_LIMITS, startHub } from "./support/hub.ts";
import { attached } from "./support/replicas.ts";
import { decisionText } from "./support/sandbox.ts";

const CATALOG = [...(await loadTools())];
const ON_HUB = CATALOG.filter(([, tool]) => !tool.localOnly);
const BOOKKEEPING = ["audit", "rate_windows", "visits"];
const CANARY = "zanzibar";

const scopeOf = (tool) => tool.scope ?? "record";
const reads = (tool) => tool.effect === "read";
const isForAdmins = (tool) => /:(admin|manage|purge)$/.test(tool.permission);

const CALLERS = {
  admin: [{ role: "admin" }, () => true],
  member: [{}, (tool) => !isForAdmins(tool)],
  viewer: [{ role: "viewer" }, (tool) => !isForAdmins(tool) && (reads(tool) || tool.permission.endsWith(":own"))],
  agent: [{ agent: "dev" }, (tool) => !isForAdmins(tool) && !tool.peopleOnly && !tool.permission.endsWith(":approve")],
  "admin with a token that a model may hold": [
    { role: "admin", scopes: ENDPOINT_SCOPES },
    (tool) => tool.scope !== "manage" && !(tool.peopleOnly && /:(approve|manage|purge)$/.test(tool.permission)),
  ],
  "admin with a read-only token": [{ role: "admin", readOnly: true }, reads],
};

let samples = 0;

function sampleOf({ type, enum: choices, anyOf, minimum, items, properties, required = [] }, word) {
  if (choices) return choices[0];
  if (anyOf) return sampleOf(anyOf[0], word);
  if (type === "object") return Object.fromEntries(required.map((name) => [name, sampleOf(properties[name], word)]));
  if (type === "array") return [sampleOf(items ?? {}, word)];
  return { boolean: false, integer: minimum ?? 1, number: minimum ?? 1 }[type] ?? word;
}

/** The tool's required arguments, with a word that no other call has used. */
function argumentsFor(tool, project) {
  return { ...sampleOf(toJsonSchema(tool.input, { errorMode: "ignore" }), `sample-text-${++samples}`), project };
}

test("the catalog lists hub tools apart from record tools", () => {
  expect(CATALOG.filter(([, tool]) => tool.scope).map(([name]) => name)).toEqual(HUB_TOOL_NAMES);
});

test("whatever is a person's to do is kept from models", () => {
  const offered = CATALOG.filter(([, tool]) => !tool.peopleOnly);
  const misplaced = offered.filter(([, tool]) => tool.scope === "manage" || /:(approve|purge)$/.test(tool.permission));
  expect(misplaced.map(([name]) => name)).toEqual([]);
});

test.each(Object.keys(CALLERS))("every tool lets in or turns away: %s", async (title) => {
  const [options, may] = CALLERS[title];
  const hub = await startHub({ env: NO_LIMITS });
  const caller = await hub.member("caller", options);
  const { scopes } = await caller.call("whoami");

  const before = await contentsOf(hub.team.database, BOOKKEEPING);
  for (const [name, tool] of ON_HUB.filter(([, one]) => !may(one))) {
    const { status } = await caller.attempt(name, argumentsFor(tool, "shop"));
    expect.soft(status, name).toBe(tool.scope === "manage" && !scopes.includes("manage") ? 401 : 403);
  }
  expect(await contentsOf(hub.team.database, BOOKKEEPING)).toEqual(before);

  for (const [name, tool] of ON_HUB.filter(([, one]) => may(one))) {
    const { status, text } = await caller.attempt(name, argumentsFor(tool, "shop"));
    expect.soft([200, 400, 404, 422], `${name}: ${text}`).toContain(status);
  }
  if (options.readOnly) expect(await contentsOf(hub.team.database, BOOKKEEPING)).toEqual(before);
});

test.each([
  ["an outsider", () => ({ projects: ["other"] })],
  [
    "an admin whose token is limited to another project",
    (id) => ({ role: "admin", projectId: id, scopes: ENDPOINT_SCOPES }),
  ],
])("to %s, a project is as if it did not exist", async (_title, optionsFor) => {
  const hub = await startHub({ env: NO_LIMITS });
  await hub.admin.call("update_project", { description: CANARY });
  await hub.admin.call("propose_decision", {
    title: `Sample text in ${CANARY}`,
    rationale: `All sample text is ${CANARY}.`,
  });
  await hub.admin.call("store_memory", { content: `The sample text is kept in ${CANARY}` });
  await hub.member(CANARY);
  const other = await hub.admin.call("create_project", { name: "other" });
  const outsider = await hub.member("outsider", optionsFor(other.project_id));
  const rowsOfShop = async () =>
    Object.values(await contentsOf(hub.team.database, BOOKKEEPING))
      .flat()
      .filter((row) => row.includes(hub.project.id));
  const before = await rowsOfShop();

  for (const [name, tool] of ON_HUB) {
    const replies = [];
    for (const project of ["no-such-project", "shop", hub.project.id, undefined])
      replies.push(await outsider.attempt(name, argumentsFor(tool, project)));
    const [missing, ...hidden] = replies.slice(0, 3).map(({ status, envelope }) => [status, envelope.error?.code]);
    expect.soft(hidden, name).toEqual([missing, missing]);
    expect.soft(JSON.stringify(replies), name).not.toContain(CANARY);
  }
  expect(await rowsOfShop()).toEqual(before);
});

test("a token for other scopes is answered exactly as an unknown one is", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  const answer = async (path, token) => {
    const response = await fetch(hub.url + path, { method: "POST", headers: { authorization: `Bearer ${token}` } });
    return [response.status, response.headers.get("www-authenticate"), await response.text()];
  };
  for (const scope of SCOPES) {
    const { token } = await hub.token(hub.admin, { scopes: SCOPES.filter((other) => other !== scope) });
    const paths = [
      ...(scope === "manage" ? [] : [`/mcp/${scope}`, `/mcp/${scope}/readonly`]),
      ...ON_HUB.filter(([, tool]) => scopeOf(tool) === scope).map(([name]) => `/api/tools/${name}`),
    ];
    for (const path of paths) {
      const unknown = await answer(path, `${token}0`);
      expect(unknown[0], path).toBe(401);
      expect(await answer(path, token), path).toEqual(unknown);
    }
  }
});

test.each(ENDPOINT_SCOPES)("/mcp/%s has its scope's tools, and its twin those that read", async (scope) => {
  const hub = await startHub({ env: NO_LIMITS });
  const own = ON_HUB.filter(
    ([, tool]) => [scope, "every"].includes(scopeOf(tool)) && !tool.peopleOnly && !tool.supervisorOnly,
  );
  for (const [path, expected] of [
    [`/mcp/${scope}`, own],
    [`/mcp/${scope}/readonly`, own.filter(([, tool]) => reads(tool))],
  ]) {
    const { client, call } = await hub.admin.connect(path);
    const names = expected.map(([name]) => name);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(names);
    for (const [name] of CATALOG.filter(([other]) => !names.includes(other)))
      await expect(call(name)).rejects.toThrow(`Unknown tool: ${name}`);
  }

  const { call } = await (await hub.member("viewer", { role: "viewer" })).connect(`/mcp/${scope}`);
  for (const [name, tool] of own.filter(([, one]) => !CALLERS.viewer[1](one)))
    expect(await call(name, argumentsFor(tool, "shop")), name).toMatch(/viewer may only read|Only an admin/);
});

test("a token that a model may hold syncs, but approves by no route until its person does as the refusal says", async () => {
  const hub = await startHub();
  const [kim, agent] = [await hub.member("kim", { scopes: ["record"] }), await hub.member("dev", { agent: "dev" })];
  const rationale = "Decided after weighing it up.";
  await kim.call("propose_decision", { title: "Queue jobs in PostgreSQL", rationale });
  const successor = { title: "Queue jobs in Kafka", rationale, operation: "supersede", affected_decision_id: "D1" };
  await agent.call("propose_decision", successor);
  const replica = attached(hub.url, kim);
  const edit = (path, from, to) => replica.write(path, replica.read(path).replace(from, to));
  const statuses = async () =>
    (await kim.call("list_decisions", { include_superseded: true })).decisions.map(({ status }) => status).reverse();

  const refused = replica.attempt(["approve", "D2", "--format", "text"]);
  expect(refused.status).toBe(1);
  edit("decisions/001-queue-jobs-in-postgresql.md", "status: active", "status: superseded");
  edit("decisions/001-queue-jobs-in-postgresql.md", "superseded_by: null", "superseded_by: '2'");
  edit("decisions/002-queue-jobs-in-kafka.md", "status: proposed", "status: active");
  replica.write("decisions/003-cache.md", decisionText(3, "Cache in Redis"));
  expect(replica.attempt(["sync"]).stdout).toContain("precedent auth login");
  expect(await statuses()).toEqual(["active", "proposed", "active"]);

  const [, issue, login] = /`precedent (hub token .*?)`.*`precedent (auth login .*?)`/.exec(
    refused.stdout + refused.stderr,
  );
  replica.run(login.split(" "), { input: hub.box.run(issue.split(" ")) });
  replica.run(["sync"]);
  expect(await statuses()).toEqual(["superseded", "active", "active"]);

  replica.run(["config", "set", "decisions.approval", "queue"]);
  replica.run(["sync"]);
  replica.run(login.split(" "), { input: kim.token });
  replica.run(["config", "set", "decisions.approval", "conversation"]);
  replica.write("decisions/004-deploy.md", decisionText(4, "Deploy weekly"));
  replica.attempt(["sync"]);
  await kim.call("propose_decision", { title: "Sign commits", rationale });
  expect(await statuses()).toEqual(["superseded", "active", "active", "proposed"]);
});

test("tools that need a checkout are not on the hub", async () => {
  const { admin } = await startHub();
  for (const [name] of CATALOG.filter(([, tool]) => tool.localOnly))
    expect((await admin.attempt(name)).text).toContain("The hub has no tool");
});
