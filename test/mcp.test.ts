import { expect, test } from "vitest";
import { project, sandbox } from "./support/sandbox.ts";

const ARGUMENTS = {
  get_context: "level",
  get_raw_file: "path",
  list_decisions: "limit include_superseded",
  get_decision: "number mode",
  diff_since_last_session: "days",
  search_decisions: "query limit include_superseded",
  check_decision: "proposed_approach context",
  propose_decision:
    "rationale title operation affected_decision_id rejected confidence decision_type reversibility files_affected resolves_questions",
  flag_question: "question context resolved_by targets",
  update_state: "delta",
  update_stack: "content expected_revision operation_id",
  share_context: "slug content pointer_kind summary operation_id",
};

test.each([
  ["2025-11-25", {}],
  ["2026-07-28", { versionNegotiation: { mode: "auto" } }],
])(
  "on protocol %s, proposing a rejected option brings back the decision and the reason",
  async (version, clientOptions) => {
    const box = project();
    const { client, call } = await box.connect({ clientOptions });
    const rejected = [{ alternative: "Kafka", reason: "Three brokers for a team of four" }];
    await call("propose_decision", {
      title: "Queue jobs in PostgreSQL",
      rationale: "Jobs join the order's transaction.",
      rejected,
    });

    const reply = await call("check_decision", {
      proposed_approach: `${"First tidy up the settings page. ".repeat(9)}\nSend the jobs through Kafka.`,
    });

    expect(client.getNegotiatedProtocolVersion()).toBe(version);
    expect(reply).toMatch(/^- D001 .*Queue jobs in PostgreSQL/m);
    expect(reply).toContain("Three brokers for a team of four");
    expect(box.read("decisions/001-queue-jobs-in-postgresql.md")).toContain("author: test-agent");
  },
);

test("the tools keep Nauro's names and arguments, carry annotations, and leave judging to people", async () => {
  const { client } = await project().connect();
  const tools = new Map((await client.listTools()).tools.map((tool) => [tool.name, tool]));

  for (const [name, names] of Object.entries(ARGUMENTS)) {
    const { inputSchema, annotations } = tools.get(name);
    expect(Object.keys(inputSchema.properties)).toEqual(
      expect.arrayContaining([...names.split(" "), "project_id", "cwd"]),
    );
    const isRead = /^(get|list|diff|search|check)_/.test(name);
    expect(annotations).toMatchObject({
      openWorldHint: false,
      ...(isRead ? { readOnlyHint: true } : { destructiveHint: name === "update_stack" }),
    });
  }
  for (const name of ["approve", "reject", "retire", "restore", "purge"]) {
    await expect(client.callTool({ name, arguments: { decision: 1 } })).rejects.toThrow("Unknown tool");
  }
  expect(client.getInstructions().slice(0, 250)).toMatch(/check_decision.*approves its draft\./s);
});

test("with no project the server gives guidance, and finds one that is set up meanwhile", async () => {
  const box = sandbox();
  const { client, call } = await box.connect();

  expect(await client.callTool({ name: "get_context", arguments: {} })).toMatchObject({
    isError: false,
    content: [{ text: expect.stringContaining("precedent init") }],
  });
  box.run(["init"]);
  expect(await call("list_decisions")).toContain("0 decisions");
});

test("a server started elsewhere finds the project from cwd, its name or its id", async () => {
  const box = project();
  box.decide("Cache in Redis");
  const { call } = await box.connect({ cwd: box.userHome });

  for (const place of [
    { cwd: box.repo },
    { project: "app" },
    { project_id: box.id },
    { project_id: null, cwd: box.repo },
  ]) {
    expect(await call("list_decisions", place)).toContain("Cache in Redis");
  }
});

test("every failure is flagged as an error, but for a read of the record that finds nothing", async () => {
  const box = project();
  const { client } = await box.connect();
  const flagged = (text) => ({ isError: true, content: [{ text: expect.stringContaining(text) }] });
  const called = (name, input) => client.callTool({ name, arguments: input });

  expect(await called("get_decision", { number: 9 })).toMatchObject({ ...flagged("no decision"), isError: false });
  expect(await called("propose_decision", { title: "A", rationale: "Short" })).toMatchObject(
    flagged('"status":"rejected"'),
  );
  expect(await called("flag_question", { resolved_by: "D9", targets: ["Q1"] })).toMatchObject(flagged("D009"));
  expect(await called("update_state", { delta: "Done", cwd: box.userHome })).toMatchObject(flagged("precedent init"));
  expect(await called("get_memory", { id: "none" })).toMatchObject(flagged("no memory"));
  expect(await client.callTool({ name: "list_decisions", arguments: { limit: "many" } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("limit must be of type number") }],
  });
});

