import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { commit, historyOf, storeSuite } from "../../../test/support/store-suite.ts";
import { Database } from "../../lib/sqlite.ts";
import { FolderStore } from "./folder-store.ts";
import { Ledger } from "./ledger.ts";
import { Staging } from "./staging.ts";

/** Each call has an index of its own, so a second store on one folder starts as after a deleted index. */
function open(folder = scratchFolder(), watch = false) {
  const index = new Database(":memory:");
  index.exec(Ledger.SCHEMA);
  const store = new FolderStore({ folder, index, lockFile: join(scratchFolder(), "lock"), watch });
  onTestFinished(() => store.close());
  return store;
}

describe("as a store", () => storeSuite(() => open()));

describe.each([false, true])("outside changes, watching: %s", (watch) => {
  async function settled() {
    const folder = join(scratchFolder(), "record");
    mkdirSync(folder);
    const store = open(folder, watch);
    await commit(store, { "d/1.md": "one", "d/2.md": "two", "d/sub/3.md": "three" });
    await new Promise((resolve) => setTimeout(resolve, 30));
    await store.refresh();
    let { cursor } = await store.changesSince("d", undefined, 9);
    const changed = async () => {
      await store.refresh(["d"]);
      const changes = await store.changesSince("d", cursor, 9999);
      cursor = changes.cursor;
      return changes.paths.sort();
    };
    return { folder, store, changed };
  }

  test("an edit of the same size with its time set back is seen, again and again", async () => {
    const { folder, changed } = await settled();
    const file = join(folder, "d/1.md");
    const { mtime } = statSync(file);
    for (let round = 100; round < 150; round++) {
      writeFileSync(file, String(round));
      utimesSync(file, mtime, mtime);
      expect(await changed()).toEqual(["d/1.md"]);
    }
    expect(await changed()).toEqual([]);
  });

  test("added, removed and renamed files and folders are seen and enter history", async () => {
    const { folder, store, changed } = await settled();
    rmSync(join(folder, "d/1.md"));
    renameSync(join(folder, "d/sub"), join(folder, "d/moved"));
    writeFileSync(join(folder, "d/4.md"), "four");
    writeFileSync(join(folder, "d/.4.md.swp"), "an editor's");

    expect(await changed()).toEqual(["d/1.md", "d/4.md", "d/moved/3.md", "d/sub/3.md"]);
    expect((await historyOf(store))[0].operation).toBe("edit");
    expect(await store.readAt("d/1.md", 1)).toBe("one");
  });

  // As after a rename that changes only letter case, where the file system ignores case.
  test("a file that its folder no longer lists is gone, even if its old path still opens", async () => {
    const { folder, store, changed } = await settled();
    renameSync(join(folder, "d/sub"), join(folder, "d/moved"));
    symlinkSync("moved", join(folder, "d/sub"));
    await changed();

    expect(await store.list("d")).toEqual(["d/1.md", "d/2.md", "d/moved/3.md"]);
  });

  test("a folder that gives way to a file is gone", async () => {
    const { folder, changed } = await settled();
    rmSync(join(folder, "d/sub"), { recursive: true });
    writeFileSync(join(folder, "d/sub"), "");

    expect(await changed()).toEqual(["d/sub/3.md"]);
  });

  test("a backup put in the folder's place is seen, and so are edits to it", async () => {
    const { folder, store, changed } = await settled();
    cpSync(folder, `${folder}-backup`, { recursive: true });
    await commit(store, { "d/1.md": "newer" });
    await changed();
    renameSync(folder, `${folder}-old`);
    renameSync(`${folder}-backup`, folder);

    expect(await changed()).toContain("d/1.md");
    expect(await store.version()).toBe(1);
    writeFileSync(join(folder, "d/2.md"), "edited");
    expect(await changed()).toEqual(["d/2.md"]);
  });

  test("more changes than the kernel can queue are all seen", async () => {
    const { folder, changed } = await settled();
    for (let round = 0; round < 10_000; round++)
      for (const name of ["1", "2"]) appendFileSync(join(folder, `d/${name}.md`), "x");
    writeFileSync(join(folder, "d/last.md"), "after the queue was full");

    expect(await changed()).toEqual(["d/1.md", "d/2.md", "d/last.md"]);
  });
});

