import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openApp, PHONE, seriousFaults } from "../support/chromium.ts";
import { NO_LIMITS, startHub } from "../support/hub.ts";

const PATIENT = { timeout: 30_000 };
const map = "Plan";

async function upload(page, name, content, role = "button") {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole(role, { name: "Upload" }).click(),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** A word in angle brackets is a key. The rest is typed. */
async function play(page, script) {
  for (const [, key, text] of script.matchAll(/<([^>]+)>|([^<]+)/g))
    await (key ? page.keyboard.press(key) : page.keyboard.type(text));
}

async function openMap(outline, options) {
  const hub = await startHub({ env: NO_LIMITS });
  const { id } = (await hub.admin.call("create_mindmap", { outline })).map;
  const page = await openApp(hub, hub.admin, `/p/shop/maps/${id}`, options);
  const node = (name) => page.getByRole("treeitem", { name, exact: true });
  await node(map).waitFor();
  const becomes = (lines) =>
    expect
      .poll(async () => (await hub.admin.call("export_mindmap", { map })).outline, PATIENT)
      .toBe(`# Plan\n\n${lines}\n`);
  return { hub, id, page, node, becomes };
}

test("a file is uploaded, replaced, compared, put back, trashed and restored", async () => {
  const hub = await startHub();
  const page = await openApp(hub, hub.admin, "/p/shop/drive");
  await page.getByText("No files yet").waitFor();
  await play(page, "ndocs<Enter>");
  await page.getByRole("link", { name: "docs" }).click();
  await upload(page, "fees.md", "# Fees\n\nTwo percent");
  const row = page.getByRole("link", { name: "fees.md" });
  await row.waitFor();
  await upload(page, "fees.md", "# Fees\n\nThree percent");
  await page.getByRole("dialog").getByRole("button", { name: "Upload" }).click();
  await row.getByText("v2").waitFor();
  expect(await seriousFaults(page)).toEqual([]);

  await row.click();
  await page.getByText("Three percent").waitFor();
  await page.getByRole("button", { name: "Changes" }).click();
  await page.locator("del", { hasText: "Two" }).waitFor();
  await page.getByRole("button", { name: "Versions" }).click();
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("button", { name: "Version 1" }).click();
  await page.getByRole("button", { name: "Restore this version" }).click();
  await page.getByText("version 3 by admin").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual([
    "fees.md",
    "# Fees\n\nTwo percent",
  ]);
  await play(page, "<Escape>");

  await row.press("Delete");
  await page.getByRole("button", { name: "Trash" }).click();
  await page.getByRole("button", { name: "Restore fees.md" }).click();
  await page.getByText("The trash is empty").waitFor();
  await page.getByRole("button", { name: "Files", exact: true }).click();
  await row.dragTo(page.getByRole("link", { name: "All files" }));
  await page.getByText("This folder is empty").waitFor();
  await page.getByRole("searchbox").fill("percent");
  await page.getByRole("link", { name: /^fees.md.*Two percent/ }).waitFor();
});

test("an uploaded page or drawing is shown as source, and its address only downloads", async () => {
  const hub = await startHub();
  const content = '<svg xmlns="http://www.w3.org/2000/svg"><script>localStorage.ran = 1</script></svg>';
  const page = await openApp(hub, hub.admin, "/p/shop/drive", { viewport: PHONE, colorScheme: "dark" });
  for (const path of ["a.svg", "a.html"]) {
    const { file } = await hub.admin.call("save_file", { path, content });
    await page.goto(`/p/shop/drive?file=${file.id}`);
    await page.getByText(content).waitFor();
    await Promise.all([page.waitForEvent("download"), page.evaluate(`location.assign("/api/drive?file=${path}")`)]);
  }
  expect(await page.evaluate("localStorage.ran")).toBeUndefined();
  expect(await seriousFaults(page)).toEqual([]);
});

test("a map is built from the keyboard faster than the hub answers, and each step can be undone", async () => {
  const { page, node, becomes } = await openMap("# Plan");
  await page.route("**/add_mindmap_nodes", (route) => setTimeout(() => route.continue(), 200));

  await play(
    page,
    "<Tab>Pay<Tab>Cards<Enter><Enter>Wallets<Enter><Alt+ArrowUp><ArrowLeft><Enter>Ship<Enter><Enter><Escape>",
  );
  await becomes("- Pay\n  - Wallets\n  - Cards\n- Ship");
  // The removal is still unanswered when it and the three steps before it are undone.
  const held = [];
  await page.route("**/remove_mindmap_node", (route) => held.push(route), { times: 1 });
  await play(page, "eSend<Enter><ArrowUp><Delete>");
  await expect.poll(() => held.length, PATIENT).toBe(1);
  await play(page, "<Control+z>".repeat(4));
  await held[0].continue();
  await becomes("- Pay\n  - Cards\n  - Wallets");

  await node("Cards").dragTo(node("Wallets"));
  await becomes("- Pay\n  - Wallets\n    - Cards");
  expect(await seriousFaults(page)).toEqual([]);
  await play(page, "<Escape><Tab>");
  expect(await page.evaluate("document.activeElement.role")).not.toBe("tree");
});

test("others' changes arrive while one types, and a text that collides is kept in sight", async () => {
  const { hub, page, node, becomes } = await openMap("# Plan\n- Pay\n- Ship");
  const ben = await hub.member("ben");

  await play(page, "<ArrowRight>eCharge");
  await ben.call("update_mindmap_node", { map, node: 3, text: "Deliver" });
  await node("Deliver").waitFor();
  await play(page, " cards<Enter>");
  await becomes("- Charge cards\n- Deliver");

  await play(page, "<ArrowDown>eMy words");
  await ben.call("update_mindmap_node", { map, node: 3, text: "His words" });
  await play(page, "<Enter>");
  await page.getByRole("alert").getByText("My words").waitFor();
  await node("His words").waitFor();

  await play(page, "<Tab>Half a thought");
  await ben.call("delete_mindmap", { map });
  expect(await page.getByRole("figure", { name: "your text" }).innerText()).toBe("My words\n\nHalf a thought");
});

test("an undo asks before it takes a colleague's work, which redo and the list of removed branches bring back", async () => {
  const { hub, id, page, node, becomes } = await openMap("# Plan\n- Ship");
  const ben = await openApp(hub, await hub.member("ben"), `/p/shop/maps/${id}`);
  const his = (name) => ben.getByRole("treeitem", { name, exact: true });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await play(page, "<Tab>Tax<Enter><Enter>Pay<Enter>");
  await his("Pay").click();
  await play(ben, "<Tab>Cards<Enter>");
  await becomes("- Ship\n- Tax\n- Pay\n  - Cards");
  await his("Ship").dragTo(his("Pay"));
  const both = "- Tax\n- Pay\n  - Cards\n  - Ship";
  await becomes(both);

  await play(page, "<Control+z><Control+z>");
  await page.getByText("“ben” added “Cards”").waitFor();
  await page.getByText("“ben” moved “Ship”").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await play(page, "<Enter>");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await becomes(both);
  await play(page, "<Control+z>");
  await press("Undo anyway");
  await becomes("- Tax");
  await play(page, "<Control+Shift+z>");
  await becomes(both);

  await play(page, "<Control+z>");
  await his("Pay").waitFor({ state: "detached" });
  await ben.getByRole("button", { name: "More", exact: true }).click();
  await ben.getByRole("menuitem", { name: "Removed branches" }).click();
  await ben.getByText(/3 nodes below “Plan” · admin/).waitFor();
  expect(await seriousFaults(ben)).toEqual([]);
  await ben.getByRole("button", { name: "Restore Pay" }).click();
  await node("Cards").waitFor();
  await becomes(both);
});

test("a change that is blocked, or whose node is gone, can be skipped to reach the one before", async () => {
  const { hub, page, becomes } = await openMap("# Plan\n- Pay\n- Ship", { viewport: PHONE, colorScheme: "dark" });
  const ben = await hub.member("ben");
  await play(page, "<Tab>Tax<Enter><ArrowUp>eSend<Enter><ArrowUp>eCharge<Enter>");
  await becomes("- Charge\n- Send\n- Tax");
  await ben.call("update_mindmap_node", { map, node: 2, text: "Bill" });
  await ben.call("remove_mindmap_node", { map, node: 3 });
  const undo = page.getByRole("button", { name: "Undo", exact: true });

  await undo.click();
  await page.getByText("“ben” wrote “Bill”").waitFor();
  await page.getByRole("button", { name: "Skip this change" }).click();
  await undo.click();
  await page.getByText("The node “Send” has been removed").waitFor();
  await play(page, "<Control+z>");
  await becomes("- Bill");
});

test.each([
  ["never arrives", (route) => route.abort()],
  ["loses its reply", (route) => route.fetch().then(() => route.abort())],
])("after an undo that %s, the next one takes the same change", async (_, fail) => {
  const { page, becomes } = await openMap("# Plan");
  await play(page, "<Tab>Pay<Enter><Enter>Ship<Enter>");
  await becomes("- Pay\n- Ship");
  await page.route("**/undo_mindmap_change", fail, { times: 3 });
  await play(page, "<Control+z>");
  await page.getByText("The hub did not answer").waitFor();

  await play(page, "<Control+z>");
  await page.locator("[data-saving=false]").waitFor({ state: "attached" });
  await becomes("- Pay");
  await play(page, "<Control+Shift+z>");
  await becomes("- Pay\n- Ship");
});

test("a node takes a note and a link, a branch becomes tasks, and outlines go in and out", async () => {
  const { hub, page, node, becomes } = await openMap("# Plan\n- Pay", { viewport: PHONE, colorScheme: "dark" });
  await hub.admin.call("propose_decision", {
    title: "Charge through Stripe",
    rationale: "It covers every market of ours.",
  });

  await node("Pay").click();
  await play(page, "nBy June<Control+Enter>");
  await page.getByRole("complementary").getByText("By June").waitFor();
  await page.getByRole("button", { name: "Link", exact: true }).click();
  await page.getByRole("option", { name: "Charge through Stripe" }).waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await play(page, "<Enter>");
  await page.getByRole("link", { name: "Charge through Stripe" }).waitFor();
  await page.getByRole("button", { name: "More", exact: true }).click();
  await page.getByRole("menuitem", { name: "Import an outline" }).click();
  await page.getByRole("textbox").fill("  - Cards\n  - Wallets");
  await play(page, "<Control+Enter>");
  await becomes("- Pay [[D001]]\n  > By June\n  - Cards\n  - Wallets");
  expect(await seriousFaults(page)).toEqual([]);

  await page.getByRole("button", { name: "Turn into tasks" }).click();
  await page.getByRole("button", { name: "Make tasks" }).click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  expect((await hub.admin.call("list_tasks")).tasks).toHaveLength(3);
  await page.getByRole("button", { name: "More", exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Mermaid" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain('n2("Cards")');

  await page.getByRole("button", { name: "More", exact: true }).click();
  await page.getByRole("menuitem", { name: "Keys for the map" }).click();
  await page.getByRole("dialog").locator("kbd", { hasText: "Tab" }).waitFor();
});

test("a map of 5,000 nodes draws only what is in view, and any node can be found", async () => {
  const lines = Array.from({ length: 5000 }, (_, at) => `${at % 100 ? "  " : ""}- Idea ${at}`);
  const { page, node } = await openMap(`# Plan\n${lines.join("\n")}`);
  await page.getByRole("button", { name: "More", exact: true }).click();
  await page.getByRole("menuitem", { name: "Unfold everything" }).click();

  await play(page, "/idea 4321<Enter>");
  await expect.poll(() => node("Idea 4321").getAttribute("aria-selected"), PATIENT).toBe("true");
  expect((await node("Idea 4321").boundingBox()).y).toSatisfy((y) => y > 0 && y < 860);
  expect(await page.getByRole("treeitem").count()).toBeLessThan(100);

  await page.getByRole("link", { name: "Mind maps" }).first().click();
  await page.getByRole("searchbox").fill("4999");
  const hit = page.getByRole("link", { name: /^Idea 4999/ });
  await hit.waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await hit.click();
  await expect.poll(() => node("Idea 4999").getAttribute("aria-selected"), PATIENT).toBe("true");
});

test("a task takes an upload and a file of the drive, and shows them", async () => {
  const hub = await startHub();
  const { task } = await hub.admin.call("create_task", { title: "Draw the checkout" });
  await hub.admin.call("save_file", { path: "plans/fees.md", content: "Two percent" });
  const page = await openApp(hub, hub.admin, `/p/shop/board/${task.id}`);
  const attach = page.getByRole("button", { name: "Attach", exact: true });

  await attach.click();
  await upload(page, "log.txt", "It failed here", "menuitem");
  await page.getByRole("button", { name: /^log.txt/ }).click();
  await page.getByText("It failed here").waitFor();
  await play(page, "<Escape>");
  await attach.click();
  await page.getByRole("menuitem", { name: "From the drive" }).click();
  await page.getByRole("option", { name: "plans/fees.md" }).click();
  await page.getByRole("button", { name: /^fees.md/ }).waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("button", { name: "Detach fees.md" }).click();

  const attached = async () => (await hub.admin.call("list_attachments", { task_id: task.id })).files;
  await expect.poll(attached, PATIENT).toMatchObject([{ path: `Tasks/${task.id}/log.txt` }]);
});
