import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { dropAbandoned, writeBlob } from "../src/hub/drive/blobs.ts";
import { callerAt, scratchDatabase, serve, startHub } from "./support/hub.ts";
import { signedIn } from "./support/replicas.ts";
import { filesUnder, sandbox, writeFile } from "./support/sandbox.ts";

const SECRET = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const addressOf = (hub, parameters) => `${hub.url}/api/drive?${new URLSearchParams(parameters)}`;
const upload = (hub, { headers }, parameters, body) =>
  fetch(addressOf(hub, parameters), { method: "PUT", headers, body, duplex: "half" });
const download = (hub, { headers }, parameters, more = {}) =>
  fetch(addressOf(hub, parameters), { headers: { ...headers, ...more } });
const digestOf = async (response) => sha256(Buffer.from(await response.arrayBuffer()));
const codeOf = async (attempt) => (await attempt).envelope.error?.code;
const pathsOf = async (member, input) => (await member.call("list_files", input)).files.map(({ path }) => path);
const blobsOf = (hub) => hub.team.database.selectFrom("drive_blobs").selectAll().execute();

test("each save is a version, and of writers who start from the same one, one wins", async () => {
  const hub = await startHub();
  const [ana, ben] = [await hub.member("ana"), (await hub.member("ben")).at(await hub.another())];
  await ana.call("save_file", { path: "/Plans\\Q3.md", content: "one" });

  expect(await codeOf(ben.attempt("save_file", { path: "plans/q3.md", content: "blind" }))).toBe("stale");
  const racers = [ana, ben, ana, ben].map((member, at) =>
    member.attempt("save_file", { path: "plans/q3.md", content: `two ${at}`, base_version: 1 }),
  );
  expect((await Promise.all(racers)).map(({ status }) => status).sort()).toEqual([200, 422, 422, 422]);
  expect(await ben.call("read_file", { file: "plans/q3.md", version: 1 })).toMatchObject({ content: "one" });

  await ben.call("restore_file", { file: "plans/q3.md", version: 1 });
  const { file, versions } = await ana.call("get_file", { file: "PLANS/q3.md" });
  expect(file).toMatchObject({
    path: "Plans/Q3.md",
    version: 3,
    author: "ben",
    media_type: "text/markdown",
    hash: sha256("one"),
  });
  expect(versions).toHaveLength(3);
  expect((await ana.call("save_file", { path: "plans/q3.md", content: "one" })).status).toBe("unchanged");
  expect(await blobsOf(hub)).toHaveLength(2);
});

test("folders move, go to the trash and come back whole, and nothing is replaced on the way", async () => {
  const hub = await startHub();
  const { admin } = hub;
  for (const path of ["🙂_a/İ/one.txt", "🙂_a/two.txt", "🙂_ab/three.txt"])
    await admin.call("save_file", { path, content: path });

  await admin.call("move_file", { file: "🙂_a", to: "old/" });
  expect(await pathsOf(admin, { folder: "old/🙂_a" })).toEqual(["old/🙂_a/İ", "old/🙂_a/two.txt"]);
  expect(await pathsOf(admin, { folder: "old/🙂_a/İ" })).toEqual(["old/🙂_a/İ/one.txt"]);
  for (const [to, code] of Object.entries({
    "🙂_ab": "exists",
    "old/x/y": "invalid_path",
    "../x": "invalid_path",
    "🙂_ab/three.txt/x": "exists",
    ["x".repeat(495)]: "invalid_path",
  }))
    expect(await codeOf(admin.attempt("move_file", { file: "old", to })), to).toBe(code);
  const before = await pathsOf(admin, { recursive: true });

  await admin.call("delete_file", { file: "old" });
  expect(await pathsOf(admin, { recursive: true })).toEqual(["🙂_ab", "🙂_ab/three.txt"]);
  expect(await pathsOf(admin, { trash: true })).toEqual(["old"]);
  const { file: squatter } = await admin.call("save_file", { path: "old", content: "in the way" });
  expect(await codeOf(admin.attempt("restore_file", { file: "old" }))).toBe("exists");
  await admin.call("delete_file", { file: "old" });
  await admin.call("purge_file", { file: squatter.id });
  await admin.call("restore_file", { file: "old" });

  expect(await pathsOf(admin, { recursive: true })).toEqual(before);
  expect(await blobsOf(hub)).toHaveLength(3);
});

