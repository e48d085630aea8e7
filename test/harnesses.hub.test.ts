import { join } from "node:path";
import { expect, test } from "vitest";
import { manifestOf, share, skillOf } from "./support/harnesses.ts";
import { contentsOf, NO_LIMITS, startHub } from "./support/hub.ts";
import { attached, signedIn } from "./support/replicas.ts";
import { readTree, writeTree } from "./support/tree.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const notes = (text) => skillOf({ "SKILL.md": text });
const codeOf = async (member, name, input) => (await member.attempt(name, input)).envelope.error?.code;
const slugsFor = async (member) => (await member.call("list_harnesses")).harnesses.map(({ slug }) => slug);

test("one member publishes a folder, and another installs, upgrades and removes it", async () => {
  const hub = await startHub();
  const ana = attached(hub.url, await hub.member("ana"));
  const ben = signedIn(hub.url, await hub.member("ben", { role: "viewer" }));
  const publish = (version, files) => {
    writeTree(join(ana.repo, "notes"), files);
    return ana.run(["harness", "publish", "skill", "notes", version]);
  };
  const status = () => ben.run(["harness", "status"]);
  const before = readTree(ben.root);

  expect(publish("1.9.0", { "SKILL.md": "One." })).toContain("Published notes 1.9.0");
  const secretly = ana.attempt(["harness", "publish", "skill", "notes", "2", "--visibility", "private"]);
  expect(secretly.stderr).toContain("another kind or visibility");
  ben.run(["harness", "install", "notes"]);
  publish("1.10.0", { "SKILL.md": "Two.", "more.md": "More." });
  expect(status()).toContain("outdated; the latest is 1.10.0");
  ben.run(["harness", "install", "notes"]);
  expect(readTree(join(ben.repo, ".claude/skills/notes"))).toEqual({ "SKILL.md": "Two.", "more.md": "More." });
  const shown = await hub.admin.call("get_harness_version", { harness_id: "notes" });
  expect(shown.installed_by).toEqual([{ name: "ben", version: "1.10.0" }]);

  ana.run(["reject-harness-version", "notes", "1.10.0"]);
  writeTree(ben.repo, { ".claude/skills/notes/more.md": "Mine." });
  expect(status()).toMatch(/withdrawn.*1\.9\.0\n {2}changed here: .*more.md/);
  expect(ben.attempt(["harness", "install", "notes"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/would overwrite .*more.md/),
  });

  await hub.stop();
  expect(status()).toContain("were not looked for");
  ben.run(["harness", "uninstall", "notes", "--force"]);
  expect(readTree(ben.root)).toEqual(before);
});

test("a model installs prose as planned, and nothing that can run, whatever it passes", async () => {
  const hub = await startHub();
  const ana = attached(hub.url, await hub.member("ana"));
  const { call } = await ana.connect({ args: ["--tool-profile", "full"] });
  const json = async (name, input) => JSON.parse(await call(name, input));
  writeTree(ana.repo, { "src/reviewer.md": "Review it.", ".claude/agents/reviewer.md": "Mine." });
  const recipe = { path: "src", format: "agent", targets: ["claude"], source: "shop" };
  const { manifest, manifest_hash } = await json("build_harness_manifest_from_path", recipe);
  await call("create_harness", { slug: "reviewer", name: "Reviewer" });
  await call("publish_harness_version", { harness_id: "reviewer", version: "1", manifest, manifest_hash });
  const hook = await share(hub.admin, "guard", manifestOf("hook", { "stop.sh": "true" }));
  const byPerson = `precedent harness install ${hook.harness_id} 1.0.0`;
  expect(await call("plan_harness_install", { harness_id: "guard", target_tool: "claude" })).toContain(byPerson);
  const granting = await share(hub.admin, "granting", notes("---\nallowed-tools: Bash\n---\n"));
  expect(await call("recommend_harnesses", { target: "claude" })).toMatch(
    /granting.*executable.*\n.*guard.*\n.*reviewer/,
  );
  const before = readTree(ana.repo);

  const request = { harness_id: "reviewer", version: "1", target_tool: "claude" };
  const statusOf = async (input) => (await json("apply_harness_install", { ...request, ...input })).result_status;
  const agreed = { warning_acknowledged: true, overwrite_confirmed: true };
  expect(await call("plan_harness_install", request)).toMatch(
    new RegExp(`overwrite .*reviewer.md.*\n.*${manifest_hash}`),
  );
  expect(await statusOf({ manifest_hash })).toBe("overwrite_not_confirmed");
  expect(await statusOf({ ...agreed, manifest_hash: hook.manifest_hash })).toBe("hash_mismatch");
  for (const { harness_id, version, manifest_hash: hash } of [hook, granting])
    expect(await statusOf({ ...agreed, harness_id, version, manifest_hash: hash })).toBe("declined");
  expect(ana.attempt(["harness", "install", "guard", "--overwrite-confirmed"], { input: "y\n" }).status).toBe(1);
  expect(readTree(ana.repo)).toEqual(before);

  expect(await statusOf({ manifest_hash, overwrite_confirmed: true })).toBe("installed");
  expect(readTree(ana.repo)[".claude/agents/reviewer.md"]).toBe("Review it.");
});

