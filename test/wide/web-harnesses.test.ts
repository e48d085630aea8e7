import { join } from "node:path";
import { expect, test } from "vitest";
import { openApp, PHONE, seriousFaults } from "../support/chromium.ts";
import { manifestOf, share, skillOf } from "../support/harnesses.ts";
import { NO_LIMITS, startHub } from "../support/hub.ts";
import { attached } from "../support/replicas.ts";
import { writeFile } from "../support/sandbox.ts";
import { readTree } from "../support/tree.ts";

const notes = (text) => skillOf({ "SKILL.md": text, "style.md": "Be brief." }, ["claude", "codex"]);

test("a person reviews an agent's version in the inbox, by what it changes", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  const agent = await hub.member("scout", { agent: "dev" });
  await share(hub.admin, "notes", notes("List the changes."));
  const page = await openApp(hub, hub.admin);
  await page.getByText("Nothing needs you").waitFor();
  const statusOf = async (version) =>
    (await agent.call("get_harness_version", { harness_id: "notes", version })).status;

  await share(agent, "notes", notes("List the <b>changes</b>.\u202e !`git log`"), "1.1.0");
  await page.locator("ins").getByText("<b>").waitFor();
  expect(await page.locator("ins").innerText()).toContain("\\u{202e}");
  await page.getByText("may run a shell command").waitFor();
  expect(await page.getByText("notes/style.md").count()).toBe(0);
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("button", { name: "Reject" }).click();
  await page.getByLabel("Reason").fill("No commands");
  await page.keyboard.press("Control+Enter");
  await page.getByText("Nothing needs you").waitFor();

  await share(agent, "notes", notes("Group the changes."), "1.2.0");
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByText("Nothing needs you").waitFor();
  expect([await statusOf("1.1.0"), await statusOf("1.2.0")]).toEqual(["rejected", "published"]);
});

test("a version that is published meanwhile is not withdrawn in place of the one on screen", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  await share(hub.admin, "notes", notes("List the changes."));
  const page = await openApp(hub, hub.admin, "/p/shop/harnesses");
  await page.getByRole("link", { name: /notes/ }).click();
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Withdraw 1.0.0" }).click();
  await share(hub.admin, "notes", notes("Group the changes."), "1.0.1");
  await page.getByText("This is an older version.").waitFor();
  await page.getByRole("button", { name: "Withdraw" }).click();
  await page.getByText("rejected this version").waitFor();
  expect((await hub.admin.call("get_harness_version", { harness_id: "notes" })).version).toBe("1.0.1");
});

test.each([
  ["light", {}],
  ["dark", { viewport: PHONE }],
])("a viewer finds a harness, its command and a redacted config (%s)", async (colorScheme, options) => {
  const hub = await startHub({ env: NO_LIMITS });
  await share(hub.admin, "notes", notes("List the changes."));
  await share(hub.admin, "guard", manifestOf("hook", { "stop.sh": "true" }));
  const config = { password: "hunter22" };
  await hub.admin.call("submit_harness_config_review", {
    project: "shop",
    source_tool: "claude",
    file_name: "settings.json",
    config,
  });
  const page = await openApp(hub, await hub.member("vic", { role: "viewer" }), "/p/shop/harnesses", {
    colorScheme,
    ...options,
  });
  const check = async (text) => {
    await page.getByText(text).first().waitFor();
    expect(await seriousFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
  };

  await check("Runs code");
  await page.getByLabel("Host").selectOption("codex");
  await page.getByText("guard").waitFor({ state: "detached" });
  await page.getByRole("link", { name: /notes/ }).click();
  await page.getByRole("button", { name: "Codex" }).click();
  await check(/precedent harness install \w+ 1.0.0 --target codex/);
  expect(await page.getByRole("button", { name: "More actions" }).count()).toBe(0);

  await page.goBack();
  await page.getByRole("button", { name: "Config reviews" }).click();
  await page.getByRole("link", { name: /settings.json/ }).click();
  await check('"password": "[REDACTED]"');
  expect(await page.getByRole("button", { name: "Approve" }).count()).toBe(0);
});

test("the command on a harness's page installs that one, in a project that has another of its name", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  await share(hub.admin, "notes", notes("For the shop."));
  const member = await hub.member("ana");
  const ana = attached(hub.url, member);
  await member.call("create_project", { name: "payroll" });
  const { id } = await member.call("create_harness", { project: "payroll", slug: "notes", name: "Notes" });
  await member.call("publish_harness_version", { harness_id: id, version: "1.0.0", manifest: notes("For payroll.") });

  const page = await openApp(hub, member, `/p/payroll/harnesses/${id}`);
  ana.run((await page.getByRole("figure", { name: "the command" }).innerText()).trim().split(" ").slice(1));
  expect(readTree(join(ana.repo, ".claude/skills/notes"))["SKILL.md"]).toBe("For payroll.");
});

test("the Publish dialog says who gets a harness, and its command works in another hub's checkout", async () => {
  const [hub, other] = [await startHub({ env: NO_LIMITS }), await startHub()];
  const member = await hub.member("ana");
  const ana = attached(other.url, await other.member("ana"));
  ana.run(["auth", "login", "--server", hub.url, "--with-token"], { input: member.token });
  writeFile(join(ana.repo, "my-skill/SKILL.md"), "List the changes.");

  const page = await openApp(hub, member, "/p/shop/harnesses");
  await page.getByRole("button", { name: "Publish" }).click();
  await page.getByText("The members of shop get it. Nobody reviews it").waitFor();
  await page.getByRole("button", { name: "Everyone" }).click();
  await page.getByText("It waits until an admin approves it.").waitFor();
  ana.run((await page.getByRole("figure", { name: "the command" }).innerText()).trim().split(" ").slice(1));
  await hub.admin.call("reject_harness_version", { harness_id: "my-skill", version: "1.0.0", reason: "Too vague." });

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /1.0.0 rejected/ }).click();
  await page.getByText("nobody can install it. Too vague.").waitFor();
});

test("a config for the admins can be approved on an admin's screen, and not on its author's", async () => {
  const hub = await startHub({ env: NO_LIMITS });
  const ana = await hub.member("ana");
  const config = { source_tool: "claude", file_name: "settings.json", config: {} };
  const path = `/p/shop/harnesses/reviews/${(await ana.call("submit_harness_config_review", config)).review.id}`;
  const [author, admin] = [await openApp(hub, ana, path), await openApp(hub, hub.admin, path)];

  await author.getByText("Pending").waitFor();
  expect(await author.getByRole("button", { name: "Approve" }).count()).toBe(0);
  await admin.getByRole("button", { name: "Approve" }).click();
  await author.getByText("Approved").waitFor();
});