test("reading on from next_offset gives the whole text, wherever a range falls", async () => {
  const { admin } = await startHub();
  const content = `\ufeff${"Größe 消息 🙂\r\n".repeat(3)}`;
  await admin.call("save_file", { path: "a.txt", content });
  let read = "";
  for (let offset = 0; offset !== null; ) {
    const piece = await admin.call("read_file", { file: "a.txt", offset, length: 5 });
    [read, offset] = [read + piece.content, piece.next_offset];
  }
  expect(read).toBe(content);
  expect(await admin.call("read_file", { file: "a.txt", offset: 1, length: 4 })).toMatchObject({
    offset: 3,
    content: "Gr",
  });

  await admin.call("save_file", { path: "a.bin", content: "AP8B", base64: true });
  expect(await codeOf(admin.attempt("read_file", { file: "a.bin" }))).toBe("not_text");
  expect((await admin.call("read_file", { file: "a.bin", base64: true, offset: 1 })).content).toBe("/wE=");
});

test("a secret is refused in saved text, however it is sent", async () => {
  const hub = await startHub();
  const content = `The deploy token is ${SECRET}`;
  for (const input of [{ content }, { content: btoa(content), base64: true }])
    expect(await codeOf(hub.admin.attempt("save_file", { path: "a.txt", ...input }))).toBe("secret");
  expect(await codeOf(hub.admin.attempt("save_file", { path: "a.txt", content: "not base64!", base64: true }))).toBe(
    "invalid_argument",
  );

  const ana = signedIn(hub.url, hub.admin);
  const lines = (count) => "Compiled a module.\n".repeat(count);
  writeFile(join(ana.repo, "logs/build.log"), `${lines(30_000)}${content}\n${lines(1_500_000)}`);
  writeFile(join(ana.repo, "logs/test.log"), "Passed.\n");

  expect(ana.attempt(["drive", "upload", "logs"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Line 30001 of “logs/build.log” holds what looks like a secret"),
  });
  expect(await pathsOf(hub.admin, { folder: "logs" })).toEqual(["logs/test.log"]);
  expect(await blobsOf(hub)).toHaveLength(1);
});

test("search follows what another process saves, moves and deletes", async () => {
  const hub = await startHub();
  const { call } = await hub.admin.connect("/mcp/drive/readonly");
  const writer = hub.admin.at(await hub.another());
  const found = (query, more) => call("search_files", { query, ...more });
  expect(await found("refund")).toBe("No file matches.");

  await writer.call("save_file", {
    path: "a/policy.md",
    content: `${"Filler words. ".repeat(30_000)}Refunds take a week.`,
  });
  await writer.call("save_file", { path: "b/refund-flow.png", content: "AP8B", base64: true });
  expect(await found("refunding")).toMatch(/^- “b\/refund-flow.png”.*\n- “a\/policy.md”.*\n.*Refunds take a week/);
  expect(await found("refund", { folder: "a" })).not.toContain("flow");

  await writer.call("move_file", { file: "a/policy.md", to: "a/terms.md" });
  await writer.call("delete_file", { file: "b" });
  expect(await found("refund terms")).toMatch(/^- “a\/terms.md”.*\n.*$/);
  await writer.call("save_file", { path: "a/terms.md", content: "Nothing", base_version: 1 });
  expect(await found("refund")).toBe("No file matches.");
});

test("bytes that go up through one process come down through another, by range, and from a backup", async () => {
  const hub = await startHub();
  const bytes = randomBytes(700_000);
  const file = { file: "ünï/clip 1.bin" };
  await upload(hub, hub.admin, { path: file.file }, new Blob([bytes]).stream());
  const other = await hub.another();

  expect(await digestOf(await download(other, hub.admin, file))).toBe(sha256(bytes));
  for (const [range, start, end] of [
    ["262100-524300", 262_100, 524_301],
    ["-10", 699_990, 700_000],
    ["-900000", 0, 700_000],
    ["699999-900000", 699_999, 700_000],
  ]) {
    const response = await download(other, hub.admin, file, { range: `bytes=${range}` });
    expect([response.status, response.headers.get("content-range")]).toEqual([206, `bytes ${start}-${end - 1}/700000`]);
    expect(await digestOf(response)).toBe(sha256(bytes.subarray(start, end)));
  }
  const tag = `"${sha256(bytes)}"`;
  for (const [headers, status] of [
    [{ range: "bytes=700000-" }, 416],
    [{ range: "bytes=5-", "if-range": '"older"' }, 200],
    [{ range: "bytes=5-", "if-range": tag, "if-match": tag }, 206],
    [{ range: "bytes=5-", "if-match": '"older"' }, 412],
    [{ "if-none-match": `"older", W/${tag}` }, 304],
    [{ "if-none-match": '"older"' }, 200],
  ])
    expect((await download(other, hub.admin, file, headers)).status, JSON.stringify(headers)).toBe(status);

  const backup = join(hub.box.root, "backup.gz");
  hub.box.run(["hub", "backup", backup]);
  const databaseUrl = await scratchDatabase();
  const box = sandbox({ env: databaseUrl && { PRECEDENT_DATABASE_URL: databaseUrl } });
  box.run(["hub", "restore", backup]);
  const restored = await serve(box);
  expect(await digestOf(await download(restored, callerAt(restored.url, hub.admin.token), file))).toBe(sha256(bytes));
});

test("a page or a drawing is sent as bytes to save, never as something to render", async () => {
  const hub = await startHub();
  for (const path of ["a.html", "a.svg", "a.xml", "a.js", "a.png"]) {
    await upload(hub, hub.admin, { path }, "<svg><script>alert(1)</script></svg>");
    expect(Object.fromEntries((await download(hub, hub.admin, { file: path })).headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment/),
      "content-security-policy": expect.stringMatching(/^sandbox;/),
      "x-content-type-options": "nosniff",
    });
  }
});

