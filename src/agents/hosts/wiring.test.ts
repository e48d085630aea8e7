import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { readTree, writeTree } from "../../../test/support/tree.ts";
import { checkoutAt } from "./checkout.ts";
import { ConfigText } from "./config/config-text.ts";
import { json } from "./config/json.ts";
import { toml } from "./config/toml.ts";
import { FilePlan } from "./file-plan.ts";
import { loadSetups } from "./hosts.ts";
import { planNauroRemoval } from "./nauro.ts";
import { planUnwiring, planWiring } from "./wiring.ts";

// Unbundled, the code lies one folder further from assets/.
vi.mock("../../core/projects/installation.ts", () => ({
  assetPath: (...path) => join(import.meta.dirname, "../../../assets", ...path),
}));
afterAll(() => vi.doUnmock("../../core/projects/installation.ts"));

const HOSTS = await loadSetups();
const [claudeCode, codex, cursor, copilot, gemini, opencode] = HOSTS;

const launcher = { command: ["/opt/node", "/opt/precedent.cjs"] };
const moved = { command: ["/new place/node", "/opt/precedent.cjs"] };

function machine(files = {}) {
  const root = scratchFolder();
  const [userHome, repo] = [join(root, "home"), join(root, "repo")];
  for (const folder of [userHome, repo]) fs.mkdirSync(folder);
  writeTree(root, files);
  const git = (...args) => execFileSync("git", args, { cwd: repo, encoding: "utf8" });
  git("init", "-q");
  const contextWith = (more) => ({
    userHome,
    env: {},
    platform: "linux",
    launcher,
    checkout: checkoutAt(repo),
    ...more,
  });
  function planned(step, { hosts = HOSTS, context = {}, ...options }) {
    const plan = new FilePlan(join(userHome, ".precedent"), repo);
    for (const host of hosts)
      step(plan, host, contextWith(context), { hooks: true, skills: true, roles: true, ...options });
    return plan;
  }
  const applied = (step) => (options) => {
    const plan = planned(step, options ?? {});
    plan.apply();
    return plan;
  };
  const read = (path) => fs.readFileSync(join(root, path), "utf8");
  return {
    root,
    repo,
    git,
    read,
    plan: () => planned(planWiring, {}),
    wire: applied(planWiring),
    unwire: applied(planUnwiring),
    dropNauro: applied(planNauroRemoval),
    obstacles: (host) =>
      host
        .obstacles(
          contextWith({}),
          planned(() => {}, {}),
        )
        .map(({ problem }) => problem),
    tree: () => readTree(root),
    config: (path) => new ConfigText(path.endsWith(".toml") ? toml : json, read(path)).get([]),
    edit: (path, from, to) => writeTree(root, { [path]: read(path).replace(from, to) }),
  };
}

const lived = {
  "repo/.gitignore": "node_modules\r\ndist",
  "repo/.mcp.json": '\uFEFF{\r\n\t"mcpServers": {\r\n\t\t"db": {"command": "db"} // ours\r\n\t}\r\n}',
  "repo/.claude/settings.local.json": `{
    "permissions": { "allow": ["Bash(ls)"], "deny": [] },
    "hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "make banner" }] }] }
}`,
  "home/.codex/config.toml": "# Mine\nmodel = \"x\"  # fast\n\n[mcp_servers.db]\ncommand = 'db'\n",
  "home/.codex/hooks.json": "{ }",
  "home/.cursor/mcp.json": '{"mcpServers":{}}\n',
  "home/.cursor/hooks.json": "",
};

