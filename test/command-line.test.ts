import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { findOffered } from "../src/app/cli/offered.ts";
import { TOPIC_NAMES } from "../src/app/cli/topics.ts";
import { EXECUTABLE, project, sandbox } from "./support/sandbox.ts";

test("a reader that has gone, as `head` does, is no failure", async () => {
  const { env } = sandbox();
  const child = spawn(process.execPath, [EXECUTABLE, "help", "--all"], { env });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

test("a dash is standard input for one argument, and is never taken for a path", () => {
  const { attempt, json, run } = project();
  const twice = attempt(["store-memory", "-", "--title", "-"], { input: "Staging is reset on Mondays" });
  expect(twice).toMatchObject({ status: 2, stderr: expect.stringContaining("Only one of content and title") });
  expect(attempt(["import", "--adr", "-"]).stderr).toContain('adr cannot be "-"');
  expect(json(["eval", "-"], { input: '{"query": "Use Kafka", "relevant": []}' }).queries).toBe(1);
  expect(run(["graph", "-o", "-"])).toMatch(/^<!doctype html>/);
});

test("a command acts on the folder that --cwd names", () => {
  const { root, repo, git, run } = sandbox();
  mkdirSync(join(root, "other"));
  git(["init", "-q"], join(root, "other"));
  run(["init", "--cwd", "../other"]);
  expect([repo, join(root, "other")].map((folder) => existsSync(join(folder, ".precedent")))).toEqual([false, true]);
});

test("the help is one screen of real commands, and of topics that list the rest", async () => {
  const { run } = sandbox();
  const overview = run(["--help"]);
  expect(overview.trimEnd().split("\n").length).toBeLessThanOrEqual(40);
  const names = [...overview.matchAll(/^ {2}(\S+)/gm)].map(([, name]) => name);
  for (const name of names) expect((await findOffered([name])) === undefined, name).toBe(TOPIC_NAMES.includes(name));
  const tasks = run(["help", "tasks"]);
  expect(tasks).toMatch(/create-task +Add a task/);
  expect(tasks).not.toMatch(/start-run|report-heartbeat|store-memory/);
  expect(run(["help", "note"])).toContain("Usage: precedent note");
});

test("a hint is spelt as it is typed, and the user's own words stay as they are", () => {
  const { attempt, run } = project();
  expect(attempt(["get-decision", "9", "--format", "text"]).stderr).toContain(
    "`precedent list-decisions` shows them all",
  );
  expect(attempt(["check-decision"]).stderr).toContain("--proposed-approach is required");
  expect(run(["update-stack", "--help"])).toContain("From `precedent get-raw-file`");
  run(["note", "Call list_decisions before get_context", "-r", "Agents call list_decisions first, to see everything."]);
  expect(run(["get-decision", "1", "--format", "text"])).toContain("Agents call list_decisions first");
});