test("streams keep to roles, scopes and projects", async () => {
  const hub = await startHub();
  await upload(hub, hub.admin, { path: "a.txt" }, "text");
  await hub.admin.call("create_project", { name: "other" });
  for (const [options, statuses] of [
    [{ role: "viewer" }, [200, 403]],
    [{ readOnly: true }, [200, 403]],
    [{ scopes: ["record", "board", "mindmap"] }, [401, 401]],
    [{ projects: ["other"] }, [404, 404]],
  ]) {
    const member = await hub.member(randomBytes(4).toString("hex"), options);
    const down = await download(hub, member, { project: "shop", file: "a.txt" });
    const up = await upload(hub, member, { project: "shop", path: "b.txt" }, "text");
    expect([down.status, up.status], JSON.stringify(options)).toEqual(statuses);
  }
  const { file } = await hub.admin.call("get_file", { project: "shop", file: "a.txt" });
  expect((await download(hub, hub.admin, { project: "other", file: file.id })).status).toBe(404);
});

test("an upload that is too large, stale or cut short leaves nothing", async () => {
  const hub = await startHub({ env: { PRECEDENT_HUB_UPLOAD_MB: "1" } });
  const large = new Blob([randomBytes(2 ** 20 + 1)]);
  for (const body of [large, large.stream()])
    expect((await upload(hub, hub.admin, { path: "a" }, body)).status).toBe(413);
  expect((await upload(hub, hub.admin, { path: "a", base_version: 3 }, "text")).status).toBe(422);

  const cut = request(addressOf(hub, { path: "a" }), { method: "PUT", headers: hub.admin.headers }).on(
    "error",
    () => {},
  );
  cut.write(randomBytes(600_000));
  await vi.waitFor(async () => expect(await blobsOf(hub)).toHaveLength(1), 30_000);
  cut.destroy();
  await vi.waitFor(async () => expect(await blobsOf(hub)).toEqual([]), 30_000);
  expect(await pathsOf(hub.admin)).toEqual([]);
});

test("an upload that is sent again under its key is saved once, wherever its file has gone", async () => {
  const hub = await startHub();
  const retrying = { headers: { ...hub.admin.headers, "idempotency-key": "first" } };
  const send = async (text) => (await upload(hub, retrying, { path: "a.txt" }, text)).json();
  await send("mine");
  await hub.admin.call("move_file", { file: "a.txt", to: "b.txt" });

  expect(await send("mine")).toMatchObject({ outcome: "ok", repeated: true });
  expect((await send("other bytes")).envelope.error.code).toBe("operation_id_reused");
  expect(await pathsOf(hub.admin)).toEqual(["b.txt"]);
  expect(await blobsOf(hub)).toHaveLength(1);
});

test("what a killed process left of an upload is swept, and files are not", async () => {
  const { admin, team, project } = await startHub();
  await admin.call("save_file", { path: "kept.txt", content: "kept" });
  await writeBlob(team.database, project.id, [randomBytes(10)]);
  await team.database.updateTable("drive_blobs").set({ created_at: "2020-01-01T00:00:00.000Z" }).execute();
  await writeBlob(team.database, project.id, [Buffer.from("under way")]);

  await dropAbandoned(team.database);

  const chunks = await team.database.selectFrom("drive_chunks").select("bytes").execute();
  expect(chunks.map(({ bytes }) => Buffer.from(bytes).toString()).sort()).toEqual(["kept", "under way"]);
});

