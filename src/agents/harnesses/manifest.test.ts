import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fileOf, manifestOf, skillOf } from "../../../test/support/harnesses.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { filesOf } from "./files.ts";
import { triggersOf } from "./hook-triggers.ts";
import { hashOf, installedPath, parseManifest } from "./manifest.ts";
import { risksOf } from "./risks.ts";
import { byVersion } from "./versions.ts";

const agentAt = (path) => manifestOf("agent", { [path]: "Review it." });
const SEEDED = { seed: 11, numRuns: 1500 };

test.each([
  ...["../a.md", "a/../../b.md", "/etc/a.md", "~/a.md", "C:/a.md", "a\\b.md", "a//b.md", "./a.md", "a./b.md", "...md"],
  ...[".ssh/a.md", "x/.ENV/a.md", ".git/hooks/a.md", "nul.md", "a\n.md", "a\u202e.md", ".md", "a.md:stream.md"],
])("the path %j is refused", (path) => {
  expect(() => parseManifest(agentAt(path))).toThrow(/The path/);
});

test("paths that only resemble dangerous ones pass", () => {
  for (const path of ["users/admin.md", "a..b.md", "process.env.md", "größe/日本語.md"])
    expect(filesOf(parseManifest(agentAt(path)))[0].path).toBe(path);
});

test.each([
  [{ ...agentAt("a.md"), targets: [] }, /targets needs at least 1/],
  [{ ...agentAt("a.md"), components: [] }, /components needs at least 1/],
  [{ ...agentAt("a.md"), provenance: { source: " " } }, /source must not be blank/],
  [{ ...agentAt("a.md"), schema_version: "2.0" }, /schema_version/],
  [{ ...agentAt("a.md"), format: "theme" }, /takes .json files/],
  [{ ...agentAt("a.md"), components: [{ ...fileOf("a.md", "one"), content: "two" }] }, /does not match/],
  [{ ...manifestOf("hook", { "stop.sh": "true" }), security: { requires_approval: true } }, /security.executable/],
  [manifestOf("hook", { "a.sh": "# event: Lunch\ntrue" }), /“Lunch”/],
  [manifestOf("hook", { "notification.sh": "true" }, ["claude", "codex"]), /Notification.*codex does not have/],
  [manifestOf("output_style", { "a.md": "x" }, ["codex"]), /not codex/],
  [manifestOf("theme", { "a.json": "[]" }), /not valid JSON/],
  [manifestOf("claude_code_plugin", { "a.json": `${'{"a":'.repeat(5000)}1${"}".repeat(5000)}` }), /nested/],
  [manifestOf("agent", { "a.md": "1", "A.md": "2" }), /Two files/],
  [manifestOf("agent", { "a.md": "1", "a.md/b.md": "2" }), /Two files/],
  [manifestOf("skill", { "a.md": "1", "a/SKILL.md": "2" }), /Two files/],
  [manifestOf("agent", { "a.md": "x".repeat(300_000) }), /larger than 256 KB/],
  [skillOf({ "notes.md": "x" }), /no SKILL.md/],
])("a manifest that breaks a rule is told which (%#)", (manifest, message) => {
  expect(() => parseManifest(manifest)).toThrow(message);
});

test("the hash depends on the content and not on the order of keys", () => {
  const manifest = agentAt("a.md");
  expect(hashOf(Object.fromEntries(Object.entries(manifest).reverse()))).toBe(hashOf(manifest));
  expect(hashOf(agentAt("b.md"))).not.toBe(hashOf(manifest));
});

/** Whether it was accepted. Either way the parser must have kept its promises. */
function judge(given) {
  let manifest = null;
  try {
    manifest = parseManifest(given);
  } catch (error) {
    expect(error).toBeInstanceOf(PrecedentError);
    return false;
  }
  for (const file of filesOf(manifest)) {
    const path = installedPath(manifest, file);
    expect(posix.resolve("/root", path)).toBe(`/root/${path}`);
    expect(win32.resolve("C:\\root", path)).toBe(`C:\\root\\${path.replaceAll("/", "\\")}`);
    expect(file.sha256).toBe(fileOf(path, file.content).sha256);
  }
  expect(risksOf(manifest).length > 0 || !["hook", "claude_code_plugin"].includes(manifest.format)).toBe(true);
  expect(hashOf(parseManifest(JSON.parse(JSON.stringify(manifest))))).toBe(hashOf(manifest));
  return true;
}

