import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { badPathText, PathTrial } from "../src/agents/annotation/path-trial.ts";
import { recentCommits } from "../src/lib/git-commits.ts";
import { decisionText, project, writeFile } from "./support/sandbox.ts";

function withHistory() {
  const box = project();
  const commit = (message, ...paths) => {
    for (const path of paths) writeFile(join(box.repo, path), message);
    box.git(["add", "."]);
    box.git(["commit", "-q", "--allow-empty", "-m", message]);
  };
  commit("Start", "src/app.ts", "db/001.sql");
  for (let step = 1; step <= 6; step++) commit(`Tune the Kafka consumer, step ${step}`, "src/app.ts", "db/001.sql");
  commit("Nothing");
  commit("Add a table\n\nA", "db/002 é.sql", "A");
  return box;
}

test("recent commits come with their messages and files, from the folder that is asked about", () => {
  const { repo } = withHistory();
  expect(recentCommits(repo, 3)).toMatchObject([
    { message: "Add a table\n\nA", changed: ["A", "db/002 é.sql"], added: ["A", "db/002 é.sql"] },
    { message: "Nothing", changed: [], added: [] },
    { changed: ["db/001.sql", "src/app.ts"], added: [] },
  ]);
  expect(recentCommits(join(repo, "src"), 100).map(({ changed }) => changed)).toEqual(Array(6).fill(["app.ts"]));
});

test("--check names the triggers that fire too often and the paths that match nothing, until they are mended", () => {
  const { write, attempt, run } = withHistory();
  const more = "avoid: [Kafka]\nfiles_affected: [src/**, jobs/queue.ts]\nfiles_added: [db/*.sql]\n";
  write("decisions/001-a.md", decisionText(1, "Queue jobs in PostgreSQL", { more }));
  write("conventions/con-0123456789.md", "---\ntitle: Tables\nfiles_affected: [db, '!db/001.sql']\n---\n\nNo enums.\n");
  const { status, stdout } = attempt(["annotate", "--check", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    commits: 8,
    fired: { message: 6, files: 7 },
    too_often: [
      { id: "D001", field: "avoid", value: "Kafka", commits: 6 },
      { id: "D001", field: "files_affected", value: "src/**", commits: 6 },
    ],
    unmatched: [{ id: "D001", field: "files_affected", value: "jobs/queue.ts" }],
  });
  run(["annotate-decision", "1", "--avoid", "[]", "--files-affected", "[]"]);
  expect(run(["annotate", "--check", "--format", "text"])).toContain("None fired too often");
});

test("--check leaves a path that fires now and then to the reader", () => {
  const { write, json, git } = withHistory();
  for (let step = 0; step < 22; step++) git(["commit", "-q", "--allow-empty", "-m", "Nothing"]);
  write("decisions/001-a.md", decisionText(1, "Keep it short", { more: "files_affected: [src/**]\n" }));
  expect(json(["annotate", "--check"])).toMatchObject({ too_often: [], often: [{ value: "src/**", commits: 6 }] });
});

test("a drafted path is bad if it matches nothing, or over a fifth of a history long enough to tell", async () => {
  const { repo } = withHistory();
  const commits = Array.from({ length: 50 }, (_, at) => ({
    changed: [at < 11 ? "src/app.ts" : at < 21 ? "A" : "B"],
    added: [],
  }));
  const paths = { files_affected: ["src/**", "A", "gone.ts"], files_added: ["src/*.js"] };
  const bad = async (count) =>
    (await new PathTrial({ root: repo }, commits.slice(0, count)).bad(paths)).map(badPathText);
  const dead = "files_affected “gone.ts” matches no file";
  expect(await bad(50)).toEqual(["files_affected “src/**” fires on 11 of the last 50 commits", dead]);
  expect(await bad(49)).toEqual([dead]);
});

test("--check gives no all-clear where there are no commits", () => {
  const { write, text } = project();
  write("decisions/001-a.md", decisionText(1, "Keep it short", { more: "files_affected: [AGENTS.md]\n" }));
  expect(text(["annotate", "--check"])).toMatch(/^Replayed 0 commits(?!.*None fired)/s);
});

test("with no flag it lists what lacks triggers or has changed, and a host that is missing is named", () => {
  const { write, read, run, json, attempt, root } = project();
  for (const number of [1, 2, 3]) write(`decisions/00${number}-a.md`, decisionText(number, `Choice ${number}`));
  write("decisions/004-a.md", decisionText(4, "Gone", { status: "superseded" }));
  for (const number of ["1", "2"]) run(["annotate-decision", number, "--rule", "Do.", "--applies-when", "always"]);
  write("decisions/002-a.md", `${read("decisions/002-a.md")}\nBut not on Fridays.\n`);
  expect(json(["annotate"]).needy).toMatchObject([
    { id: "D003", outdated: false },
    { id: "D002", outdated: true },
  ]);
  expect(attempt(["annotate", "--with", "claude"], { env: { PATH: root } }).stderr).toContain("not on the PATH");
  expect(attempt(["annotate", "--with", "claude", "--check"]).stderr).toContain("only one of");
});

test("the skills hold the instructions that the command gives", () => {
  const { run, userHome } = project();
  run(["setup", "claude", "--with-skills"]);
  const instructions = readFileSync(join(import.meta.dirname, "../assets/instructions/triggers.md"), "utf8").trim();
  expect(readFileSync(join(userHome, ".claude/skills/precedent-annotate/SKILL.md"), "utf8")).toContain(instructions);
  expect(run(["adopt", "--print-prompt"])).toContain(instructions);
});
