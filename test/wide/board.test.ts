import { expect, test } from "vitest";
import { startBoard } from "../support/board.ts";
import { openApp, PHONE, seriousFaults, visit } from "../support/chromium.ts";
import { callerAt } from "../support/hub.ts";

const BOARD = "/p/shop/board";
const SCRIPT = '<img src=x onerror="window.ran = 1"><script>window.ran = 1</script>';

const card = (page, key) => page.locator(`[data-task="${key}"]`);
const column = (page, name) => page.getByRole("region", { name, exact: true });
const soon = (read) => expect.poll(read, { timeout: 30_000 });
const keysIn = (page, name) =>
  soon(() =>
    column(page, name)
      .locator("[data-task]")
      .evaluateAll((cards) => cards.map((one) => one.dataset.task)),
  );

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a task moves by mouse and keyboard while a second browser watches through another hub process", async () => {
  const hub = await startBoard({ dialect: "postgres" });
  const [one, two, three] = [await hub.add("One"), await hub.add("Two"), await hub.add("Three", { column: "QA" })];
  const page = await openApp(hub, hub.admin, BOARD);
  const watcher = await openApp(await hub.another(), await hub.member("viewer", { role: "viewer" }), BOARD);
  await keysIn(watcher, "Todo").toEqual([one, two]);

  const [from, to] = [await centreOf(card(page, one)), await centreOf(card(page, three))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y + 15, { steps: 8 });
  await column(page, "QA").locator(".drop-line").waitFor({ state: "attached" });
  await page.mouse.up();
  await keysIn(watcher, "QA").toEqual([three, one]);
  expect(page.url()).toMatch(/board$/);

  await card(page, one).focus();
  for (const key of ["ArrowLeft", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown"])
    await page.keyboard.press(key);
  for (const each of [watcher, page]) await keysIn(each, "QA").toEqual([three, two, one]);

  await card(watcher, one).press("Shift+ArrowRight");
  expect(await watcher.getByRole("button", { name: /New task/ }).count()).toBe(0);
  const run = await hub.qa.call("start_run", { task_id: one });
  await card(watcher, one).getByText("qa is working").waitFor();
  await callerAt(hub.url, run.token).call("move_task", { task_id: one, column: "In review" });
  await hub.qa.call("finish_run", { run_id: run.run_id, outcome: "completed" });
  await keysIn(watcher, "In review").toEqual([one]);
  await watcher.getByText("qa is working").waitFor({ state: "detached" });
});

test("a task that is flicked faster than the page draws lands under the pointer", async () => {
  const hub = await startBoard();
  const key = await hub.add("One");
  const page = await openApp(hub, hub.admin, BOARD);
  const path = [];
  for (const each of [card(page, key), column(page, "In progress"), column(page, "QA")])
    path.push(await centreOf(each));

  await card(page, key).evaluate(async (element, [from, over, to]) => {
    const steps = [
      ["mousedown", from],
      ["mousemove", over],
      ["mousemove", to],
      ["mouseup", to],
    ];
    for (const [type, { x, y }] of steps)
      await element.dispatchEvent(new MouseEvent(type, { bubbles: true, clientX: x, clientY: y }));
  }, path);

  await keysIn(page, "QA").toEqual([key]);
});

test("a finger that rests on a task drags it", async () => {
  const hub = await startBoard();
  const key = await hub.add("One", { column: "Backlog" });
  const page = await openApp(hub, hub.admin, BOARD, { viewport: PHONE, hasTouch: true, isMobile: true });
  const from = await centreOf(card(page, key));
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await page.locator(".lifted").waitFor();
  for (const x of [220, 280, 335]) await touch("touchMove", { ...from, x });
  await column(page, "Todo").locator(".drop-line").waitFor({ state: "attached" });
  await touch("touchEnd");
  await soon(async () => (await hub.admin.call("get_task", { task_id: key })).task.column).toBe("Todo");
});

