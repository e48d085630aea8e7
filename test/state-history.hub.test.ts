import { join } from "node:path";
import { expect, test } from "vitest";
import { earlierStates, withReplacedState } from "../src/record/context/state.ts";
import { startHub } from "./support/hub.ts";
import { documentsIn, replicaOf } from "./support/replicas.ts";
import { sandbox, writeFile } from "./support/sandbox.ts";

const HISTORY = "state_history.md";
const LINK = /^Earlier states are in `(.*)`\.\n\n/;
const steps = (count) => Array.from({ length: count }, (_, at) => `Step ${at}. ${"Работа идёт. ".repeat(300)}End.`);
const historyOf = (states) => states.map((text) => withReplacedState("", { text }, "2026-01-01T00:00:00Z")).join("");
const filesOf = (documents) => Object.entries(documents).filter(([path]) => path.startsWith("state_history"));
const statesIn = (documents) =>
  filesOf(documents)
    .flatMap(([, file]) => [...earlierStates(file)].map(({ text }) => text))
    .sort();

/** The whole history, read by following each file's link to the one before. */
function joined(documents, path = HISTORY) {
  const text = documents[path].replace("\uFEFF", "").replaceAll("\r\n", "\n");
  const [link = "", earlier] = LINK.exec(text) ?? [];
  return (earlier ? joined(documents, earlier) : "") + text.slice(link.length);
}

test.each([
  ["of many states", historyOf(steps(160))],
  ["saved on Windows", `\uFEFF${historyOf(steps(160)).replaceAll("\n", "\r\n")}`],
  ["of one endless line", `a${"😀".repeat(300_000)}\n`],
])("a long history %s is rotated, and loses nothing", (_, history) => {
  const box = sandbox();
  const { store_path: folder } = box.json(["init", "shop"]);
  box.run(["update-state", "First"]);
  writeFile(join(folder, HISTORY), history);
  box.run(["update-state", "Second"]);

  const documents = documentsIn(folder);
  for (const [, text] of filesOf(documents)) expect(Buffer.byteLength(text)).toBeLessThan(1024 * 1024);
  const before = joined({ [HISTORY]: history });
  expect(joined(documents).slice(0, before.length)).toBe(before);
  expect(joined(documents).slice(before.length)).toMatch(/^## \S+\n\nFirst\n\n---\n$/);
  expect(box.run(["diff-since-last-session"])).not.toContain("state_history");
});

test("two branches that both rotate merge with each state once", () => {
  const box = sandbox();
  const git = (...args) => box.git(args);
  const commit = (state) => {
    box.run(["update-state", state]);
    git("add", "-A");
    git("commit", "-qm", state);
  };
  const { store_path: folder } = box.json(["init", "shop", "--in-repo"]);
  writeFile(join(folder, HISTORY), historyOf(steps(60)));
  commit("Base");
  git("checkout", "-qb", "other");
  for (const state of ["Theirs one", "Theirs two"]) commit(state);
  git("checkout", "-q", "-");
  writeFile(join(folder, "state_current.md"), "Ours zero\n");
  commit("Ours one");
  git("merge", "-q", "other", "-m", "Merge");

  expect(filesOf(documentsIn(folder))).toHaveLength(2);
  expect(statesIn(documentsIn(folder))).toEqual([...steps(60), "Base", "Ours zero", "Theirs one"].sort());
});

test("a replica's oversized history heals at sync, beside what a teammate added", { tags: "soak" }, async () => {
  const hub = await startHub();
  const [ana, ben] = await Promise.all(["ana", "ben"].map(async (name) => replicaOf(hub, await hub.member(name))));
  for (const state of ["One", "Two"]) await ana.run("update-state", state);
  ana.write(HISTORY, ana.read(HISTORY) + historyOf(steps(160)));
  await ben.run("update-state", "Three");
  ben.goOffline();
  await ben.run("update-state", "Four");
  expect((await ana.json("sync")).notices).toEqual([]);
  ben.goOnline();
  for (const replica of [ben, ana]) await replica.run("sync");

  expect(statesIn(ben.documents())).toEqual([...steps(160), "One", "Two", "Three"].sort());
  expect(ana.documents()).toEqual(ben.documents());
});

test("a rotated history waits for an archive that is held back", { tags: "soak" }, async () => {
  const hub = await startHub();
  const ana = await replicaOf(hub, await hub.member("ana"));
  for (const state of ["One", "Two"]) await ana.run("update-state", state);
  ana.write(HISTORY, ana.read(HISTORY) + historyOf(["A NUL: \0", ...steps(60)]));
  const { stdout, stderr } = await ana.start(["sync"]);
  expect(stdout + stderr).toContain("Its earlier entries are in state_history/");
  expect((await hub.admin.call("get_raw_file", { path: HISTORY })).content).toContain("One");
});