test("a folder goes up from one machine and comes down on another, and neither side is overwritten unasked", async () => {
  const hub = await startHub();
  const [ana, ben] = [signedIn(hub.url, await hub.member("ana")), signedIn(hub.url, await hub.member("ben"))];
  const files = { "big.bin": randomBytes(9_000_000), "deep/empty": "", "deep/note.txt": "0123456789" };
  for (const [path, content] of Object.entries({ ...files, ".env": "private" }))
    writeFile(join(ana.repo, "art", path), content);

  expect(ana.run(["drive", "upload", "art", "--to", "team/"])).toContain("Left out art/.env");
  ben.run(["drive", "download", "team/art"]);
  const digests = (entries) => Object.fromEntries([...entries].map(([path, bytes]) => [path, sha256(bytes)]));
  expect(digests(filesUnder(join(ben.repo, "art")))).toEqual(digests(Object.entries(files)));

  writeFile(join(ben.repo, "note.txt"), "changed");
  const again = ["drive", "upload", "note.txt", "--to", "team/art/deep/"];
  expect(ben.attempt(again)).toMatchObject({ status: 1, stdout: expect.stringContaining("--replace") });
  ben.run([...again, "--replace"]);
  const note = ["drive", "download", "team/art/deep/note.txt"];
  expect(ben.attempt([...note, "--version", "1"]).stderr).toContain("--force");
  expect(readFileSync(join(ben.repo, "note.txt"), "utf8")).toBe("changed");
  expect(ben.run([...note, "--version", "1", "--offset", "2", "--length", "3", "--stdout"])).toBe("234");
  expect(ben.attempt([...note, "gone.txt", "--version", "9"]).status).toBe(1);
  expect(existsSync(join(ben.repo, "gone.txt"))).toBe(false);
});

test("a proxy that drops ranges, or limits uploads, is not taken for a hub that is down", async () => {
  const hub = await startHub();
  await hub.admin.call("save_file", { path: "note.txt", content: "0123456789" });
  const proxy = createServer((incoming, outgoing) => {
    if (incoming.method === "PUT") return outgoing.writeHead(413).end("<html>Request Entity Too Large</html>");
    const { range: _range, host: _host, ...headers } = incoming.headers;
    const passOn = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(hub.url + incoming.url, { method: incoming.method, headers }, passOn));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const { start } = signedIn(`http://127.0.0.1:${proxy.address().port}`, hub.admin);

  const range = ["--offset", "2", "--length", "3", "--stdout"];
  expect((await start(["drive", "download", "note.txt", ...range])).stdout).toBe("234");
  expect((await start(["drive", "download", "note.txt"])).status).toBe(0);
  expect((await start(["drive", "upload", "note.txt"])).stderr).toMatch(/proxy.*too large/);
});

test("an attachment follows its file, within one project", async () => {
  const hub = await startHub();
  const { admin } = hub;
  const { file } = await admin.call("save_file", { path: "a.txt", content: "a" });
  const task = { task_id: (await admin.call("create_task", { title: "Draw the checkout" })).task.id };
  const attached = async () => (await admin.call("list_attachments", task)).files;
  const narrow = await hub.token(admin, { scopes: ["drive"] });
  expect(await codeOf(narrow.attempt("attach_file", { ...task, file: "a.txt" }))).toBe("forbidden");

  await admin.call("attach_file", { ...task, file: "a.txt" });
  await admin.call("move_file", { file: "a.txt", to: "b.txt" });
  expect(await attached()).toMatchObject([{ path: "b.txt", trashed_at: null }]);
  expect((await admin.attempt("get_task", task)).text).toContain("Attached files: 1");
  await admin.call("delete_file", { file: "b.txt" });
  expect(await attached()).toMatchObject([{ trashed_at: expect.any(String) }]);
  await admin.call("purge_file", { file: file.id });
  expect((await admin.call("get_task", task)).task.attachments).toEqual([]);

  await admin.call("create_project", { name: "other" });
  const foreign = await admin.call("save_file", { project: "other", path: "c.txt", content: "c" });
  expect(await codeOf(admin.attempt("attach_file", { ...task, file: foreign.file.id }))).toBe("not_found");
});
