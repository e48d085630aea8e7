import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "../../../test/support/processes.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { membersOf, ProcessTree } from "./process-tree.ts";
import { runProgram } from "./run-program.ts";

// Each prints its id once it ignores SIGTERM, and ends by itself if a test fails.
const STUBBORN = `process.on("SIGTERM", () => {}).on("SIGINT", () => {}); console.log(process.pid); setTimeout(() => {}, 60000)`;
const parentOf = (options, then) => `
  const { spawn } = require("node:child_process");
  const ways = ${JSON.stringify(options)};
  let ready = 0;
  for (const way of ways) spawn(process.execPath, ["-e", ${JSON.stringify(STUBBORN)}], way).stdout.once("data", (pid) => {
    process.stdout.write(pid);
    if (++ready === ways.length) { ${then} }
  });`;
const [IN_THE_GROUP, IN_ITS_OWN_SESSION, UNMARKED] = [{}, { detached: true }, { env: {} }];

function run(tree, script, onLine, stop = new AbortController().signal) {
  return runProgram(
    tree,
    { command: process.execPath, args: ["-e", script], cwd: scratchFolder(), env: {}, onLine },
    stop,
  );
}

/** Would die of any signal. It has another run's mark, and names ours in its arguments. */
async function bystander(tree) {
  const args = ["-e", "setTimeout(() => {}, 60000)", `PRECEDENT_TREE_${tree.mark}=1`];
  const children = [new ProcessTree().spawn(process.execPath, args, "/", {}), spawn(process.execPath, args)];
  onTestFinished(() => children.forEach((child) => void child.kill()));
  await Promise.all(children.map((child) => once(child, "spawn")));
  return children.map(({ pid }) => pid);
}

test("what a program leaves running is ended after it succeeds, and nothing else is", async () => {
  const [tree, pids] = [new ProcessTree(), []];
  const others = await bystander(tree);

  const script = parentOf([IN_THE_GROUP, IN_ITS_OWN_SESSION, UNMARKED], "process.exit()");
  const exit = await run(tree, script, (line) => pids.push(Number(line)));

  expect(exit).toEqual({ code: 0, tail: "" });
  expect(pids.map(isRunning)).toEqual([false, false, false]);
  expect(others.map(isRunning)).toEqual([true, true]);
});

test("a stop also ends a grandchild that left the session and dropped its environment", async () => {
  const [tree, stop, pids] = [new ProcessTree(), new AbortController(), []];
  const others = await bystander(tree);

  const script = parentOf([IN_THE_GROUP, { ...IN_ITS_OWN_SESSION, ...UNMARKED }], "");
  await run(tree, script, (line) => pids.push(Number(line)) === 2 && stop.abort(), stop.signal);

  expect(pids.map(isRunning)).toEqual([false, false]);
  expect(others.map(isRunning)).toEqual([true, true]);
});

test("the mark alone is enough to end a tree that someone else started", async () => {
  const tree = new ProcessTree();
  const child = tree.spawn(process.execPath, ["-e", STUBBORN], "/", {});
  await once(child.stdout, "data");

  expect(await new ProcessTree(tree.mark).end()).toEqual([]);
  expect(isRunning(child.pid)).toBe(false);
});

const row = (pid, parent, family, { marked = false, started = "1" } = {}) => ({
  pid,
  parent,
  family,
  started,
  carries: () => marked,
});

test("an id that another process has since been given is not in the tree", () => {
  const table = [row(10, 1, 10), row(20, 1, 20, { started: "2" }), row(21, 20, 20), row(30, 1, 30)];

  expect(membersOf(table, "mark", { 20: "1", 30: "1" }, 10).map(({ pid }) => pid)).toEqual([30]);
});

test("the asking process, its ancestors and their sessions are spared, whatever they carry", () => {
  const marked = { marked: true };
  const table = [row(1, 0, 1, marked), row(5, 1, 5, marked), row(6, 5, 5, marked), row(10, 5, 10, marked)];

  expect(membersOf([...table, row(20, 10, 20, marked)], "mark", {}, 10).map(({ pid }) => pid)).toEqual([20]);
});

test("a mark that is not one is refused", () => {
  expect(() => new ProcessTree("")).toThrow("not the mark of a run");
});
