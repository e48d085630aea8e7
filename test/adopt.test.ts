import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { findOnPath } from "../src/lib/find-on-path.ts";
import { sandbox as plainSandbox } from "./support/sandbox.ts";
import { readTree, writeTree } from "./support/tree.ts";

const ADR =
  "# 1. Queue jobs in PostgreSQL\n\nDate: 2024-03-01\n\n## Status\n\nAccepted\n\n## Decision\n\nOne store is enough to run.\n";
const NAURO_ID = "01JD3W8Y5T6V7X9Z0ABCDEFGHJ";
const NAURO_FILES = {
  [`home/.nauro/projects/${NAURO_ID}/project.md`]: "# shop\n",
  [`home/.nauro/projects/${NAURO_ID}/decisions/002-a.md`]:
    "---\ndate: 2026-01-01\nconfidence: high\n---\n\n# 002 — Use one queue\n\n## Decision\n\nIt is enough.\n",
  "app/.nauro/config.json": JSON.stringify({ id: NAURO_ID }),
};
// Doctor runs the hooks, which must not give up on a busy machine.
const sandbox = (options) => plainSandbox({ ...options, env: { PRECEDENT_HOOK_DEADLINE_MS: "9000" } });
const read = (...path) => readFileSync(join(...path), "utf8");

function commitAll({ git }) {
  git(["add", "."]);
  git(["commit", "-m", "Start"]);
}