test("a version never changes, and the hub checks what it is sent", async () => {
  const { admin } = await startHub({ env: NO_LIMITS });
  const first = await share(admin, "notes", notes("One."));
  const publish = (version, manifest, more) =>
    codeOf(admin, "publish_harness_version", { harness_id: "notes", version, manifest, ...more });

  expect((await share(admin, "notes", notes("One."))).id).toBe(first.id);
  expect(await publish("1.0.0", notes("Two."))).toBe("version_exists");
  expect(await publish("2", notes("Two."), { manifest_hash: first.manifest_hash })).toBe("hash_mismatch");
  expect(await publish("2", notes(`Use ${TOKEN}`))).toBe("secret");
  expect(await publish("2", manifestOf("agent", { "../a.md": "x" }))).toBe("invalid_manifest");
  const adding = { harness_id: "fresh", create: { name: "Fresh" } };
  expect(await publish("1", notes(`Use ${TOKEN}`), adding)).toBe("secret");
  expect(await slugsFor(admin)).toEqual(["notes"]);
  expect(await publish("1", notes("One."), adding)).toBeUndefined();
  const raced = await Promise.all(["A", "B", "C"].map((text) => publish("2", notes(`${text} reads process.env`))));
  expect(raced.sort()).toEqual(["version_exists", "version_exists", undefined]);
});

test("an agent member's version waits until a person approves it", async () => {
  const hub = await startHub();
  const agent = await hub.member("scout", { agent: "dev" });
  const ana = signedIn(hub.url, await hub.member("ana"));
  const install = (version) => ana.attempt(["harness", "install", "notes", version]);

  expect((await share(agent, "notes", notes("One."), "1")).status).toBe("proposed");
  await share(agent, "notes", notes("Two."), "2");
  expect((await agent.call("recommend_harnesses")).recommendations).toEqual([]);
  expect(install("1").stderr).toContain("is proposed");
  expect(await codeOf(agent, "approve_harness_version", { harness_id: "notes", version: "1" })).toBe("forbidden");

  ana.run(["attach", "shop"]);
  expect(ana.text(["inbox"])).toMatch(/Proposed harness versions.*- notes 1 by “scout”/s);
  ana.run(["approve-harness-version", "notes", "1"]);
  ana.run(["reject-harness-version", "notes", "2", "--reason", "Too vague"]);
  expect([install("1").status, install("2").status]).toEqual([0, 1]);
  expect(await agent.call("get_harness_version", { harness_id: "notes", version: "2" })).toMatchObject({
    status: "rejected",
    reason: "Too vague",
    latest: "1",
  });
});

test("what a member publishes to the whole hub waits for an admin, who alone can take it away", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  const ana = await hub.member("ana");
  const version = { harness_id: "all", version: "1" };
  const org = { visibility: "org" };
  await share(ana, "all", notes("x"), "1", org);

  expect((await ana.attempt("list_harnesses")).text).toMatch(/nothing published.*1 waits for an admin/s);
  expect(await codeOf(ana, "approve_harness_version", version)).toBe("forbidden");
  await hub.admin.call("approve_harness_version", version);
  expect(await codeOf(ana, "reject_harness_version", version)).toBe("forbidden");
  expect(await codeOf(ana, "delete_harness", { harness_id: "all" })).toBe("forbidden");
  expect((await share(ana, "all", notes("y"), "2", org)).status).toBe("proposed");
  expect((await share(hub.admin, "all", notes("z"), "3", org)).status).toBe("published");

  await share(ana, "draft", notes("x"), "1", org);
  await ana.call("delete_harness", { harness_id: "draft" });
  expect(await slugsFor(ana)).toEqual(["all"]);
});