test("a task is made, discussed and resumed, and script in it stays text", async () => {
  const hub = await startBoard();
  const page = await openApp(hub, hub.admin, BOARD);
  await page.getByText("No tasks yet").waitFor();
  await page.keyboard.press("c");
  await page.getByLabel("Title").fill(SCRIPT);
  await page.getByLabel("Description").fill(`${SCRIPT}\n\n[here](javascript:window.ran=1)`);
  await page.getByLabel("Column").selectOption("Todo");
  await page.keyboard.press("Control+Enter");
  await card(page, "SHOP-1").click();
  const panel = page.getByRole("dialog", { name: "SHOP-1", exact: true });
  await panel.getByText("No supervisor is running").waitFor();

  for (let count = 0; count < 3; count++) {
    const { run_id } = await hub.dev.call("start_run", { task_id: "SHOP-1" });
    const report = { summary: SCRIPT, findings: [{ message: SCRIPT }], cost_usd: 0.5 };
    await hub.dev.call("finish_run", { run_id, outcome: "failed", ...report });
  }
  await panel.getByText("It was set aside").waitFor();
  await panel.getByText("$1.50").waitFor();
  await panel.getByLabel("Comment").fill(`Try again ${SCRIPT}`);
  await panel.getByRole("button", { name: "Comment" }).click();
  await panel.locator(".entry").getByText(`Try again ${SCRIPT}`).waitFor();
  await panel.getByText("No supervisor is running").waitFor();
  expect(await panel.getByRole("heading", { name: SCRIPT }).count()).toBe(1);
  expect(await page.evaluate("[window.ran, document.querySelector('#app img, #app script, a[href^=java]')]")).toEqual([
    undefined,
    null,
  ]);

  await page.keyboard.press("Escape");
  await card(page, "SHOP-1").click();
  await panel.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Title").fill("Mine");
  await hub.admin.call("update_task", { task_id: "SHOP-1", title: "Theirs", description: "Kept" });
  await panel.getByRole("heading", { name: "Theirs" }).waitFor();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Changed meanwhile: title").waitFor();
  await page.getByRole("button", { name: "Save" }).click();
  await panel.getByRole("heading", { name: "Mine" }).waitFor();
  await panel.getByText("Kept").waitFor();
});

test("a long column loads as it is scrolled, and filters narrow it", async () => {
  const hub = await startBoard();
  for (let count = 1; count <= 80; count++) await hub.add(`Chore ${count}`, { labels: count === 70 ? ["bug"] : [] });
  const page = await openApp(hub, hub.admin, BOARD);
  await soon(async () => {
    await page.locator("[data-task]").last().scrollIntoViewIfNeeded();
    return page.locator("[data-task]").count();
  }).toBe(80);
  await page.getByRole("button", { name: "Label" }).click();
  await page.getByRole("menuitem", { name: "bug" }).click();
  await keysIn(page, "Todo").toEqual(["SHOP-70"]);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByLabel("Search tasks").fill("shop-42");
  await keysIn(page, "Todo").toEqual(["SHOP-42"]);
});

test("an admin adds a column, and clears a task from the inbox", async () => {
  const hub = await startBoard();
  const task_id = await hub.add("Reviewed", { column: "In review" });
  const page = await openApp(hub, hub.admin, "/p/shop/settings/workflow");
  await page.getByRole("button", { name: "Add a column" }).click();
  await page.getByLabel("Name").fill("Staging");
  await page.getByLabel("Status").selectOption("in_review");
  await page.getByLabel("Who takes its tasks").selectOption("Any qa agent");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Manage Staging" }).waitFor();
  await page.goto("/p/shop/inbox");
  await page.getByRole("button", { name: "Move to Staging" }).click();
  await page.getByText("Nothing needs you").waitFor();
  expect((await hub.qa.call("get_agent_queue")).tasks).toMatchObject([{ id: task_id }]);
});

test.each(["light", "dark"])("axe finds nothing serious on the board's screens: %s", async (colorScheme) => {
  const hub = await startBoard();
  await hub.admin.call("create_sprint", { name: "One" });
  const task_id = await hub.add("Run", { sprint_id: "One", labels: ["bug"], due_date: "2020-01-01", priority: "high" });
  await hub.add("Waits", { blocked_by: [task_id], parent_id: task_id, column: "In review" });
  const { run_id } = await hub.dev.call("start_run", { task_id });
  const report = {
    cost_usd: 1,
    decisions: ["D1"],
    findings: [{ message: "Redis", path: "a.ts" }],
    branch: "agent/SHOP-1",
  };
  await hub.dev.call("finish_run", { run_id, outcome: "failed", ...report });
  await hub.dev.call("start_run", { task_id, ttl_seconds: 600 });
  await hub.dev.call("report_heartbeat", { supervisor_id: "one", ttl_seconds: 600 });
  const page = await openApp(hub, hub.admin, BOARD, { colorScheme });
  for (const [path, text] of Object.entries({
    board: "dev is working",
    "board/SHOP-1": "Redis",
    "inbox/SHOP-2": "Move to Done",
    sprints: "0 of 1 finished",
    "settings/workflow": "Owned by dev",
    "settings/usage": "By task",
    "settings/members": "Running",
  })) {
    await visit(page, `/p/shop/${path}`);
    await page.getByText(text).waitFor();
    expect.soft(await seriousFaults(page), path).toEqual([]);
  }
});