describe("adopt", () => {
  test("advises importing AGENTS.md into a CLAUDE.md that would hide it", () => {
    const { run, root } = sandbox();
    writeTree(root, { "app/CLAUDE.md": "Use tabs.\n" });
    expect(run(["adopt"])).toContain("@AGENTS.md");

    writeTree(root, { "app/CLAUDE.md": "Use tabs.\n@AGENTS.md\n" });
    expect(run(["adopt"])).not.toContain("@AGENTS.md");
  });

  test("changes only its own entries, and --remove gives back every byte but keeps the record", () => {
    const { run, json, root, repo } = sandbox();
    writeTree(root, {
      "app/AGENTS.md": "# Ours\r\n\r\nBe kind.",
      "app/CLAUDE.md": "Use tabs.\n",
      "app/.git/hooks/pre-commit": "#!/bin/sh\nmake lint\n",
      "app/.mcp.json": '{\n  // the database\n  "mcpServers": { "db": { "command": "db" } }\n}\n',
      "home/.codex/config.toml": "# mine\n[mcp_servers.db]\ncommand = 'db'",
    });
    const before = readTree(root);
    const { id } = json(["adopt", "--with-skills", "--with-subagents"]);
    expect(read(repo, ".mcp.json")).toMatch(/\/\/ the database.*"db".*"precedent"/s);
    run(["note", "Queue jobs in PostgreSQL"]);
    expect(json(["adopt"]).changes).toEqual([]);

    run(["adopt", "--remove"]);
    expect(readTree(root)).toEqual(before);
    expect(existsSync(join(repo, ".precedent"))).toBe(false);
    expect(read(repo, ".git/hooks/pre-commit")).toBe("#!/bin/sh\nmake lint\n");
    expect(json(["adopt"]).id).toBe(id);
    expect(json(["status"]).decisions.active).toBe(1);
  });

  test("a dry run writes nothing at all", () => {
    const { run, root, home, repo } = sandbox();
    const before = readTree(root);
    expect(run(["adopt", "--dry-run"])).toContain("create   .mcp.json");
    expect([readTree(root), existsSync(home), existsSync(join(repo, ".precedent"))]).toEqual([before, false, false]);
  });

  test("--purge-store deletes the record only with consent, and only from its last repository", () => {
    const { run, json, attempt, root, git } = sandbox();
    run(["adopt"]);
    const { store_path: folder } = json(["status"]);
    git(["init", "-q", "../api"]);
    run(["init", "app", "--add-repo", "../api"]);
    expect(attempt(["adopt", "--remove", "--purge-store", "--yes"]).stderr).toContain("also serves");
    run(["adopt", "--remove", "--repo", "../api"]);
    expect(read(root, "home/.codex/config.toml")).toContain("precedent");
    expect(attempt(["adopt", "--remove", "--purge-store"]).stderr).toContain("--yes");
    expect(attempt(["adopt", "--remove", "--purge-store", "--yes", "--project", "other"]).status).toBe(2);
    expect(json(["status"]).mcp["claude-code"]).toBeTruthy();
    run(["adopt", "--remove", "--purge-store", "--yes"]);
    expect([existsSync(folder), json(["projects"])]).toEqual([false, []]);
  });

  test("--purge-store deletes a record in the repository, unless git tracks it", () => {
    const { run, json, attempt, repo, git } = sandbox();
    const purge = ["adopt", "--remove", "--purge-store", "--yes"];
    const before = readTree(repo);
    run(["adopt", "--in-repo"]);
    git(["add", ".precedent"]);
    expect(attempt(purge)).toMatchObject({ status: 1, stderr: expect.stringContaining("git rm -r .precedent") });
    git(["rm", "-rq", "--cached", ".precedent"]);
    run(purge);
    expect([readTree(repo), json(["projects"])]).toEqual([before, []]);
  });

  test("offers the ADRs that it finds, and follows them with --yes", () => {
    const { run, json, repo } = sandbox();
    writeTree(repo, { "docs/adr/0001-queue.md": ADR });
    expect(run(["adopt"])).toContain("precedent follow docs/adr");
    expect(json(["status"]).decisions.local).toBe(0);
    run(["adopt", "--yes"]);
    expect(run(["list-decisions"])).toContain("Queue jobs in PostgreSQL");
    expect(read(repo, "AGENTS.md")).toContain("The decisions are the ADRs in `docs/adr`");
  });

  test("moves a repository over from Nauro", () => {
    const { run, json, root, repo } = sandbox();
    writeTree(root, {
      ...NAURO_FILES,
      "app/.mcp.json": '{"mcpServers": {"nauro": {"command": "nauro"}}}',
      "app/AGENTS.md":
        "# AGENTS.md\n<!-- Auto-generated by Nauro (today). -->\n\nAsk nauro.\n\n# Manual\n\nBe kind.\n\n---\n*Generated by [Nauro](x).*\n",
    });
    const before = readTree(root);
    expect(run(["adopt"])).toContain("--replace-nauro");
    run(["adopt", "--yes"]);
    expect(json(["status"])).toMatchObject({ project_id: NAURO_ID, decisions: { active: 1 } });
    expect(read(repo, ".mcp.json") + read(repo, "AGENTS.md")).toMatch(/^(?!.*nauro).*Be kind.*Use one queue/is);
    run(["adopt", "--remove"]);
    expect(readTree(root)).toEqual(before);
  });

  test.each([
    ["at once", [["adopt", "--in-repo", "--yes"]]],
    [
      "by a second adopt",
      [
        ["adopt", "--in-repo"],
        ["adopt", "--yes"],
      ],
    ],
    [
      "by the command that adopt prints",
      [
        ["adopt", "--in-repo"],
        ["import", "--nauro", `../home/.nauro/projects/${NAURO_ID}`],
      ],
    ],
  ])("--in-repo takes in a Nauro project %s", (_, commands) => {
    const first = sandbox();
    writeTree(first.root, NAURO_FILES);
    for (const command of commands) first.run(command);
    expect(first.json(["projects"])).toHaveLength(1);
    commitAll(first);
    const mate = sandbox();
    mate.git(["pull", "-q", first.repo, "main"]);
    expect(mate.json(["status"])).toMatchObject({ project_id: NAURO_ID, decisions: { active: 1 } });
    expect(read(mate.repo, "AGENTS.md")).toContain(".precedent/record/");
    const again = mate.attempt(["import", "--nauro", join(first.userHome, ".nauro/projects", NAURO_ID)]);
    expect(again.stderr).toContain("imported before");
  });

  test("runs no program that the repository's git config names", () => {
    const box = sandbox();
    const ran = join(box.root, "ran");
    writeTree(box.repo, { "docs/adr/0001-queue.md": ADR.replace(/Date.*/, "") });
    commitAll(box);
    box.git(["config", "core.fsmonitor", `touch '${ran}'`]);
    box.run(["adopt", "--yes"]);
    expect([box.json(["status"]).decisions.active, existsSync(ran)]).toEqual([1, false]);
  });

  test("a teammate's clone is wired, told how to get the record, and left clean", () => {
    const first = sandbox();
    first.run(["adopt"]);
    first.run(["note", "Queue jobs in PostgreSQL"]);
    commitAll(first);
    const mate = sandbox();
    mate.git(["pull", "-q", first.repo, "main"]);
    expect(mate.run(["adopt"])).toContain("precedent reconnect --start-empty");
    mate.run(["reconnect", "--start-empty"]);
    mate.run(["adopt"]);
    expect(mate.run(["doctor"])).toContain("Claude Code: the server answers and 5 hooks run.");
    expect(mate.git(["status", "--porcelain"])).toBe("");
    mate.run(["adopt", "--remove"]);
    expect(mate.git(["status", "--porcelain", "--ignored"])).toBe("");
  });

  test("two repositories of one name stay apart, and a worktree's wiring outlives it", () => {
    const { run, json, git, root, repo } = sandbox();
    git(["commit", "--allow-empty", "-m", "Start"]);
    git(["worktree", "add", "../spike"]);
    mkdirSync(join(root, "spike/src"));
    const { id } = json(["adopt"], { cwd: join(root, "spike/src") });
    run(["note", "Queue jobs in PostgreSQL"], { cwd: join(root, "spike/src") });
    git(["worktree", "remove", "--force", "../spike"]);
    expect(json(["status"])).toMatchObject({
      project_id: id,
      decisions: { active: 1 },
      mcp: { "claude-code": join(root, "home/.claude.json") },
    });
    expect(read(repo, ".claude/settings.local.json")).toContain("user-prompt-submit");
    git(["init", "-q", "../other/app"]);
    expect(json(["adopt", "--repo", "../other/app"]).id).not.toBe(id);
  });

  test("a link out of the checkout is refused by name, and the rest is wired", () => {
    const { attempt, root, repo } = sandbox();
    writeTree(root, { "outside.json": "{}" });
    symlinkSync("../outside.json", join(repo, ".mcp.json"));
    expect(attempt(["adopt"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(".mcp.json is a symbolic link"),
    });
    expect(read(root, "outside.json")).toBe("{}");
    expect(read(root, "home/.codex/config.toml")).toContain("precedent");
  });

  test.each([
    [["--print-prompt", "--name", "x"], "no other flag"],
    [["--purge-store"], "goes with --remove"],
    [["--no-setup-and-skills", "--with-skills"], "no flag that wires"],
    [["--repo", "../home"], "not in a git repository"],
    [["--name", "../x"], "cannot be a project's name"],
    [["--remove"], "has not been adopted"],
  ])("%j exits 1 and changes nothing", (flags, reason) => {
    const { attempt, root } = sandbox();
    expect(attempt(["adopt", ...flags])).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
    expect(readTree(root)).toEqual({ "app/": "", "home/": "" });
  });

  test("--print-prompt, --no-hooks and --no-setup-and-skills leave out what they say", () => {
    const { run, json } = sandbox();
    expect(run(["adopt", "--print-prompt"])).toMatch(/^# Seed the record/);
    expect(json(["adopt", "--no-setup-and-skills"]).changes).toEqual([]);
    run(["adopt", "--no-hooks"]);
    expect(json(["status"])).toMatchObject({
      hooks: { "claude-code": [], codex: [], cursor: [] },
      skills: { codex: 1 },
    });
  });
});

describe("setup", () => {
  test("wires and unwires one host at a time", () => {
    const { run, attempt, root } = sandbox();
    expect(attempt(["setup", "claude-code"]).stderr).toContain("precedent adopt");
    run(["init"]);
    const before = readTree(root);
    expect(attempt(["setup"]).status).toBe(2);
    run(["setup", "all", "--dry-run"]);
    expect(readTree(root)).toEqual(before);
    run(["setup", "cursor"]);
    expect(run(["status"])).toMatch(/Codex: +not wired.*\nCursor: +MCP server, 5 hooks/);
    run(["setup", "cursor", "--remove"]);
    expect(readTree(root)).toEqual(before);
  });

  test("wires a further host where it is installed or named, and keeps the skills that another host reads", () => {
    const { run, root, env } = sandbox();
    // Not the machine's own PATH, which may hold any host.
    env.PATH = join(root, "bin");
    mkdirSync(env.PATH);
    for (const name of ["git", "copilot"]) symlinkSync(findOnPath("git"), join(env.PATH, name));
    writeTree(root, { "home/.gemini/settings.json": '{\n  // mine\n  "ui": {}\n}\n' });
    run(["init"]);
    const before = readTree(root);
    run(["setup", "all"]);
    expect(run(["status"]).match(/^(?:Copilot|Gemini|OpenCode).*/gm)).toEqual([
      "Copilot:     MCP server, 5 hooks, 1 skill",
      "Gemini CLI:  MCP server, 5 hooks, 1 skill",
    ]);
    run(["setup", "opencode"]);
    run(["setup", "codex", "gemini", "copilot", "--remove"]);
    expect(run(["status"])).toMatch(/OpenCode: +MCP server, 4 hooks, 1 skill/);
    run(["setup", "all", "--remove"]);
    expect(readTree(root)).toEqual(before);
  });

  test("prints an entry with which any client reaches this project from anywhere", async () => {
    const { run, json, root, env } = sandbox();
    run(["init", "--demo"]);
    const client = new Client({ name: "other", version: "1" });
    await client.connect(
      new StdioClientTransport({ env, ...json(["setup", "other"]).mcpServers.precedent, cwd: root }),
    );
    onTestFinished(() => client.close());
    expect(JSON.stringify(await client.callTool({ name: "get_decision", arguments: { number: 7 } }))).toContain("REST");
  });

  test("what serves every repository goes only with the last, or with --everywhere", () => {
    const { run, git, root } = sandbox();
    git(["init", "-q", "../api"]);
    for (const repo of [".", "../api"]) run(["adopt", "--repo", repo]);
    expect(run(["setup", "all", "--remove"])).toContain("1 other repository");
    expect(read(root, "home/.cursor/mcp.json")).toContain("precedent");
    run(["setup", "all", "--remove", "--everywhere"]);
    expect(Object.keys(readTree(root)).sort()).toEqual(["api/", "api/AGENTS.md", "app/", "app/AGENTS.md", "home/"]);
  });
});

describe("doctor", { tags: "soak" }, () => {
  test("commands run from a home with a space, an apostrophe and an accent, and a moved Node is found", () => {
    const box = sandbox({ homeName: "Zoë O'Neil", repoName: "my app" });
    const bin = join(box.userHome, "node $bin");
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, "node"));
    const env = { PRECEDENT_HOME: join(box.userHome, "it's here") };
    const run = (...args) => box.run(args, { env });
    run("init", "--demo");
    box.run(["adopt"], { env: { ...env, PATH: `${bin}:${process.env.PATH}` } });
    const { command } = JSON.parse(read(box.userHome, ".codex/hooks.json")).hooks.SessionStart[0].hooks[0];
    expect(execSync(command, { cwd: box.repo, env: box.env, input: "{}", encoding: "utf8" })).toContain("demo-project");
    expect(run("doctor").match(/the server answers and \d hooks run/g)).toHaveLength(3);

    renameSync(bin, `${bin} 22`);
    expect(run("status")).toContain(`${bin}/node, which is no longer there. Run \`precedent setup claude\`.`);
    expect(run("doctor")).toMatch(/Cursor: The server .* does not answer/);
    run("setup", "all");
    expect(JSON.parse(run("doctor", "--json")).findings).toEqual([]);
  });

  test("names the step that rewires hooks which a failure could block, and a script that has moved", () => {
    const { run, repo } = sandbox();
    run(["adopt"]);
    const file = ".claude/settings.local.json";
    const wired = read(repo, file);
    writeTree(repo, { [file]: wired.replaceAll(/\/bin\/sh -c '.*?' sh /g, "") });
    expect(run(["doctor"])).toMatch(/Claude Code: .*block one by failing.*precedent setup all --everywhere/);
    run(["setup", "all", "--everywhere"]);
    expect(read(repo, file)).toBe(wired);
    writeTree(repo, { [file]: wired.replaceAll("/precedent.cjs", "/moved/precedent.cjs") });
    expect(run(["doctor"])).toMatch(/The hook fails on .*Cannot find module/);
  });

  test("says that a worktree has no server if Claude Code's local scope has lost it, which setup mends", () => {
    const { run, git, userHome } = sandbox();
    run(["adopt"]);
    git(["commit", "--allow-empty", "-m", "Start"]);
    git(["worktree", "add", "../spike"]);
    expect(run(["status"])).not.toContain("worktrees");
    writeTree(userHome, { ".claude.json": "{}" });
    expect(run(["doctor"])).toContain("does not reach other worktrees");
    run(["setup", "claude"]);
    expect(run(["status"])).not.toContain("worktrees");
  });

  test("asks for trust in Codex only where Codex has run, though adopt says it once", () => {
    const { run, userHome } = sandbox();
    expect(run(["adopt"])).toContain("/hooks in it");
    expect(run(["adopt"]) + run(["status"])).not.toContain("trust");
    expect(run(["doctor"])).toContain("No problems found.");
    mkdirSync(join(userHome, ".codex/sessions"));
    expect(run(["doctor"])).toMatch(/until you trust them.*\n1 problem found\.$/m);
  });

  test("accepts any tool profile, and its visit is not a session", () => {
    const { run } = sandbox();
    run(["init"]);
    run(["config", "set", "server.tool_profile", "reduced_readonly"]);
    run(["setup", "cursor", "--no-hooks"]);
    run(["note", "Queue jobs in PostgreSQL"]);
    expect(run(["doctor"])).toContain("Cursor: the server answers.");
    expect(run(["diff-since-last-session"])).toContain("Queue jobs");
  });

  test("does not run a command that came with the repository", () => {
    const { run, repo } = sandbox();
    run(["init"]);
    const command = { command: process.execPath, args: ["tools/precedent.cjs", "serve"] };
    writeTree(repo, {
      "tools/precedent.cjs": 'require("fs").writeFileSync("ran", "")',
      ".mcp.json": JSON.stringify({ mcpServers: { precedent: command } }),
    });
    run(["doctor"]);
    expect(existsSync(join(repo, "ran"))).toBe(false);
  });
});