/** Runs a server on the handshake and these messages, and then closes its input. */
function piped(box, ...sent) {
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "pipe", version: "1" } },
    },
    { method: "notifications/initialized" },
    ...sent,
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  return box.attempt(["serve"], { input, timeout: 60_000 });
}

const asking = (id, question) => ({
  id,
  method: "tools/call",
  params: { name: "flag_question", arguments: { question } },
});

test("the server answers what it was sent and not cancelled, then exits, when its input closes", () => {
  const box = project();
  const { status, stdout } = piped(
    box,
    asking(2, "Still there?"),
    asking(3, "Never mind?"),
    { method: "notifications/cancelled", params: { requestId: 3 } },
    { id: 4, method: "tools/list", params: { cursor: "made-up" } },
  );
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  expect(status).toBe(0);
  expect(replies.sort((a, b) => a.id - b.id)).toMatchObject([
    { id: 1 },
    { id: 2, result: { content: [{ text: expect.stringContaining("Its id is Q1") }] } },
    { id: 4, error: { code: -32602 } },
  ]);
  expect(box.read("open-questions.md")).not.toContain("Never mind?");
});

test("a message over 10 MB ends the server, which says why", () => {
  expect(piped(project(), asking(2, "x".repeat(11 << 20))).stderr).toMatch(/^precedent serve: .*maximum size/);
});

test("the diff shows everything since a server last ran here, and the command does not move that mark", async () => {
  const box = project();
  box.decide("Before any session");
  box.decide("Deploy weekly");
  expect(box.json(["diff-since-last-session"]).diff).toMatch(/^(?!.*Before any session).*Deploy weekly/s);

  const first = await box.connect();
  await first.call("propose_decision", {
    title: "Made in the first session",
    rationale: "The session knows of it already.",
  });
  await first.close();
  box.decide("Release on merge", { args: ["--operation", "supersede", "--affected-decision-id", "2"] });
  box.run(["flag-question", "Who is on call?"]);
  box.write("stack.md", "# Stack\n- **Go** - edited by hand\n");

  const { diff } = box.json(["diff-since-last-session"]);
  for (const part of ["Release on merge", "D002 [superseded]", "Who is on call?", "edited by hand"])
    expect(diff).toContain(part);
  expect(diff).not.toMatch(/first session|Before any session/);
  const second = await box.connect();
  expect(await second.call("diff_since_last_session")).toBe(diff);
  expect(await second.call("diff_since_last_session")).toBe(diff);
  await second.close();
  expect(box.json(["diff-since-last-session"]).diff).toContain("none");
  expect(box.json(["diff-since-last-session", "--days", "1"]).diff).toContain("Before any session");
});

test("a stack update on a stale revision is refused, and a retry with the same id happens once", async () => {
  const box = project();
  const { call } = await box.connect();
  const update = async (input) => JSON.parse(await call("update_stack", input));
  const { revision } = box.json(["get-raw-file", "stack.md"]);
  const write = { content: "- **Go** - services\n", expected_revision: revision, operation_id: "one" };

  const first = await update(write);
  expect(first).toMatchObject({ status: "ok", previous_revision: revision });
  expect(await update(write)).toEqual(first);
  expect(await update({ ...write, content: "other" })).toMatchObject({ error: { code: "operation_id_reused" } });
  expect(await update({ content: "other", expected_revision: revision })).toMatchObject({
    status: "stale_revision",
    current_revision: first.stack_revision,
  });
  expect(box.read("stack.md")).toBe(write.content);
});

test("a brief gets a pointer, stays out of the context, and is never replaced", async () => {
  const box = project();
  const { call } = await box.connect();
  const share = async (content) =>
    JSON.parse(
      await call("share_context", { slug: "handover", content, pointer_kind: "resume", summary: "Where it stopped" }),
    );

  expect(await share("First")).toMatchObject({ status: "ok", path: "context/handover.md", question_id: "Q1" });
  expect(await share("Second")).toMatchObject({ status: "slug_conflict", suggested_slug: "handover-2" });
  expect(box.read("context/handover.md")).toBe("First");
  expect(box.read("open-questions.md")).toContain("[Q1] RESUME: context/handover.md - Where it stopped");
  expect(await call("get_context")).not.toContain("RESUME");
});
