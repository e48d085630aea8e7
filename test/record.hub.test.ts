import { expect, test } from "vitest";
import { contentsOf, DIALECT, startHub } from "./support/hub.ts";
import { filesUnder } from "./support/sandbox.ts";

const decision = (title, more = {}) => ({ title, rationale: `Decided after weighing it up: ${title}.`, ...more });

test("what one member decides at one process, another finds at a second, and hears of", async () => {
  const hub = await startHub();
  const [writer, reader] = [await hub.member("writer"), (await hub.member("reader")).at(await hub.another())];
  const [events, mcp] = [await reader.listen(), await reader.connect()];
  expect(await events.next()).toMatchObject({ type: "ready" });
  expect(await mcp.call("check_decision", { proposed_approach: "Send emails through Kafka" })).not.toContain("- D001");

  const rejected = [{ alternative: "Kafka", reason: "Too much to run" }];
  await writer.call("propose_decision", decision("Queue jobs in PostgreSQL", { rejected }));

  expect(await events.next()).toMatchObject({ type: "record.changed", project_id: hub.project.id });
  expect(await mcp.call("check_decision", { proposed_approach: "Send emails through Kafka" })).toContain("- D001");
  expect(await hub.stop()).toBe(0);
});

test("writers on two processes lose nothing, and a decision gets one successor", async () => {
  const hub = await startHub();
  const writers = [hub.admin, hub.admin.at(await hub.another())];
  const atOnce = (count, name, inputOf) =>
    Promise.all(Array.from({ length: count }, (_, index) => writers[index % 2].attempt(name, inputOf(index))));

  const [added, asked] = await Promise.all([
    atOnce(40, "propose_decision", (index) => decision(`Choice number ${index}`)),
    atOnce(40, "flag_question", (index) => ({ question: `What about item-${index}-x?` })),
  ]);
  expect([...added, ...asked].filter(({ outcome }) => outcome !== "ok")).toEqual([]);
  expect(new Set(added.map(({ envelope }) => Number.parseInt(envelope.decision_id, 10))).size).toBe(40);
  const questions = (await hub.admin.attempt("get_raw_file", { path: "open-questions.md" })).text;
  expect(new Set(questions.match(/item-\d+-x/g)).size).toBe(40);

  const supersede = { operation: "supersede", affected_decision_id: "D1" };
  const rivals = await atOnce(10, "propose_decision", (index) => decision(`Rival ${index}`, supersede));
  expect(rivals.map(({ envelope }) => envelope.error?.code ?? "ok").sort()).toEqual([
    ...Array(9).fill("not_active"),
    "ok",
  ]);
});

test("a write that is sent again with its key happens once, at any process", async () => {
  const hub = await startHub();
  const callers = [hub.admin, hub.admin.at(await hub.another())];
  const send = (key, name, input) =>
    Promise.all([...callers, ...callers].map((caller) => caller.call(name, input, { "idempotency-key": key })));

  const decided = await send("one", "propose_decision", decision("Queue jobs in PostgreSQL", { project: "shop" }));
  expect(new Set(decided.map(({ decision_id }) => decision_id)).size).toBe(1);
  const created = await send("two", "create_project", { name: "portal" });
  expect(new Set(created.map(({ project_id }) => project_id)).size).toBe(1);

  const reused = await hub.admin.attempt("create_project", { name: "else" }, { "idempotency-key": "two" });
  expect(reused.envelope.error.code).toBe("operation_id_reused");
  const theirs = await (await hub.member("other")).call("propose_decision", decision("Use Redis"), {
    "idempotency-key": "one",
  });
  expect(theirs.decision_id).toMatch(/^002/);
});

test("a write that changed nothing is no version, although its key is kept", async () => {
  const { admin } = await startHub();
  await admin.call("store_memory", { project: "shop", content: "Staging resets nightly" });
  const listed = async () => (await admin.call("list_versions", { project: "shop" })).versions;
  const [{ version }] = await listed();
  for (const key of ["one", "two"]) await admin.call("undo", { project: "shop", version }, { "idempotency-key": key });
  expect((await listed()).filter(({ trigger }) => trigger === "undo")).toHaveLength(1);
});

test("a write that removed its entry gives the same answer when it is sent again with its key", async () => {
  const hub = await startHub();
  const twice = async (name, input) => {
    const send = () => hub.admin.call(name, input, { "idempotency-key": JSON.stringify(input) });
    expect(await send()).toEqual(await send());
  };
  for (const scope of ["project", "personal"]) {
    const { id } = await hub.admin.call("store_memory", { content: "Staging resets nightly", scope });
    await twice("delete_memory", { id, confirm: true });
    const anew = await hub.admin.attempt("delete_memory", { id, confirm: true }, { "idempotency-key": id });
    expect(anew.envelope.error.code).toBe("not_found");
  }
  const { id } = await hub.admin.call("store_convention", { content: "Write British English", scope: "shared" });
  const change = await (await hub.member("kim")).call("update_convention", { id, content: "Write plainly" });
  await twice("approve", { decision: change.id });
});

