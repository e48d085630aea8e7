import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import pg from "pg";
import { describe, expect, test } from "vitest";
import { callerAt, DIALECT, scratchDatabase, serve } from "./support/hub.ts";
import { attached, documentsIn } from "./support/replicas.ts";
import { filesUnder, sandbox, writeFile } from "./support/sandbox.ts";

// Each folder was written by a released version, through its own commands. None is ever changed.
const FIXTURES = join(import.meta.dirname, "fixtures");
const FORMATS = readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));

const IN_THE_RECORD = [
  ["check_decision", { proposed_approach: "Ship nightly builds" }, /D002.*A day is too long/s],
  ["list_decisions", { include_superseded: true }, /D003 {2}\[proposed\].*D002 {2}\[active\].*D001 {2}\[superseded\]/s],
  ["get_context", {}, /down step.*second state.*Who is on call/s],
  ["search_memories", { query: "staging" }, /Tuesdays/],
  ["get_sdd_artifact", { change_name: "add-waitlist", kind: "proposal" }, /join a waitlist/],
];
const ON_THE_HUB = [
  ["get_task", { task_id: "SHOP-1" }, /Expire seat holds.*Use the existing queue/s],
  ["read_file", { file: "plans/q3.md" }, /Open the second venue/],
  ["search_mindmaps", { query: "refunds" }, /Refunds/],
  ["list_harnesses", {}, /notes.*1\.0\.0/s],
];

describe.each(FORMATS)("%s", (format) => {
  const fixture = (name) => join(FIXTURES, format, name);
  const documents = [...filesUnder(fixture("record"))].filter(([path]) => !path.startsWith("history"));

  test("a record opens whole, with its history, and takes a write", async () => {
    const box = sandbox();
    cpSync(fixture("record"), join(box.root, "record"), { recursive: true });
    cpSync(fixture("pointer.json"), join(box.repo, ".precedent/config.json"));
    box.run(["reconnect", "--locate", "../record"]);
    const { call } = await box.connect({ args: ["--tool-profile", "full"] });

    expect(box.json(["validate"]).findings).toEqual([]);
    for (const [name, input, expected] of IN_THE_RECORD) expect(await call(name, input)).toMatch(expected);
    for (const [path, bytes] of documents) expect(box.json(["get-raw-file", path]).content).toBe(bytes.toString());
    expect(box.json(["log", "--all"]).map(({ trigger }) => trigger)).not.toContain("edit");
    box.run(["restore", "--to", "2"]);
    expect(box.json(["list-decisions"]).decisions).toMatchObject([{ title: "Deploy weekly", status: "active" }]);
  });

  test.each(["database", "backup"])("a hub's %s opens whole, and takes a write", async (kind) => {
    const databaseUrl = kind === "backup" ? await scratchDatabase() : undefined;
    const box = sandbox({ env: databaseUrl ? { PRECEDENT_DATABASE_URL: databaseUrl } : {} });
    if (kind === "backup") box.run(["hub", "restore", fixture("hub-backup.gz")]);
    else writeFile(join(box.home, "hub/hub.db"), gunzipSync(readFileSync(fixture("hub.db.gz"))));
    const { url } = await serve(box);
    const admin = callerAt(
      url,
      box.run(["hub", "token", "admin@example.com", "--scope", "record,board,drive,mindmap"]).trim(),
    );

    for (const [name, input, expected] of [...IN_THE_RECORD, ...ON_THE_HUB])
      expect((await admin.attempt(name, input)).text).toMatch(expected);
    for (const [path, bytes] of documents)
      expect((await admin.call("get_raw_file", { path })).content).toBe(bytes.toString());
    expect((await admin.attempt("create_task", { title: "A second task" })).text).toContain("SHOP-2");
  });
});

// A hub on either database, a backup of it from three writes earlier, and a replica with one more write unpushed.
describe("linked-1", () => {
  const fixture = (name) => join(FIXTURES, "linked-1", name);
  const unzipped = (name) => gunzipSync(readFileSync(fixture(name)));

  test.each(["as it was", "restored in place"])("a replica goes on with its hub %s", async (how) => {
    const databaseUrl = await scratchDatabase();
    const box = sandbox({ env: databaseUrl ? { PRECEDENT_DATABASE_URL: databaseUrl } : {} });
    if (DIALECT === "sqlite") writeFile(join(box.home, "hub/hub.db"), unzipped("hub.db.gz"));
    else {
      const client = new pg.Client(databaseUrl);
      await client.connect();
      await client.query(String(unzipped("hub.sql.gz"))).finally(() => client.end());
    }
    if (how !== "as it was") box.run(["hub", "restore", fixture("earlier-backup.gz"), "--force"]);
    const { url } = await serve(box);
    const token = box.run(["hub", "token", "ana@example.com", "--scope", "record,manage"]).trim();
    await callerAt(url, token).call("flag_question", { question: "Which region?" });
    const ana = attached(url, { token });
    for (const folder of [ana.folder, join(ana.home, "state"), join(ana.home, "cache")])
      rmSync(folder, { recursive: true });
    cpSync(fixture("record"), ana.folder, { recursive: true });
    writeFile(join(ana.home, "state", ana.id, "replica/sync.db"), unzipped("sync.db.gz"));

    ana.run(["sync"]);

    const { "open-questions.md": questions, ...documents } = documentsIn(attached(url, { token }).folder);
    const { "open-questions.md": _, ...stored } = documentsIn(fixture("record"));
    expect(documents).toEqual(stored);
    expect(questions.match(/Q\d\] [\w ]+/g).sort()).toEqual([
      "Q1] Who is on call",
      "Q2] Who runs Redis",
      "Q3] Which region",
    ]);
  });
});
