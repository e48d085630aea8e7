import fc from "fast-check";
import { expect, test } from "vitest";

const cause = (operation = "test") => ({
  operation,
  origin: { transport: "cli", client: "tester" },
  time: new Date().toISOString(),
});

export function commit(store, writes, summary = "") {
  return store.transact(cause(), async (draft) => {
    for (const [path, text] of Object.entries(writes)) draft.writes.set(path, text);
    draft.summary = summary;
  });
}

export async function historyOf(store, query) {
  const entries = [];
  for await (const entry of store.history(query)) entries.push(entry);
  return entries;
}

/** What every `Store` promises. `open` gives an empty one that lasts for the current test. */
export function storeSuite(open) {
  test("a commit's documents are read back exactly, and listed by folder", async () => {
    const store = await open();
    const text = "\uFEFFGröße 消息 🙂\r\nsecond line";
    await commit(store, { "stack.md": text, "decisions/001-a.md": "a", "specs/x/y.md": "y" });
    await store.refresh();

    expect(await store.read("stack.md")).toBe(text);
    expect(await store.read("missing.md")).toBeUndefined();
    expect(await store.list("")).toEqual(["stack.md"]);
    expect(await store.list("specs")).toEqual(["specs/x/y.md"]);
    expect(await store.list()).toEqual(["decisions/001-a.md", "specs/x/y.md", "stack.md"]);
  });

  test("a removed document is listed as such until it is back, also after a purge", async () => {
    const store = await open();
    const paths = ["decisions/001-a.md", "decisions/002-secret.md", "decisions/003-c.md", "stack.md"];
    await commit(store, Object.fromEntries(paths.map((path) => [path, "text"])));
    await commit(store, Object.fromEntries(paths.map((path) => [path, undefined])));
    await commit(store, { "decisions/003-c.md": "back" });
    await store.rewriteHistory({ text: (text) => text, path: (path) => path.replace("secret", "purged") });
    await store.refresh();

    expect(await store.listRemoved("decisions")).toEqual(["decisions/001-a.md", "decisions/002-purged.md"]);
  });

  test("work that fails writes nothing", async () => {
    const store = await open();
    const failing = store.transact(cause(), async (draft) => {
      draft.write("a.md", "a");
      throw new Error("no");
    });

    await expect(failing).rejects.toThrow("no");
    expect(await store.read("a.md")).toBeUndefined();
    expect(await store.version()).toBe(0);
  });

  test.each(["../x.md", "/etc/x.md", "a/../../x.md", "a\\b.md", "history/log.jsonl", ".git/config", ""])(
    "the path %j is refused, and takes its whole commit with it",
    async (path) => {
      const store = await open();

      await expect(store.read(path)).rejects.toMatchObject({ code: "invalid_path" });
      await expect(commit(store, { "fine.md": "fine", [path]: "x" })).rejects.toMatchObject({ code: "invalid_path" });
      expect(await store.read("fine.md")).toBeUndefined();
    },
  );

  test("writers that read and then write lose no update", async () => {
    const store = await open();
    const append = (line) =>
      store.transact(cause(), async (draft) => draft.write("log.md", `${(await store.read("log.md")) ?? ""}${line}\n`));
    await Promise.all(Array.from({ length: 20 }, (_, index) => append(index)));

    expect(new Set((await store.read("log.md")).trim().split("\n")).size).toBe(20);
  });

  test("a commit that changes nothing makes no version", async () => {
    const store = await open();
    await commit(store, { "a.md": "a" });
    await commit(store, { "a.md": "a", "never.md": undefined });

    expect(await store.version()).toBe(1);
  });

  test("changes since a cursor come in pages, removals included, for one folder", async () => {
    const store = await open();
    await commit(store, { "d/1.md": "1", "d/2.md": "2", "d/3.md": "3", "other.md": "o" });

    const first = await store.changesSince("d", undefined, 2);
    const second = await store.changesSince("d", first.cursor, 2);
    expect(first).toMatchObject({ reset: true, remaining: 1 });
    expect(second).toMatchObject({ reset: false, remaining: 0 });
    expect([...first.paths, ...second.paths].sort()).toEqual(["d/1.md", "d/2.md", "d/3.md"]);

    await commit(store, { "other.md": "changed" });
    expect(await store.changesSince("d", second.cursor, 9)).toMatchObject({ paths: [], cursor: second.cursor });
    await commit(store, { "d/2.md": undefined });
    expect((await store.changesSince("d", second.cursor, 9)).paths).toEqual(["d/2.md"]);
  });

  test("history tells what happened, newest first, and can be narrowed", async () => {
    const store = await open();
    await commit(store, { "a.md": "1", "b.md": "1" }, "first");
    await store.note({ ...cause("propose"), summary: "", refused: "duplicate" });
    await store.note({ ...cause("snapshot"), summary: "named" });
    await store.transact(cause(), async (draft) => {
      draft.write("a.md", "2");
      draft.remove("b.md");
      draft.receipt = { id: "once", payload: "p", result: { answer: 42 } };
    });

    const all = await historyOf(store);
    expect(all.map(({ version, refused }) => [version, refused])).toEqual([
      [3, undefined],
      [2, undefined],
      [1, "duplicate"],
      [1, undefined],
    ]);
    expect(all[0].changes).toEqual([
      { path: "a.md", kind: "changed" },
      { path: "b.md", kind: "removed" },
    ]);
    expect(all[3]).toMatchObject({ summary: "first", origin: { client: "tester" } });
    expect(await historyOf(store, { after: 1 })).toHaveLength(2);
    expect(await historyOf(store, { path: "b.md" })).toHaveLength(2);
    expect(await historyOf(store, { until: "2000-01-01T00:00:00.000Z" })).toEqual([]);
    expect((await historyOf(store, { receiptId: "once" }))[0].receipt.result).toEqual({ answer: 42 });
  });

  test("every past version of a document can be read", async () => {
    const store = await open();
    const edit = fc.record({
      at: fc.nat(30),
      drop: fc.nat(2),
      add: fc.array(fc.string({ unit: "grapheme" }), { maxLength: 3 }),
    });
    const lines = Array.from({ length: 30 }, (_, index) => `line ${index} of a document that is edited often`);
    const versions = new Map();
    for (const { at, drop, add } of fc.sample(edit, { seed: 1, numRuns: 60 })) {
      lines.splice(at, drop, ...add.map((line) => line.replaceAll("\0", "")));
      await commit(store, { "a.md": lines.join("\n") });
      versions.set(await store.version(), lines.join("\n"));
    }

    for (const [version, text] of versions) expect(await store.readAt("a.md", version)).toBe(text);
    expect(await store.readAt("a.md", 0)).toBeUndefined();
  });

  test("rewriting history removes a text from every version, path and summary, and keeps the rest", async () => {
    const store = await open();
    const filler = "a line that stays\n".repeat(20);
    await commit(store, { "a.md": `${filler}hunter`, "d/hunter22.md": "named" }, "about hunter22");
    await commit(store, { "a.md": `${filler}hunter22`, "d/hunter22.md": undefined });
    await commit(store, { "a.md": `${filler}clean` });
    const redact = (text) => text.replaceAll("hunter22", "gone");

    expect(await store.rewriteHistory({ text: redact, path: redact })).toBe(2);
    expect(JSON.stringify(await historyOf(store))).not.toContain("hunter22");
    expect(await store.readAt("a.md", 2)).toBe(`${filler}gone`);
    expect(await store.readAt("a.md", 3)).toBe(`${filler}clean`);
    expect(await store.readAt("d/gone.md", 1)).toBe("named");
  });
}
