import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "shell-quote";
import { expect, test } from "vitest";
import { EXECUTABLE, sandbox, writeFile } from "./support/sandbox.ts";

const ADOPT = ["adopt", "--no-setup-and-skills"];

function repository(files = {}) {
  const box = sandbox();
  const commit = (message, written) => {
    for (const [path, text] of Object.entries(written)) writeFile(join(box.repo, path), text);
    box.git(["add", "--all"]);
    box.git(["commit", "-qm", message]);
  };
  commit("Start", { Gemfile: "gem 'spring'\n", ...files });
  commit("Remove Spring\n\nIt kept stale code loaded.", { Gemfile: "\n" });
  return { ...box, commit };
}

test("adopt ends with what history knows, and a command that gives a hit", () => {
  const { run, text, git, attempt, root, repo, commit } = repository();
  const said = run(ADOPT);
  expect(said).toMatch(/init --in-repo.*1 finding in git's history.*Removed “spring”.*stale code/s);
  const [, ...args] = parse(said.trim().split("would be told: ").at(-1));
  expect(text(args)).toContain("It kept stale code loaded.");

  commit("Adopt Precedent", {});
  git(["clone", "-q", repo, join(root, "ci")]);
  const inClone = { cwd: join(root, "ci"), env: { PRECEDENT_HOME: join(root, "other") } };
  expect(attempt(["check-diff"], inClone).stderr).toContain("precedent init --in-repo");
});

test("rules for agents become conventions that fire, are not repeated, and follow their files", () => {
  const rules = "# Shop\n\nThis is the shop.\n\n- Never use `moment`.\n- Always run the tests.\n";
  const { run, json, repo } = repository({
    "CLAUDE.md": rules,
    ".github/copilot-instructions.md": "\uFEFF- Always run the tests.\r\n",
    ".cursor/rules/api.mdc": "---\nglobs: src/api/**\n---\n\nEvery route must check the session.\n",
  });
  expect(run(ADOPT)).toContain("3 rules");
  expect(json(["list-conventions"]).conventions).toEqual([]);
  run([...ADOPT, "--yes"]);
  run(["update-state", "The waitlist is half done."]);
  const hook = (event, fields) =>
    run(["hook", event], { input: JSON.stringify({ session_id: "s", cwd: repo, ...fields }) });

  expect(hook("pre-tool-use", { tool_name: "Bash", tool_input: { command: "npm i moment" } })).toContain('"deny"');
  const read = { tool_name: "Read", tool_input: { file_path: join(repo, "src/api/seats.ts") } };
  expect(hook("pre-tool-use", read)).toContain("check the session");
  expect(hook("session-start", {}) + readFileSync(join(repo, "AGENTS.md"), "utf8")).not.toMatch(/moment|run the tests/);
  expect(readFileSync(join(repo, "CLAUDE.md"), "utf8")).toBe(rules);

  writeFile(join(repo, "CLAUDE.md"), "- Never use `dayjs`.\n");
  run([...ADOPT, "--yes"]);
  expect(
    json(["list-conventions"])
      .conventions.map(({ content }) => content.slice(0, 18))
      .sort(),
  ).toEqual(["Always run the tes", "Every route must c", "Never use `dayjs`."]);
});

// util-linux's `script` gives a command a terminal.
test.runIf(process.platform === "linux")(
  "on a terminal, Enter takes the advice to keep the record in the repository",
  () => {
    const { repo, env } = repository();
    const command = `(sleep 1; while printf '\\r'; do sleep 0.3; done) | script -qec "stty cols 200; $NODE $PRECEDENT ${ADOPT.join(" ")}" /dev/null`;
    const { stdout } = spawnSync("sh", ["-c", command], {
      cwd: repo,
      env: { ...env, NODE: process.execPath, PRECEDENT: EXECUTABLE },
      encoding: "utf8",
    });
    expect(stdout).toContain("recommended");
    expect(existsSync(join(repo, ".precedent/record/project.md"))).toBe(true);
  },
);