describe.each([
  ["a new machine", {}],
  ["a machine that has been lived in", lived],
])("on %s", (_, files) => {
  test("removal gives back every file and folder", () => {
    const { wire, unwire, tree } = machine(files);
    const before = tree();
    expect(wire().skipped).toEqual([]);
    expect(unwire().skipped).toEqual([]);
    expect(tree()).toEqual(before);
  });

  test("so it does after a moved Node, with hosts removed one by one", () => {
    const { wire, unwire, tree } = machine(files);
    const before = tree();
    wire({ hooks: false });
    wire({ context: { launcher: moved } });
    for (const host of [codex, opencode, claudeCode, gemini, cursor, copilot]) unwire({ hosts: [host] });
    expect(tree()).toEqual(before);
  });

  test("planning writes nothing, and a second run has nothing to do", () => {
    const { plan, wire, tree } = machine(files);
    const before = tree();
    const { changes } = plan();
    expect(tree()).toEqual(before);
    expect(wire().changes).toEqual(changes);
    expect(wire().changes).toEqual([]);
  });

  test("git sees no path of this machine", () => {
    const { wire, git } = machine(files);
    wire();
    expect(git("status", "--porcelain")).toBe("?? .gitignore\n");
  });
});

test("what people edit after setup survives removal, and only our entries go", () => {
  const { wire, unwire, edit, read } = machine(lived);
  wire();
  const edits = {
    "repo/.mcp.json": "// ours",
    "repo/.claude/settings.local.json": "banner",
    "home/.codex/config.toml": "Mine",
  };
  for (const [path, word] of Object.entries(edits)) edit(path, word, `${word} 2`);
  unwire();
  for (const [path, word] of Object.entries(edits)) expect(read(path)).toBe(lived[path].replace(word, `${word} 2`));
});

test("entries are removed by key when the receipts are lost", () => {
  const { wire, unwire, root, tree } = machine();
  wire();
  fs.rmSync(join(root, "home/.precedent"), { recursive: true });
  unwire();
  expect(Object.values(tree()).filter((text) => text.includes("precedent.cjs"))).toEqual([]);
});

test("a moved Node is mended in place, keeping what the user tuned", () => {
  const { wire, edit, config } = machine(lived);
  wire();
  edit("home/.codex/config.toml", "= 20", "= 90");
  edit("home/.codex/config.toml", '"serve"', '"serve", "--tool-profile", "full"');
  edit("home/.codex/hooks.json", '"timeout": 10', '"timeout": 3');
  wire({ context: { launcher: moved } });
  expect(config("home/.codex/config.toml").mcp_servers.precedent).toMatchObject({
    command: "/new place/node",
    args: ["/opt/precedent.cjs", "serve", "--tool-profile", "full"],
    startup_timeout_sec: 90,
  });
  expect(config("home/.codex/hooks.json").hooks.SessionStart).toEqual([
    {
      hooks: [
        {
          type: "command",
          command: `/bin/sh -c '"$@" || true' sh '/new place/node' /opt/precedent.cjs hook session-start`,
          timeout: 3,
        },
      ],
    },
  ]);
});

test("a home that is not the default goes into every server and hook", () => {
  const { wire, config, read } = machine();
  wire({ context: { launcher: { ...launcher, home: "/data/p" } } });
  expect(config("home/.codex/config.toml").mcp_servers.precedent.env).toEqual({ PRECEDENT_HOME: "/data/p" });
  expect(read("home/.codex/hooks.json")).toContain("hook session-start --home /data/p");
  wire();
  expect(read("home/.codex/config.toml") + read("home/.codex/hooks.json")).not.toContain("/data/p");
});

test("a server or hook that someone set up by hand is neither replaced nor removed", () => {
  const files = {
    "home/.cursor/mcp.json": '{"mcpServers": {"precedent": {"command": "op", "args": ["run", "precedent", "serve"]}}}',
    "repo/.claude/settings.local.json":
      '{"permissions": {"allow": ["mcp__precedent"]}, "hooks": {"Stop": [{"hooks": [{"command": "lint && /bin/precedent hook stop"}]}]}}',
  };
  const { wire, unwire, read, edit } = machine(files);
  expect(wire().skipped).toMatchObject([{ kept: true, reason: expect.stringContaining("by hand") }]);
  edit("repo/.claude/settings.local.json", /$/, "\n");
  unwire();
  for (const [path, text] of Object.entries(files)) expect(read(path).trim()).toBe(text);
});