test("whatever the paths, a manifest is refused or stays inside its folder", () => {
  const piece = fc.constantFrom("a", "b", "é", "/", "/", ".", "..", "\\", "~", "C:", " ", "\0", "SKILL", "\ud800");
  const name = fc.array(piece, { maxLength: 5 }).map((pieces) => `${pieces.join("")}.md`);
  const manifests = fc.oneof(
    name.map(agentAt),
    name.map((path) => manifestOf("skill", { [path]: "x" })),
    name.map((path) => skillOf({ "SKILL.md": "x", [path]: "y" })),
  );
  expect(new Set(fc.sample(manifests, SEEDED).map(judge))).toEqual(new Set([true, false]));
});

test("whatever is put anywhere in a manifest, it is refused with a reason or is sound", () => {
  const sound = [
    skillOf({ "SKILL.md": "---\nname: a\n---\nDo it.", "run.py": "print(1)" }),
    manifestOf("hook", { "stop.sh": "true" }),
    manifestOf("claude_code_plugin", { "a.json": '{"mcpServers":{"a":{}}}' }, ["claude", "cursor"]),
  ];
  const placesIn = (value) =>
    Object.keys(value).flatMap((key) => [
      [value, key],
      ...(typeof value[key] === "object" ? placesIn(value[key]) : []),
    ]);
  const words = fc.constantFrom(undefined, "folder", "file", "hook", "skill", "theme", "codex", false);
  fc.assert(
    fc.property(fc.constantFrom(...sound), fc.nat(), fc.oneof(fc.jsonValue(), words), (original, place, value) => {
      const manifest = structuredClone(original);
      const places = placesIn(manifest);
      const [holder, key] = places[place % places.length];
      holder[key] = value;
      judge(manifest);
    }),
    SEEDED,
  );
});

test("whatever a file holds, it is refused with a reason or is sound", () => {
  const kinds = fc.constantFrom(
    ["hook", "a.sh"],
    ["claude_code_plugin", "a.json"],
    ["theme", "a.json"],
    ["agent", "a.md"],
  );
  const opening = fc.constantFrom("", "---\n", "# event: ", "# timeout: ", '{"mcpServers":');
  fc.assert(
    fc.property(kinds, opening, fc.oneof(fc.json(), fc.string({ unit: "binary" })), ([format, path], start, rest) => {
      judge(manifestOf(format, { [path]: start + rest + (start.startsWith("{") ? "}" : "") }));
    }),
    SEEDED,
  );
});

test.each([
  "---\nallowed-tools: Bash\n---\n",
  "\uFEFF---\r\nname: a\r\nAllowed_Tools: Bash\r\n---\r\n",
  '---\nname: a\n"allowed\\x2dtools": Bash\n---\n',
  "---\n{hooks: {Stop: []}}\n---\n",
  "---\n  permissionMode: bypassPermissions\n---\n",
  "---\nname: a\n...\nmcpServers: {}\n---\n",
  "---\nmetadata: &m {hooks: {}}\n<<: *m\n---\n",
  "---\nkey-of-next-year: true\n---\n",
  "Status: !`git status`",
  "```!\nmake\n```",
])("a skill that says %j needs a person", (text) => {
  expect(risksOf(skillOf({ "SKILL.md": text }))).not.toEqual([]);
});

test.each(["run.py", "Makefile", ".mcp.json", "hooks/hooks.json"])("so does one with %s, unmarked", (path) => {
  expect(risksOf(skillOf({ "SKILL.md": "x", [path]: "{}" })).map((risk) => risk.path)).toEqual([`notes/${path}`]);
});

test("prose needs no person, even where its front matter is not strict YAML", () => {
  const text =
    "---\nname: a\ndescription: Use when: shipping\nargument-hint: [a] [b]\ntools:\n- Read\nmetadata:\n  team: web\n---\nhooks: are nice!\n```sh\nls\n```";
  expect(risksOf(skillOf({ "SKILL.md": text, "reference.md": "More." }))).toEqual([]);
});

test("a hook's events come from its opening comments, or else from its name", () => {
  const content = "#!/bin/sh\r\n# Event: pre-tool-use, PostToolUse\r\n# matcher: Edit|Write\r\ntrue\r\n# timeout: 5";
  expect(triggersOf({ path: "stop.sh", content })).toEqual([
    { event: "PreToolUse", matcher: "Edit|Write" },
    { event: "PostToolUse", matcher: "Edit|Write" },
  ]);
  expect(triggersOf({ path: "session_start/greet.sh", content: "true" })).toEqual([{ event: "SessionStart" }]);
  expect(triggersOf({ path: "common/setup.sh", content: "true" })).toEqual([]);
});

test("versions sort by number, with a pre-release below its release", () => {
  const ordered = ["2.0.0", "2.0.0-rc.10", "2.0.0-rc.2", "v1.10.0", "1.9.0"].map((version) => ({ version }));
  expect(ordered.toReversed().sort(byVersion)).toEqual(ordered);
});
