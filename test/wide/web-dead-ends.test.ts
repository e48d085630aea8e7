import { expect, test } from "vitest";
import { startBoard } from "../support/board.ts";
import { openApp, seriousFaults, visit } from "../support/chromium.ts";

const PATIENT = { timeout: 30_000 };

const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
const shows = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const choose = async (page, menu, item) => {
  await press(page, menu);
  await page.getByRole("menuitem", { name: item }).click();
};

test("a sprint is completed with its result, hands on what is unfinished, and can be deleted", async () => {
  const hub = await startBoard();
  for (const name of ["One", "Two"]) await hub.admin.call("create_sprint", { name });
  await hub.admin.call("update_sprint", { sprint_id: "One", status: "active" });
  for (const column of ["Done", "Todo", "Todo"]) await hub.add("Refund emails", { sprint: "One", column });
  const page = await openApp(hub, hub.admin, "/p/shop/sprints");

  await choose(page, "Manage One", "Add a retrospective");
  await page.getByLabel("Went well").fill("Reviews were quick");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await Promise.all([asked, press(page, "Close")]);
  await press(page, "Save");
  await page.locator(".page-body .card").getByText("Reviews were quick").waitFor();

  await choose(page, "Manage One", "Complete");
  await shows(page, "2 unfinished tasks");
  expect(await seriousFaults(page)).toEqual([]);
  await press(page, "Complete");
  await shows(page, "0 of 2 finished");
  await choose(page, "Manage Two", "Delete");
  await press(page, "Delete");
  await page.getByText("0 of 2 finished").waitFor({ state: "detached" });
  await shows(page, "1 of 3 finished");
});

test("a task shows its issue, takes a second assignee, moves past Cancelled, and is restored", async () => {
  const hub = await startBoard();
  await hub.admin.call("set_workflow", {
    columns: [
      { name: "Todo", status: "todo" },
      { name: "In review", status: "in_review", human: true },
      { name: "Cancelled", status: "cancelled" },
      { name: "Done", status: "done" },
    ],
  });
  const issue = "https://forge.example/shop/issues/41";
  const task_id = await hub.add("Refund emails", { column: "In review", assignees: ["dev"], issue });
  await hub.dev.call("record_pull_request", {
    task_id,
    url: "https://forge.example/shop/pull/42",
    number: 42,
    state: "open",
  });
  await hub.dev.call("report_usage", { task_id, tokens_in: 900 });
  const page = await openApp(hub, hub.admin, `/p/shop/board/${task_id}`);

  expect(await page.getByRole("link", { name: "#41" }).getAttribute("href")).toBe(issue);
  await page.getByRole("link", { name: "#42" }).waitFor();
  await shows(page, "Move to Done");
  await choose(page, "Assignee: dev", "qa");
  await shows(page, /dev, qa|qa, dev/);

  await choose(page, "Column: In review", "Todo");
  await shows(page, /--as (dev|qa)@example.com --project/);
  await hub.dev.call("start_run", { task_id });
  await shows(page, "dev is working");
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.message()) < 3 ? dialog.dismiss() : dialog.accept()));
  await choose(page, "Column: Todo", "In review");
  await page.getByRole("button", { name: /^Assignee: / }).click();
  await page.getByRole("menuitem", { name: "dev" }).click();
  expect((await hub.admin.call("get_task", { task_id })).runs).toMatchObject([{ outcome: "running" }]);
  await choose(page, "Column: Todo", "In review");
  await shows(page, "Move to Done");
  expect(asked).toEqual(Array(3).fill(expect.stringContaining("stops the run")));

  await choose(page, `More for ${task_id}`, "Delete");
  await press(page, "Delete");
  await shows(page, "No tasks yet");
  await choose(page, "More for the board", "Deleted tasks");
  await shows(page, "Refund emails");
  await press(page, `Restore ${task_id}`);
  await shows(page, `${task_id} is back in In review.`);

  await visit(page, "/p/shop/settings/usage");
  await shows(page, "Not reported");
  await shows(page, "By member");
  expect(await page.getByText("$0.00").count()).toBe(0);
});

test("a card that the keyboard moves stays in view, past the first page and the window's edge", async () => {
  const hub = await startBoard();
  for (let count = 0; count < 25; count++) await hub.add(`Task ${count}`);
  const page = await openApp(hub, hub.admin, "/p/shop/board", { viewport: { width: 900, height: 500 } });
  const card = page.locator('[data-task="SHOP-1"]');
  const expectAt = async (column, place) => {
    const keys = async () => (await hub.admin.call("list_tasks", { column })).tasks.map(({ id }) => id);
    await expect.poll(async () => (await keys()).indexOf("SHOP-1"), PATIENT).toBe(place);
    const isInView = ({ x, y, width, height }) => x + width <= 901 && y + height <= 501;
    await expect.poll(async () => isInView(await card.boundingBox()), PATIENT).toBe(true);
  };

  await card.focus();
  for (let place = 1; place <= 18; place++) {
    await page.locator(`[data-task="SHOP-${place + 1}"]`).waitFor({ state: "attached" });
    await page.keyboard.press("Shift+ArrowDown");
  }
  await expectAt("Todo", 18);
  for (let step = 0; step < 4; step++) await page.keyboard.press("Shift+ArrowRight");
  await expectAt("Done", 0);
});

test("the way back keeps a list's filters and place; a shared convention loses its category, with a history", async () => {
  const hub = await startBoard();
  for (let count = 0; count < 30; count++) {
    const rule = { content: `Refund rule ${count} of kind k${count}x`, category: "billing", scope: "shared" };
    await hub.admin.call("store_convention", rule);
  }
  const page = await openApp(hub, hub.admin, "/p/shop/conventions");
  const scrolled = () => page.locator(".page-body").evaluate((body) => body.scrollTop);
  await page.getByRole("searchbox").fill("refu");
  await page.waitForURL(/q=refu/);
  await page.locator("mark").nth(29).waitFor();
  const row = page.locator("[data-row]").nth(24);
  await row.scrollIntoViewIfNeeded();
  const place = await scrolled();
  expect(place).toBeGreaterThan(0);

  for (const goBack of [() => page.goBack(), () => page.keyboard.press("Escape")]) {
    await row.click();
    await shows(page, "History");
    await goBack();
    expect(await page.getByRole("searchbox").inputValue()).toBe("refu");
    await expect.poll(scrolled, PATIENT).toBe(place);
  }

  await row.click();
  await press(page, "Edit");
  await page.getByLabel("Category").fill("");
  await press(page, "Save");
  await page.getByText("Billing", { exact: true }).waitFor({ state: "detached" });
  await expect.poll(() => page.locator("aside .links button").count(), PATIENT).toBe(2);
  await page.locator("aside .links button").first().click();
  await page.locator("del").getByText("billing").waitFor();
});
