import { expect, test } from "vitest";
import { filesUnder, project } from "./support/sandbox.ts";

const namesOf = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
const serve = (app, profile) => app.connect({ args: ["--tool-profile", profile] });

test("core is the default, full has more, and no profile offers what is for people only", async () => {
  const app = project();
  const [byDefault, core, full] = await Promise.all(
    [app.connect(), serve(app, "core"), serve(app, "full")].map(async (server) => namesOf(await server)),
  );
  expect(byDefault).toEqual(core);
  expect(full).toEqual(expect.arrayContaining(core));
  for (const name of ["approve", "reject", "purge"]) expect(full).not.toContain(name);
});

test("a tool outside the profile cannot be called, and the instructions do not send a model to it", async () => {
  const { client, call } = await serve(project(), "only_context");
  await expect(call("update_state", { delta: "Done" })).rejects.toThrow(/Unknown tool/);
  expect(client.getInstructions()).toContain("check_decision");
  expect(client.getInstructions()).not.toContain("update_state");
});

test("an unknown profile stops the server, from the flag or the environment", () => {
  const app = project();
  for (const [args, env, code] of [
    [["--tool-profile", "everything"], {}, 2],
    [[], { PRECEDENT_TOOL_PROFILE: "everything" }, 1],
  ]) {
    const { status, stderr } = app.attempt(["serve", ...args], { env });
    expect(status).toBe(code);
    expect(stderr).toContain("only_context");
  }
});

test("a setting chooses the profile for every host, and the flag beats it", async () => {
  const app = project();
  app.run(["config", "set", "server.tool_profile", "essential"]);
  const names = async (args) => (await (await app.connect({ args })).client.listTools()).tools.map(({ name }) => name);
  expect(await names([])).toContain("locate_code");
  expect(await names(["--tool-profile", "core"])).not.toContain("locate_code");
});

test("reduced_readonly finds, loads and runs a tool, and pages its result", async () => {
  const app = project({ initArgs: ["--demo"] });
  const server = await serve(app, "reduced_readonly");
  const json = async (name, input) => JSON.parse(await server.call(name, input));
  expect(await namesOf(server)).toEqual(["find_tools", "load_tool", "execute_tool", "fetch"]);

  const [{ name, schema_handle: handle, version }] = (await json("find_tools", { query: "list decisions" })).tools;
  expect(name).toBe("list_decisions");
  expect((await json("load_tool", { handle })).schema.properties).toHaveProperty("limit");
  const { result_handle, items } = await json("execute_tool", { handle, version, args: {} });
  expect(items.join("\n")).toContain("minor units");
  expect((await json("fetch", { handle: result_handle, range: { start: 1, end: 3 } })).items).toEqual(
    items.slice(1, 3),
  );

  expect(await server.call("fetch", { handle: result_handle, cursor: "x" })).toContain("outside");
  expect(await server.call("execute_tool", { handle, version: "9" })).toContain("is at version");
  expect(await server.call("execute_tool", { handle, permissions: ["task:read"] })).toContain("leaves out");
});

test("reduced_readonly cannot write", async () => {
  const app = project();
  const everyName = await namesOf(await serve(app, "full"));
  const { call } = await serve(app, "reduced_readonly");
  const { tools } = JSON.parse(await call("find_tools"));
  expect(new Set(tools.flatMap(({ effects }) => effects))).toEqual(new Set(["read"]));
  const before = filesUnder(app.folder);

  for (const handle of [...everyName, "purge"]) await call("execute_tool", { handle, args: { delta: "Done" } });

  expect(await call("execute_tool", { handle: "update_state", args: { delta: "Done" } })).toContain("can only read");
  await expect(call("update_state", { delta: "Done" })).rejects.toThrow(/Unknown tool/);
  expect(filesUnder(app.folder)).toEqual(before);
});

/** Arguments whose name, with its choices, says it all. Any other must be described. */
const PLAIN_ARGUMENTS =
  `project project_id cwd limit offset query id number path title content context revision question type tags status
  operation confidence decision_type reversibility pointer_kind staged pinned tag_mode sort mode tool session_id
  collection_id include_archived include_conventions include_memories include_stats include_activity`.split(/\s+/);

test("core is sixteen tools in at most 9,000 characters, with every argument plain or described", async () => {
  const { tools } = await (await project().connect()).client.listTools();
  const names = `check_decision check_diff get_context get_decision search_decisions list_decisions get_raw_file
    diff_since_last_session propose_decision flag_question update_state update_stack share_context store_memory
    search_memories get_memory`.split(/\s+/);
  expect(tools.map(({ name }) => name).sort()).toEqual(names.sort());
  expect(JSON.stringify({ tools }).length).toBeLessThanOrEqual(9000);

  const unexplained = tools.flatMap(({ name, inputSchema }) =>
    Object.entries(inputSchema.properties)
      .filter(([key, { description }]) => !description && !PLAIN_ARGUMENTS.includes(key))
      .map(([key]) => `${name}.${key}`),
  );
  expect(unexplained).toEqual([]);
  const destructive = tools.filter(
    ({ annotations }) => !annotations.readOnlyHint && annotations.destructiveHint !== false,
  );
  expect(destructive.map(({ name }) => name)).toEqual(["update_stack"]);
});
