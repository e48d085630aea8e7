import { chmodSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { manifestOf, skillOf } from "../../../../test/support/harnesses.ts";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { readTree, writeTree } from "../../../../test/support/tree.ts";
import { Home } from "../../../core/projects/home.ts";
import { hashOf } from "../manifest.ts";
import { buildManifest } from "./build.ts";
import { applyInstall, download, planInstall } from "./install.ts";
import { InstallTransaction } from "./install-transaction.ts";
import { installedHere, statusOf } from "./status.ts";
import { uninstall } from "./uninstall.ts";

afterEach(() => vi.unstubAllEnvs());

const SETTINGS = '\uFEFF{\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}\r\n}';
const hook = (name = "stop", body = "true") => manifestOf("hook", { [`${name}.sh`]: body }, ["claude", "codex"]);

/** A machine whose hub sends whatever it is given, as a faulty one might, and whose person agrees to everything. */
function machine(files = {}) {
  const top = scratchFolder();
  const [root, userHome] = [join(top, "app"), join(top, "home")];
  for (const folder of [root, userHome]) mkdirSync(folder);
  writeTree(root, files);
  for (const [name, value] of Object.entries({ HOME: userHome, CLAUDE_CONFIG_DIR: "", CODEX_HOME: "" }))
    vi.stubEnv(name, value);
  let sent = {};
  const home = new Home(join(userHome, ".precedent"));
  const context = { home, cwd: root, root, callHub: async () => sent, askPerson: async () => true };
  const fetch = (manifest, { slug = "one", target = "claude", scope = "project", hash = hashOf(manifest) } = {}) => {
    sent = {
      harness: { id: slug, slug },
      version: "1",
      latest: "1",
      status: "published",
      manifest,
      manifest_hash: hash,
    };
    return download(context, { harness_id: slug, target_tool: target, target_scope: scope });
  };
  return {
    context,
    root,
    fetch,
    tree: () => readTree(top),
    read: (path) => readFileSync(join(root, path), "utf8"),
    install: async (manifest, options) =>
      applyInstall(context, await fetch(manifest, options), {
        manifest_hash: hashOf(manifest),
        warning_acknowledged: true,
      }),
    remove: (slug = "one", force = false) =>
      uninstall(
        context,
        installedHere(context).find((one) => one.slug === slug),
        force,
      ),
  };
}

const ALL = ["claude", "codex", "cursor"];
const agent = manifestOf("agent", { "a.md": "---\ndescription: Reviews\n---\nReview it." }, ALL);
const skill = manifestOf("skill", { "a.md": "Do it." }, ALL);
const command = manifestOf("command", { "a.md": "Do it." }, ["claude", "codex"]);
const plugin = manifestOf(
  "claude_code_plugin",
  { "a.json": '{"enabledPlugins":{"a@b":true},"mcpServers":{"db":{"command":"db"}},"permissions":{"allow":["Bash"]}}' },
  ["claude", "cursor"],
);

test.each([
  ["claude", "project", agent, ["app/.claude/agents/a.md"]],
  ["codex", "user", agent, ["home/.codex/agents/a.toml"]],
  ["cursor", "project", agent, ["app/.cursor/agents/a.md"]],
  ["claude", "user", skill, ["home/.claude/skills/a/SKILL.md"]],
  ["codex", "project", skill, ["app/.agents/skills/a/SKILL.md"]],
  ["codex", "user", skill, ["home/.agents/skills/a/SKILL.md"]],
  ["cursor", "project", skill, ["app/.cursor/skills/a/SKILL.md"]],
  ["claude", "project", command, ["app/.claude/commands/a.md"]],
  ["codex", "user", command, ["home/.agents/skills/a/SKILL.md"]],
  ["claude", "user", hook(), ["home/.claude/hooks/stop.sh", "home/.claude/settings.json"]],
  ["codex", "project", hook(), ["app/.codex/hooks.json", "app/.codex/hooks/stop.sh"]],
  ["claude", "project", manifestOf("output_style", { "a.md": "" }), ["app/.claude/output-styles/a.md"]],
  ["claude", "user", manifestOf("theme", { "a.json": "{}" }), ["home/.claude/themes/a.json"]],
  ["claude", "project", plugin, ["app/.claude/plugins/a.json", "app/.claude/settings.json", "app/.mcp.json"]],
  ["cursor", "user", plugin, ["home/.cursor/mcp.json"]],
])(
  "for %s at %s scope, a harness lands where the host looks and leaves no trace (%#)",
  async (target, scope, manifest, paths) => {
    const { install, remove, tree } = machine();
    const before = tree();
    await install(manifest, { target, scope });
    expect(
      Object.keys(tree())
        .filter((path) => !path.endsWith("/"))
        .sort(),
    ).toEqual(paths);
    expect((await install(manifest, { target, scope })).written).toEqual([]);
    await remove();
    expect(tree()).toEqual(before);
  },
);

test.each([
  [{ ".claude/settings.json": SETTINGS }, ["one", "two"]],
  [{ ".claude/settings.json": SETTINGS }, ["two", "one"]],
  [{}, ["one", "two"]],
])("two hooks, one of them upgraded, leave %j as it was when removed as %j", async (files, order) => {
  const { install, remove, tree, read } = machine(files);
  const before = tree();
  await install(hook());
  await install(hook("session-start"), { slug: "two" });
  await install(hook("other", "# event: Stop\nfalse"));
  expect(read(".claude/settings.json")).not.toContain("stop.sh");
  expect(read(".claude/settings.json").includes("say done")).toBe(".claude/settings.json" in files);
  for (const slug of order) await remove(slug);
  expect(tree()).toEqual(before);
});

test("a command reaches Codex as a skill with a name and a description", async () => {
  const { install, read } = machine();
  const text = "---\ndescription: Ships\nargument-hint: tag\n---\nShip it.";
  await install(manifestOf("command", { "ship.md": text }, ["codex"]), { target: "codex" });
  expect(read(".agents/skills/ship/SKILL.md")).toBe("---\nname: ship\ndescription: Ships\n---\n\nShip it.");
});

test("a new script for the same event leaves the settings alone", async () => {
  const { install, root } = machine();
  await install(hook());
  await install(hook("two", "# event: Stop\ntrue"), { slug: "two" });
  expect((await install(hook("stop", "false"))).written).toEqual([join(root, ".claude/hooks/stop.sh")]);
});

test("what was overwritten comes back with its mode, and later edits to the settings stay", async () => {
  const mine = '{"mcpServers": {"db": {"command": "mine"}}}';
  const { install, remove, read, root } = machine({ ".mcp.json": mine, ".claude/plugins/a.json": "old\r\n" });
  chmodSync(join(root, ".claude/plugins/a.json"), 0o600);
  await install(plugin);
  expect(JSON.parse(read(".claude/settings.json"))).toEqual({ enabledPlugins: { "a@b": true } });
  writeFileSync(join(root, ".mcp.json"), read(".mcp.json").replace("{", '{"later": 1, '));
  await remove();
  expect(JSON.parse(read(".mcp.json"))).toEqual({ later: 1, ...JSON.parse(mine) });
  expect(read(".claude/plugins/a.json")).toBe("old\r\n");
  expect(statSync(join(root, ".claude/plugins/a.json")).mode & 0o777).toBe(0o600);
});

test("an edited file is reported, stops an uninstall, and is copied when forced", async () => {
  const { install, remove, root, context, fetch, tree } = machine();
  const before = tree();
  await install(skill);
  const file = join(root, ".claude/skills/a/SKILL.md");
  writeFileSync(file, "My way.");
  expect((await statusOf(context)).harnesses[0].changed).toEqual([file]);
  expect(planInstall(context, await fetch(skill)).local_changes).toEqual([file]);
  await expect(remove()).rejects.toThrow(/You have edited/);
  const { warnings } = await remove("one", true);
  expect(readFileSync(/kept in (.*)\.$/.exec(warnings[0])[1], "utf8")).toBe("My way.");
  expect(tree()).toEqual(before);
});

test.each([
  ["a path with ..", manifestOf("agent", { "ok.md": "x", "../../a.md": "x" }), {}, /leads out/],
  ["an absolute path", manifestOf("agent", { "ok.md": "x", "/a.md": "x" }), {}, /not relative/],
  ["a changed hash", agent, { hash: hashOf(skill) }, /not the one that was published/],
  ["settings that cannot be parsed", hook(), {}, /settings.json: It is not valid JSON/],
  ["another host", hook(), { target: "cursor" }, /not cursor/],
])("%s writes nothing", async (_title, manifest, options, message) => {
  const { install, tree } = machine({ ".claude/settings.json": "{ broken" });
  const before = tree();
  await expect(install(manifest, options)).rejects.toThrow(message);
  expect(tree()).toEqual(before);
});

test.each([
  ["project", "app/.claude"],
  ["project", "app/.claude/skills/notes"],
  ["project", "app/.claude/skills/notes/z.md"],
  ["user", "home/.claude/skills"],
])("at %s scope, a link at %s writes nothing", async (scope, link) => {
  const { install, tree, root } = machine({ "elsewhere/keep": "" });
  mkdirSync(join(root, "..", link, ".."), { recursive: true });
  symlinkSync(join(root, link.endsWith(".md") ? "elsewhere/new" : "elsewhere"), join(root, "..", link));
  const before = tree();
  await expect(install(skillOf({ "SKILL.md": "x", "z.md": "y" }), { scope })).rejects.toThrow(/symbolic link/);
  expect(tree()).toEqual(before);
});

test("one harness cannot take another's file", async () => {
  const { install } = machine();
  await install(agent);
  await expect(install(agent, { slug: "two" })).rejects.toThrow(/belongs to the harness one/);
});

test("a file that appears while the person is being asked is not overwritten", async () => {
  const { install, context, root, read } = machine();
  context.askPerson = async () => writeTree(root, { ".claude/hooks/stop.sh": "mine" }) ?? true;
  await expect(install(hook())).rejects.toThrow(/changed meanwhile/);
  expect(read(".claude/hooks/stop.sh")).toBe("mine");
});

test("an upgrade that fails halfway is rolled back, and can still be uninstalled exactly", async () => {
  const { install, remove, fetch, context, root, tree } = machine({ ".claude/skills/notes/SKILL.md": "Mine." });
  const original = tree();
  await install(skillOf({ "SKILL.md": "One.", "old.md": "Old." }));
  const { wanted, layout } = await fetch(skillOf({ "SKILL.md": "Two.", "deep/new.md": "New.", "z.md": "Last." }));
  const change = new InstallTransaction(context.home, wanted, layout);
  writeTree(root, { ".claude/skills/notes/z.md": "Another program's." });
  const before = tree();

  expect(() => change.apply()).toThrow(/Every file is as it was/);

  expect(tree()).toEqual(before);
  rmSync(join(root, ".claude/skills/notes/z.md"));
  await remove();
  expect(tree()).toEqual(original);
});

const built = (files, format = "skill") => {
  const folder = join(scratchFolder(), "notes");
  writeTree(folder, files);
  return buildManifest(folder, { format, targets: ["claude"], source: "test" });
};

test("files saved on Windows build the same manifest as clean ones", () => {
  const clean = built({ "SKILL.md": "---\nname: a\n---\nRead process.env.\n", run: "#!/bin/sh\ntrue\n" });
  const saved = { "skill.md": "\uFEFF---\r\nname: a\r\n---\r\nRead process.env.\r\n", run: "#!/bin/sh\r\ntrue\r\n" };
  expect(built({ ...saved, "Thumbs.db": "\0" })).toEqual(clean);
});

test("a secret, a private, binary or empty file stops the build, and a stray file is named", () => {
  expect(() => built({ "SKILL.md": "\n" })).toThrow("is empty");
  expect(() => built({ "SKILL.md": `a\nghp_${"a1B2".repeat(9)}` })).toThrow(/SKILL.md:2 \(.*ghp\*\*\*\)/);
  expect(() => built({ "SKILL.md": "x", ".env": "A=b" })).toThrow(/private file/);
  expect(() => built({ "SKILL.md": "x", "a.png": Uint8Array.of(0x89, 0xff) })).toThrow(/a.png.*UTF-8/);
  expect(built({ "stop.sh": "true", "notes.txt": "x" }, "hook").left_out).toEqual(["notes.txt"]);
});