test.each([
  ["broken JSON", "repo/.mcp.json", '{"mcpServers": {', "not valid JSON"],
  ["conflict markers", "home/.codex/config.toml", "<<<<<<< HEAD\n", "not valid TOML"],
  ["a list where an object belongs", "home/.codex/hooks.json", '{"hooks": []}', '"hooks" should be an object'],
  ["UTF-16", "home/.cursor/mcp.json", Buffer.from("\uFEFF{}", "utf16le"), "UTF-8"],
  ["endless nesting", "home/.cursor/hooks.json", "[".repeat(200_000), "nested too deeply"],
])("a file with %s is named and left alone, and the rest is wired", (_, path, content, reason) => {
  const { wire, unwire, tree, root } = machine({ [path]: content });
  const before = tree()[path];
  const plan = wire();
  expect(plan.skipped).toEqual([{ file: join(root, path), kept: false, reason: expect.stringContaining(reason) }]);
  expect(tree()[path]).toBe(before);
  expect(tree()["repo/.claude/settings.local.json"]).toContain("user-prompt-submit");
  expect(unwire().skipped).toEqual([]);
});

test.each([
  [".mcp.json", "outside/file"],
  [".mcp.json", "outside/missing"],
  [".gitignore", "outside/file"],
  [".claude", "outside"],
])("a link at %s to %s is refused by name", (link, target) => {
  const { wire, unwire, root, repo } = machine({ "outside/file": "{}" });
  fs.symlinkSync(join(root, target), join(repo, link));
  expect(wire().skipped).toMatchObject([{ reason: expect.stringContaining(`${link} is a symbolic link`) }]);
  expect(readTree(join(root, "outside"))).toEqual({ file: "{}" });
  unwire();
  expect(readTree(join(root, "outside"))).toEqual({ file: "{}" });
});

test("a dotfile that links elsewhere stays a link, with its permissions", () => {
  const { wire, root, read } = machine({ "dotfiles/codex.toml": "", "home/.codex/auth.json": "{}" });
  fs.chmodSync(join(root, "dotfiles/codex.toml"), 0o600);
  fs.symlinkSync(join(root, "dotfiles/codex.toml"), join(root, "home/.codex/config.toml"));
  wire();
  expect(read("dotfiles/codex.toml")).toContain("[mcp_servers.precedent]");
  expect(fs.statSync(join(root, "home/.codex/config.toml")).mode & 0o777).toBe(0o600);
});

test("tracked files are left as committed, and Claude Code's own scopes are used instead", () => {
  const { wire, unwire, git, config, repo, tree } = machine({
    "repo/.mcp.json": '{"mcpServers": {"precedent": {"command": "precedent", "args": ["serve"]}}}',
    "repo/.claude/settings.local.json": "{}",
  });
  git("add", "-f", ".");
  const before = tree();
  wire();
  expect(git("diff")).toBe("");
  expect(config("home/.claude.json").projects[repo].mcpServers.precedent.command).toBe("/opt/node");
  expect(Object.keys(config("home/.claude/settings.json"))).toEqual(["hooks", "permissions"]);
  unwire();
  expect(tree()).toEqual(before);
});

test("a server in .mcp.json that was set up by hand is neither overridden nor approved", () => {
  const { wire, tree } = machine({ "repo/.mcp.json": '{"mcpServers": {"precedent": {"command": "docker"}}}' });
  wire({ hosts: [claudeCode] });
  expect(tree()["home/.claude.json"]).toBeUndefined();
  expect(tree()["repo/.claude/settings.local.json"]).not.toContain("enabledMcpjsonServers");
});

