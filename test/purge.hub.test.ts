import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { CHUNK_BYTES } from "../src/hub/drive/blobs.ts";
import { startBoard } from "./support/board.ts";
import { manifestOf, share } from "./support/harnesses.ts";
import { contentsOf, DIALECT, startHub } from "./support/hub.ts";
import { filesUnder } from "./support/sandbox.ts";

const SECRET = 'Swordfish"Paste';
const ANY_FORM = /swordfish/i;

test("a purge reaches all that a project holds, in every process, and says what it changed", async () => {
  const hub = await startBoard();
  const { admin, dev } = hub;
  const said = `The gateway takes ${SECRET}.`;
  const task_id = await hub.add(said, { description: said, labels: [SECRET] });
  const other = await hub.add("Another");
  await admin.call("add_task_comment", { task_id: other, body: said }, { "idempotency-key": "kept" });
  const { run_id } = await dev.call("start_run", { task_id });
  await dev.call("finish_run", { run_id, outcome: "failed", summary: said });
  const { sprint } = await admin.call("create_sprint", { name: "May", goal: said });
  await admin.call("create_sprint_retrospective", { sprint_id: sprint.id, went_wrong: said });
  await admin.call("save_file", { path: `${SECRET}/notes.md`, content: said });
  await admin.call("save_file", { path: `${SECRET}/notes.md`, content: `${said} Still.`, base_version: 1 });
  await admin.call("save_file", { path: "old.md", content: said });
  await admin.call("delete_file", { file: "old.md" });
  const outline = `# Use ${SECRET}\n- Gateway [[file:${SECRET}/notes.md]]\n  > ${said}\n- Gone ${SECRET}`;
  const { map } = await admin.call("create_mindmap", { outline });
  await admin.call("remove_mindmap_node", { map: map.id, node: 3 });
  for (const visibility of ["project", "org", "private"])
    await share(admin, visibility, manifestOf("command", { "deploy.md": said }), "1.0.0", { visibility });
  const elsewhere = admin.at(await hub.another());
  const searches = ["list_tasks", "search_files", "search_mindmaps"];
  const found = async (caller, query) =>
    (await Promise.all(searches.map((tool) => caller.attempt(tool, { query })))).map(
      ({ text }) => /PURGED|Paste/.exec(text)?.[0],
    );
  for (const caller of [admin, elsewhere])
    expect(await found(caller, "swordfish")).toEqual(["Paste", "Paste", "Paste"]);
  const { revision } = (await admin.call("get_task", { task_id })).task;

  const { envelope, text } = await admin.attempt("purge", { secret: SECRET });

  expect(envelope).toMatchObject({
    tasks: [task_id, other],
    drive_files: ["[PURGED]", "[PURGED]/notes.md", "old.md"],
    mindmaps: ["Use [PURGED]"],
    harnesses: ["org", "private", "project"],
    not_purged: [],
  });
  expect(text).toContain(`Tasks, with their comments and runs: “${task_id}”, “${other}”`);
  expect(JSON.stringify(await contentsOf(hub.team.database))).not.toMatch(ANY_FORM);
  if (DIALECT === "sqlite")
    expect([...filesUnder(hub.box.home)].flatMap(([path, bytes]) => (ANY_FORM.test(bytes) ? path : []))).toEqual([]);
  for (const caller of [admin, elsewhere]) {
    expect(await found(caller, "swordfish")).toEqual([undefined, undefined, undefined]);
    expect(await found(caller, "gateway")).toEqual(["PURGED", "PURGED", "PURGED"]);
  }
  expect((await admin.call("read_file", { file: "[purged]/notes.md", version: 1 })).content).toBe(
    "The gateway takes [PURGED].",
  );
  expect((await admin.call("get_task", { task_id })).task).toMatchObject({ revision, labels: ["[purged]"] });
  expect((await admin.call("get_mindmap", { map: map.id, since: map.revision + 1 })).nodes).toHaveLength(2);
  expect((await admin.attempt("purge", { secret: SECRET })).text).toContain("nowhere in the project");
});

test("a purge keeps every other byte of a file, names one that is no text, and leaves other projects alone", async () => {
  const { admin } = await startHub();
  await admin.call("create_project", { name: "other" });
  const save = (path, bytes, project = "shop") =>
    admin.call("save_file", { project, path, content: Buffer.from(bytes).toString("base64"), base64: true });
  const acrossChunks = (middle) =>
    `\ufeff${"🙂".repeat(CHUNK_BYTES / 4 - 2)}x${middle}\r\n${"🙂".repeat(70_000)}${middle}`;
  await save("long.txt", acrossChunks(SECRET));
  await save("dump.bin", Buffer.concat([Buffer.from([0, 255]), Buffer.from(SECRET)]));
  for (const name of [SECRET, "[PURGED]"]) await save(`${name}.txt`, "Two names that would become one.");
  await save("theirs.txt", SECRET, "other");

  const { envelope, text } = await admin.attempt("purge", { project: "shop", secret: SECRET });

  expect(envelope).toMatchObject({ drive_files: ["_[PURGED].txt", "long.txt"], not_purged: ["dump.bin"] });
  expect(text).toMatch(/still hold it.*“dump.bin”/);
  const { content, file } = await admin.call("read_file", { project: "shop", file: "long.txt", length: 2 ** 20 });
  expect(content === acrossChunks("[PURGED]")).toBe(true);
  expect(file.hash).toBe(createHash("sha256").update(content).digest("hex"));
  expect((await admin.call("read_file", { project: "other", file: "theirs.txt" })).content).toBe(SECRET);
});