test("a harness is seen by its project, by everyone or by its owner", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  const other = await hub.admin.call("create_project", { name: "other" });
  const [ana, ben] = [await hub.member("ana"), await hub.member("ben")];
  const outsider = await hub.member("outsider", { projects: ["other"] });
  const limited = await hub.token(outsider, { projectId: other.project_id, scopes: ["record"] });
  const { harness_id } = await share(ana, "ours", notes("x"));
  await share(ana, "all", notes("x"), "1", { visibility: "org" });
  await share(ana, "mine", notes("x"), "1", { visibility: "private" });

  expect(await Promise.all([ana, ben, outsider].map(slugsFor))).toEqual([
    ["all", "mine", "ours"],
    ["all", "ours"],
    ["all"],
  ]);
  const version = { version: "9", manifest: notes("y") };
  expect(await codeOf(outsider, "get_harness_version", { harness_id })).toBe("not_found");
  expect(await codeOf(outsider, "publish_harness_version", { harness_id, ...version })).toBe("not_found");
  expect(await codeOf(limited, "publish_harness_version", { harness_id: "all", ...version })).toBe("forbidden");
  expect(await codeOf(outsider, "create_harness", { slug: "ours", name: "Ours", project: "other" })).toBeUndefined();
  expect(await codeOf(hub.admin, "get_harness_version", { harness_id: "ours" })).toBe("ambiguous_harness");
  expect(await codeOf(ben, "delete_harness", { harness_id })).toBe("forbidden");
  await ana.call("delete_harness", { harness_id });
  expect(await slugsFor(ben)).toEqual(["all"]);
});

test("a config is redacted on the member's machine and again on the hub", async () => {
  const hub = await startHub();
  const member = await hub.member("ana");
  const ana = attached(hub.url, member);
  writeTree(ana.userHome, {
    "settings.json": '\uFEFF{"password":"hunter22", // mine\r\n"run":"node -p process.env"}',
    "config.toml": '[mcp_servers.db.env]\nDB = "swordfish"',
    id_rsa: "swordfish",
  });

  const sent = ana.json(["create-harness-config-review", "claude", "~/settings.json"]);
  expect(sent.redacted_config).toEqual({ password: "[REDACTED]", run: "node -p process.env" });
  expect(sent).toMatchObject({ review: { status: "pending" }, redaction_report: [{ path: "password" }] });
  ana.run(["create-harness-config-review", "codex", "~/config.toml"]);
  expect(ana.attempt(["create-harness-config-review", "codex", "~/id_rsa"]).status).toBe(1);
  const careless = { source_tool: "cursor", file_name: "mcp.json", config: { password: "hunter22", note: TOKEN } };
  await member.call("submit_harness_config_review", careless);
  expect(JSON.stringify(await contentsOf(hub.team.database))).not.toMatch(/hunter22|swordfish|a1B2a1B2/);

  await hub.admin.call("close_harness_config_review", { id: sent.review.id, status: "approved" });
  const pendingFor = async (one) =>
    (await one.call("list_harness_config_reviews", { status: "pending" })).reviews.length;
  const others = [await hub.member("ben"), await hub.member("outsider", { projects: [] })];
  expect(await Promise.all([member, ...others].map(pendingFor))).toEqual([2, 1, 0]);
});

test("a folder becomes a version of a colleague's harness only when that harness is named", async () => {
  const hub = await startHub();
  const { harness_id: id } = await share(await hub.member("ana"), "notes", notes("Ana's."));
  const ben = attached(hub.url, await hub.member("ben"));
  writeTree(ben.repo, { "notes/SKILL.md": "Ben's." });
  const publish = ["harness", "publish", "skill", "notes", "2.0.0"];
  const latest = async () => (await hub.admin.call("get_harness_version", { harness_id: id })).version;

  expect(ben.attempt(publish).stderr).toMatch(new RegExp(`belongs to “ana”.*--to ${id}`, "s"));
  expect(await latest()).toBe("1.0.0");
  expect(ben.run([...publish, "--to", id])).toContain(`harness install ${id}`);
  expect(await latest()).toBe("2.0.0");
});

test("a config that was sent to the admins is not its author's to approve", async () => {
  const hub = await startHub();
  const ana = await hub.member("ana");
  const config = { source_tool: "claude", file_name: "settings.json", config: {} };
  const verdict = { id: (await ana.call("submit_harness_config_review", config)).review.id, status: "approved" };

  expect(await codeOf(ana, "close_harness_config_review", verdict)).toBe("forbidden");
  expect((await hub.admin.call("close_harness_config_review", verdict)).status).toBe("approved");
});