test("an agent's decision waits until a person approves it", async () => {
  const hub = await startHub();
  const agent = await hub.member("dev", { agent: "dev" });
  await hub.admin.call("propose_decision", decision("Queue jobs in PostgreSQL"));
  const { call } = await agent.connect("/mcp/record", { versionNegotiation: { mode: "auto" } });
  const statusOf = async (number) =>
    /^status: (\w+)/m.exec((await agent.attempt("get_decision", { number })).text)?.[1];

  await call(
    "propose_decision",
    decision("Queue jobs in Kafka", { operation: "supersede", affected_decision_id: "D1" }),
  );
  await agent.call("propose_decision", decision("Cache in Redis"));
  expect([await statusOf(1), await statusOf(2), await statusOf(3)]).toEqual(["active", "proposed", "proposed"]);

  await (await hub.member("person")).call("approve", { decision: "D2" });
  expect([await statusOf(1), await statusOf(2)]).toEqual(["superseded", "active"]);
});

test("conventions flow down from the hub and the client, and personal memories stay personal", async () => {
  const hub = await startHub();
  const { admin } = hub;
  await admin.call("create_client", { slug: "acme" });
  for (const name of ["portal", "billing"]) await admin.call("create_project", { name, client: "acme" });
  await admin.call("store_convention", { project: "portal", scope: "acme", content: "Invoices are in francs" });
  await admin.call("store_convention", { project: "portal", scope: "shared", content: "Commits are signed" });
  await admin.call("store_memory", { project: "portal", scope: "personal", content: "I like invoices on paper" });
  const [inside, outside] = [await hub.member("inside", { projects: ["billing"] }), await hub.member("outside")];

  expect((await inside.attempt("list_conventions")).text).toMatch(/francs.*signed|signed.*francs/s);
  expect((await outside.attempt("list_conventions")).text).toContain("signed");
  expect((await outside.attempt("list_conventions")).text).not.toContain("francs");
  expect([
    (await inside.call("list_clients")).clients.length,
    (await outside.call("list_clients")).clients.length,
  ]).toEqual([1, 0]);
  expect((await admin.attempt("search_memories", { project: "billing", query: "invoices" })).text).toContain("paper");
  expect((await inside.attempt("search_memories", { query: "invoices" })).text).not.toContain("paper");
});

test("a call names its project, unless the URL does or the member has only one", async () => {
  const { admin } = await startHub();
  await admin.call("create_project", { name: "Portal" });
  const [plain, pinned] = [await admin.connect(), await admin.connect("/mcp/record?project=portal")];

  expect(await plain.call("list_decisions")).toContain('Pass one of these as `project`: "Portal", "shop".');
  await pinned.call("propose_decision", decision("Render on the server"));
  expect(await plain.call("list_decisions", { project_id: "PORTAL" })).toContain("Render on the server");
  expect(await pinned.call("list_decisions", { project: "shop" })).not.toContain("Render on the server");
});

test("a purge reaches the database and the index of every process", async () => {
  const hub = await startHub();
  const elsewhere = hub.admin.at(await hub.another());
  const search = async () => (await elsewhere.attempt("search_decisions", { query: "gateway" })).text;
  await hub.admin.call("propose_decision", decision("The gateway word is swordfishpaste"));
  expect(await search()).toContain("swordfishpaste");

  await hub.admin.call("purge", { secret: "swordfishpaste" });

  expect(await search()).toContain("[PURGED]");
  expect((await hub.admin.call("list_versions", {})).versions[0].trigger).toBe("purge");
  expect(JSON.stringify(await contentsOf(hub.team.database))).not.toContain("swordfishpaste");
  if (DIALECT === "sqlite")
    expect([...filesUnder(hub.box.home)].filter(([, bytes]) => bytes.includes("swordfishpaste"))).toEqual([]);
});

test("a conflict can be settled from a text that holds a secret, but not with one", async () => {
  const { admin } = await startHub();
  const secret = `The token is ${admin.token}`;
  const settle = async (input) => (await admin.attempt("resolve_conflict", { id: "cfl-0000000000", ...input })).text;

  expect(await settle({ base: secret, text: "Clean." })).toContain("no conflict");
  expect(await settle({ base: "Clean.", text: secret })).toContain("looks like a secret");
});

test("a project that drops out of the open ones is answered as before", async () => {
  const { admin } = await startHub({ env: { PRECEDENT_HUB_OPEN_RECORDS: "1" } });
  const names = ["alpha", "bravo", "charlie"];
  for (const project of names) {
    await admin.call("create_project", { name: project });
    await admin.call("propose_decision", decision(`Deploy with ${project}`, { project }));
  }
  const asked = [...names, ...names, ...names];
  const found = await Promise.all(
    asked.map((project) => admin.call("check_decision", { project, proposed_approach: `Deploy with ${project}` })),
  );
  expect(found.map(({ related_decisions: hits }) => hits.map(({ title }) => title))).toEqual(
    asked.map((name) => [`Deploy with ${name}`]),
  );
});

test("each member is told what changed since their own last visit", async () => {
  const hub = await startHub();
  const reader = await hub.member("reader");
  await reader.call("diff_since_last_session");
  for (const title of ["Use Redis", "Use Kafka"]) await hub.admin.call("propose_decision", decision(title));

  expect((await reader.call("diff_since_last_session")).diff).toMatch(/since the last session.*Kafka.*Redis/s);
  expect((await hub.admin.call("diff_since_last_session")).diff).toContain("No earlier session");
});