test("a file that changes between planning and applying is not overwritten", () => {
  const { plan, edit, read } = machine(lived);
  const pending = plan();
  edit("home/.codex/config.toml", "Mine", "Newer");
  pending.apply();
  expect(read("home/.codex/config.toml")).toContain("Newer");
  expect(pending.skipped).toMatchObject([{ reason: expect.stringContaining("changed it meanwhile") }]);
});

test("entries that serve all repositories can outlast this one's", () => {
  const { wire, unwire, tree } = machine();
  wire();
  unwire({ keepShared: true });
  expect(Object.keys(tree()).filter((path) => path.startsWith("repo/"))).toEqual(["repo/"]);
  expect(tree()["home/.codex/config.toml"]).toContain("precedent");
});

describe("skills and roles", () => {
  const skill = "home/.claude/skills/precedent-adopt/SKILL.md";

  test("each edited copy gets a backup of its own, unless overwriting was asked for", () => {
    const { wire, edit, read, tree } = machine();
    for (const [note, overwrite] of [["first"], ["second"], ["third", true]]) {
      wire();
      edit(skill, /$/, `${note} edit`);
      wire({ overwrite });
    }
    expect(read(`${skill}.bak`)).toContain("first edit");
    expect(read(`${skill}.2.bak`)).toContain("second edit");
    expect(Object.values(tree()).join()).not.toContain("third edit");
  });

  test("an edited copy outlives removal", () => {
    const { wire, unwire, edit, read } = machine();
    wire();
    edit(skill, /$/, "my edit");
    expect(unwire().skipped).toMatchObject([{ kept: true }]);
    expect(read(skill)).toContain("my edit");
  });

  test("only the adopt skill is installed unasked", () => {
    const { wire, tree } = machine();
    wire({ hosts: [claudeCode], skills: false, roles: false });
    expect(Object.keys(tree()).filter((path) => path.endsWith(".md"))).toEqual([skill]);
  });

  test("each host gets them in its own form", () => {
    const { wire, tree, read, config } = machine();
    wire();
    const frontMatter = (path) => parse(read(path).split("---")[1]);
    expect(Object.values(tree()).join()).not.toMatch(/\{\{\w/);
    expect(read("home/.agents/skills/precedent-loop/SKILL.md")).toContain("the precedent-ship-task skill");
    expect(read("home/.claude/skills/precedent-loop/SKILL.md")).toContain("/precedent-ship-task");
    expect(config("home/.codex/agents/precedent-reviewer.toml").sandbox_mode).toBe("read-only");
    expect(frontMatter("home/.cursor/agents/precedent-reviewer.md").readonly).toBe(true);
    expect(frontMatter("home/.claude/agents/precedent-executor.md").disallowedTools).toBeUndefined();
  });
});

describe("Nauro's wiring", () => {
  const hook = (command) => `{"hooks": [{"type": "command", "command": "${command}"}]}`;
  const files = {
    "repo/.mcp.json": '{"mcpServers": {"nauro": {"command": "/v/nauro"}, "db": {}}}',
    "repo/.claude/settings.local.json": `{"hooks": {"UserPromptSubmit": [${hook("/v/nauro hook user-prompt-submit")}, ${hook("mine")}]}}`,
    "repo/.codex/hooks.json": `{"hooks": {"SessionStart": [${hook("test -x /v/nauro || exit 0; exec /v/nauro hook codex-bootstrap")}]}}`,
    "home/.codex/config.toml": '[mcp_servers]\n[mcp_servers.nauro]\ncommand = "/v/nauro"\n',
  };

  test("is taken out, and comes back when ours is removed", () => {
    const { wire, dropNauro, unwire, tree, read } = machine(files);
    const before = tree();
    dropNauro();
    wire();
    expect(Object.keys(files).map(read).join()).not.toContain("nauro");
    expect(read("repo/.claude/settings.local.json")).toContain(hook("mine"));
    unwire();
    expect(tree()).toEqual(before);
  });

  test("stays where other repositories or teammates need it", () => {
    const { dropNauro, git, read } = machine(files);
    git("add", ".mcp.json");
    expect(dropNauro({ keepShared: true }).skipped).toHaveLength(2);
    for (const path of ["repo/.mcp.json", "home/.codex/config.toml"]) expect(read(path)).toBe(files[path]);
  });
});

test("on Windows each host gets a command that its shell reads", () => {
  const { wire, config } = machine();
  const command = ["C:\\Program Files\\nodejs\\node.exe", "C:\\Users\\Test Ü'ser\\precedent.cjs"];
  const context = { platform: "win32", launcher: { command } };
  wire({ context });
  const powerShell =
    "& 'C:\\Program Files\\nodejs\\node.exe' 'C:\\Users\\Test Ü''ser\\precedent.cjs' hook session-start; exit 0";
  expect(config("repo/.claude/settings.local.json").hooks.SessionStart[0].hooks[0]).toMatchObject({
    command: "cmd.exe",
    args: ["/d", "/c", "call", ...command, "hook", "session-start", "||", "exit", "0"],
  });
  expect(config("home/.cursor/hooks.json").hooks.sessionStart[0].command).toBe(powerShell);
  expect(config("home/.codex/hooks.json").hooks.SessionStart[0].hooks[0].command).toBe(
    `powershell.exe -NoProfile -NonInteractive -Command "${powerShell}"`,
  );
  expect(wire({ context }).changes).toEqual([]);

  const special = { ...context, launcher: { command, home: "C:\\R&D" } };
  wire({ context: special });
  expect(config("repo/.claude/settings.local.json").hooks.SessionStart).toMatchObject([
    { hooks: [{ command: "powershell.exe", args: expect.arrayContaining([expect.stringMatching(/R&D'; exit 0$/)]) }] },
  ]);
  expect(wire({ context: special }).changes).toEqual([]);
});

test("a hook exits 0 when Node or Precedent has moved, and gets input that is appended to its command", () => {
  const { wire, config, root } = machine({ "bin/precedent.cjs": "process.stdin.pipe(process.stdout);" });
  const script = join(root, "bin/precedent.cjs");
  const run = (...command) => {
    wire({ context: { launcher: { command } } });
    const wired = config("repo/.claude/settings.local.json").hooks.PreToolUse[0].hooks[0].command;
    return spawnSync("sh", ["-c", `${wired} <<'END'\ninput\nEND`], { encoding: "utf8" });
  };
  expect(run(process.execPath, script)).toMatchObject({ status: 0, stdout: "input\n" });
  expect(run("/moved/node", script)).toMatchObject({ status: 0, stdout: "" });
  expect(run(process.execPath, "/moved/precedent.cjs")).toMatchObject({ status: 0, stdout: "" });
});

test("hooks that see only edits are widened, though never a matcher that another hook shares", () => {
  const ours = { type: "command", command: "/bin/node /opt/precedent.cjs hook pre-tool-use" };
  const theirs = { type: "command", command: "lint" };
  const file = (...hooks) => JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Edit|Write|Mine", hooks }] } });
  const { wire, config } = machine({
    "home/.codex/hooks.json": file(ours),
    "repo/.claude/settings.local.json": file(theirs, ours),
  });
  wire();
  expect(config("home/.codex/hooks.json").hooks.PreToolUse).toMatchObject([
    { matcher: "Edit|Write|Mine|Bash|update_plan" },
  ]);
  expect(config("repo/.claude/settings.local.json").hooks.PreToolUse).toMatchObject([
    { matcher: "Edit|Write|Mine", hooks: [theirs] },
    { matcher: expect.stringContaining("|Bash|") },
  ]);
  expect(wire().changes).toEqual([]);
});

test("what would keep a host from using the wiring is named", () => {
  const { wire, obstacles, edit } = machine(lived);
  wire();
  edit("repo/.mcp.json", '"serve"', '"serve", "--tool-profile", "full"');
  expect(obstacles(claudeCode)).toContainEqual(expect.stringContaining("have no effect"));
  edit("home/.claude.json", /.+/s, "{}");
  edit("repo/.claude/settings.local.json", "enabledMcpjsonServers", "other");
  expect(obstacles(claudeCode)).toEqual([expect.stringContaining("comments"), expect.stringContaining("not approved")]);
  expect(obstacles(codex)).toEqual([expect.stringContaining("trust")]);
});

test("what a person has switched off in a host is named", () => {
  const { wire, obstacles, edit, root } = machine({ "home/.claude/settings.json": '{"disableAllHooks": true}' });
  wire();
  expect(obstacles(claudeCode)).toEqual(["Claude Code runs no hooks."]);
  writeTree(root, { "repo/.claude/settings.json": '{"disableAllHooks": false}' });
  edit("home/.claude.json", '"mcpServers"', '"disabledMcpServers": ["precedent"], $&');
  expect(obstacles(claudeCode)).toEqual(["The server is switched off in Claude Code."]);

  const state = '[hooks.state."/home/.codex/hooks.json:session_start:0:0"]\nenabled = false';
  edit("home/.codex/config.toml", /$/, `[features]\nhooks = false\n${state}\n`);
  expect(obstacles(codex)).toEqual([
    "Codex runs no hooks.",
    expect.stringContaining("off in Codex for SessionStart"),
    expect.stringContaining("trust"),
  ]);
});

test("so is what is switched off in Copilot, Gemini CLI and OpenCode", () => {
  const { wire, obstacles, edit, root } = machine();
  wire();
  expect([copilot, gemini, opencode].flatMap(obstacles)).toEqual([]);
  writeTree(root, { "home/.copilot/settings.json": '{"disabledMcpServers": ["precedent"]}' });
  edit("home/.gemini/settings.json", "{", '{"mcp": {"allowed": ["db"]}, "hooksConfig": {"enabled": false},');
  edit("home/.config/opencode/opencode.json", '"type"', '"enabled": false, $&');
  fs.rmSync(join(root, "home/.config/opencode/plugins/precedent.js"));
  expect(obstacles(copilot)).toEqual([expect.stringContaining("switched off")]);
  for (const host of [gemini, opencode])
    expect(obstacles(host)).toEqual([
      expect.stringContaining("switched off"),
      expect.stringContaining("runs no hooks"),
    ]);
});

test("so is what the commands of Gemini CLI and a repository's settings for Copilot switch off", () => {
  const { wire, obstacles, edit, root } = machine();
  wire();
  const { hooks } = JSON.parse(fs.readFileSync(join(root, "home/.gemini/settings.json"), "utf8"));
  const disabled = JSON.stringify([hooks.BeforeTool[0].hooks[0].command]);
  edit("home/.gemini/settings.json", "{", () => `{"hooksConfig": {"disabled": ${disabled}},`);
  writeTree(root, {
    "home/.gemini/mcp-server-enablement.json": '{"precedent": {"enabled": false}}',
    "repo/.github/copilot/settings.json": '{"disableAllHooks": true}',
  });

  expect(obstacles(gemini)).toEqual([
    "The server is switched off in Gemini CLI.",
    "A hook is switched off in Gemini CLI.",
  ]);
  expect(obstacles(copilot)).toEqual(["Copilot runs no hooks."]);
});

test("removal leaves no file that holds only the schema which OpenCode added", () => {
  const { wire, unwire, edit, tree } = machine();
  const before = tree();
  wire({ hosts: [opencode] });
  edit("home/.config/opencode/opencode.json", "{", '{\n  "$schema": "https://opencode.ai/config.json",');
  unwire({ hosts: [opencode] });
  expect(tree()).toEqual(before);
});
