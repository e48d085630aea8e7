import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, sandbox } from "./support/sandbox.ts";
import { startUi } from "./support/ui.ts";

/** Follows the link as a browser would, and gives the headers that the app then sends. */
async function enter({ link }) {
  const { headers } = await fetch(link, { redirect: "manual" });
  return {
    cookie: headers.get("set-cookie")?.split(";")[0],
    "precedent-key": headers.get("location").split("key=")[1],
  };
}

const post = ({ url }, name, input, headers) =>
  fetch(`${url}/api/tools/${name}`, { method: "POST", body: JSON.stringify(input), headers });

test("only the browser that followed the link gets in, and only from the pages' own address", async () => {
  const ui = await startUi(project());
  await fetch(ui.link, { method: "HEAD", redirect: "manual" });
  const headers = await enter(ui);
  expect(await enter(ui)).toEqual({ cookie: undefined, "precedent-key": undefined });

  const statusWith = async (sent) => (await post(ui, "inbox", {}, sent)).status;
  expect(await statusWith(headers)).toBe(200);
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ cookie: headers.cookie })).toBe(401);
  expect(await statusWith({ ...headers, cookie: "" })).toBe(401);
  expect(await statusWith({ ...headers, origin: "http://127.0.0.1:3000" })).toBe(403);
  expect((await fetch(`${ui.url}/api/events`)).status).toBe(401);
  const renamed = await new Promise((resolve) =>
    request(ui.url, { headers: { host: "pages.example" } }, resolve).end(),
  );
  expect(renamed.resume().statusCode).toBe(403);
  expect((await fetch(ui.url)).headers.get("content-security-policy")).toContain("script-src 'self'");
  expect(await ui.stop()).toBe(0);
});

test("a call stays in this project, needs no hub, and happens once under one key", async () => {
  const box = project();
  const loadedFile = join(box.root, "loaded.json");
  const nodeArgs = ["--require", join(import.meta.dirname, "support/list-loaded.cjs")];
  const ui = await startUi(box, { nodeArgs, env: { LOADED_FILES_TO: loadedFile } });
  const headers = { ...(await enter(ui)), "idempotency-key": "first" };
  const call = async (name, input) => (await (await post(ui, name, input, headers)).json()).envelope;
  const asked = { question: "Which broker?", project: "another", cwd: box.root };
  const ask = async () => (await post(ui, "flag_question", asked, headers)).json();
  expect([await ask(), await ask()].map(({ envelope, repeated }) => [envelope.question_id, repeated])).toEqual([
    ["Q1", undefined],
    ["Q1", true],
  ]);
  const isSaved = async (key) =>
    (await (await fetch(`${ui.url}/api/writes/${key}`, { headers })).json()).envelope.saved;
  expect([await isSaved("first"), await isSaved("second")]).toEqual([true, false]);
  expect((await call("flag_question", { question: "Which font?" })).error.code).toBe("operation_id_reused");
  expect((await call("list_tasks", {})).error.code).toBe("not_found");
  expect((await call("inbox", [])).error.reason).toContain("JSON object");

  await ui.stop();
  const libraries = readFileSync(loadedFile, "utf8").match(/(?<=node_modules\/)[^/]+/g);
  expect(libraries).toContain("hono");
  expect(libraries.filter((name) => /kysely|better-auth|^pg|pino|prom-client/.test(name))).toEqual([]);

  const restarted = await startUi(box);
  const again = await post(restarted, "flag_question", asked, { ...headers, ...(await enter(restarted)) });
  expect((await again.json()).envelope.error.code).toBe("repeated");
});

test("outside a project it says what to do, and serves nothing", () => {
  expect(sandbox().attempt(["ui"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/precedent (init|adopt)/),
  });
});