test("a hand edit that nothing has looked at is kept in history when a commit replaces it", async () => {
  const folder = scratchFolder();
  const store = open(folder);
  await commit(store, { "a.md": "ours" });
  writeFileSync(join(folder, "a.md"), "by hand");
  await commit(store, { "a.md": "ours again" });

  expect(await store.readAt("a.md", 2)).toBe("by hand");
});

test("a commit whose files cannot be replaced says that it is saved, and the next call finishes it", async () => {
  const store = open();
  await commit(store, { "a.md": "old" });
  const rename = vi.spyOn(Staging.prototype, "apply").mockImplementationOnce(() => {
    throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
  });
  onTestFinished(() => rename.mockRestore());

  await expect(commit(store, { "a.md": "new" })).rejects.toMatchObject({ code: "not_in_place" });
  await store.refresh([]);
  expect(await store.read("a.md")).toBe("new");
});

test("an edit that a reader finds while a large commit waits for the disk gets a version of its own", async () => {
  const folder = scratchFolder();
  const store = open(folder);
  const { stage } = Staging.prototype;
  const reads = [];
  const staging = vi.spyOn(Staging.prototype, "stage").mockImplementationOnce(function (...args) {
    writeFileSync(join(folder, "a.md"), "by hand");
    reads.push(store.refresh([""]));
    return stage.apply(this, args);
  });
  onTestFinished(() => staging.mockRestore());
  const files = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`d/${n}.md`, `text ${n}`]));

  await commit(store, files);
  await Promise.all(reads);

  expect([await store.readAt("a.md", 1), await store.readAt("a.md", 2)]).toEqual([undefined, "by hand"]);
  for (const [path, text] of Object.entries(files)) expect(await store.read(path)).toBe(text);
});

test("an unfinished or damaged line of the log costs nothing else", async () => {
  const folder = scratchFolder();
  await commit(open(folder), { "a.md": "a" });
  appendFileSync(join(folder, "history/log.jsonl"), 'not json\n{"version":2,"ti');
  const store = open(folder);
  await commit(store, { "b.md": "b" });

  expect((await historyOf(store)).map(({ changes }) => changes[0].path)).toEqual(["b.md", "a.md"]);
  expect(readFileSync(join(folder, "history/log.jsonl"), "utf8")).toContain("not json\n");
});

test("a text is taken out of a history that has lost the entry which a later one builds on", async () => {
  const folder = scratchFolder();
  const [log, long] = [join(folder, "history/log.jsonl"), "A line that stays.\n".repeat(20)];
  for (const more of ["", "swordfish\n"]) await commit(open(folder), { "a.md": long + more });
  writeFileSync(log, readFileSync(log, "utf8").replace('{"version":1', "damaged"));

  await open(folder).rewriteHistory({ text: (text) => text.replace("swordfish", ""), path: (path) => path });

  expect(readFileSync(log, "utf8")).not.toContain("swordfish");
});

test("a log in a later format is refused and left alone", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "history"));
  writeFileSync(join(folder, "history/log.jsonl"), '{"format":99}\n');

  await expect(commit(open(folder), { "a.md": "a" })).rejects.toMatchObject({ code: "newer_format" });
  expect(readFileSync(join(folder, "history/log.jsonl"), "utf8")).toBe('{"format":99}\n');
});

test("links are neither read nor written through", async () => {
  const [folder, outside] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(outside, "x.md"), "outside");
  symlinkSync(outside, join(folder, "linked"));
  symlinkSync(join(outside, "x.md"), join(folder, "x.md"));
  const store = open(folder);

  for (const path of ["x.md", "linked/x.md"]) {
    await expect(store.read(path)).rejects.toThrow("symbolic link");
    await expect(commit(store, { [path]: "changed" })).rejects.toThrow("symbolic link");
  }
  expect(readFileSync(join(outside, "x.md"), "utf8")).toBe("outside");
});
