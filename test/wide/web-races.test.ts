import { expect, test } from "vitest";
import { burst, newPage, openApp, visit } from "../support/chromium.ts";
import { startHub } from "../support/hub.ts";

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/** Keeps the requests to an address back, until the function that it gives is called. */
async function holdBack(page, address) {
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  await page.route(address, (route) => released.then(() => route.fallback()));
  return release;
}

test("no key is lost to a page that is loading, a dialog that is closing or a menu that is opening", async () => {
  const hub = await startHub();
  const page = await openApp(hub, hub.admin, "/p/shop/decisions");
  const search = page.getByRole("searchbox", { name: "Search everything" });
  await page.getByRole("button", { name: "New decision" }).click();
  const release = await holdBack(page, /search-page/);

  await burst(page, "Escape", "g", "f");
  await page.keyboard.type("big dog%41");
  release();
  await page.waitForURL(/q=big/);
  await page.reload();
  expect(await search.inputValue()).toBe("big dog%41");

  await page.getByRole("button", { name: "Account: admin" }).focus();
  await burst(page, "Enter", "ArrowDown");
  expect(await page.locator(":focus").innerText()).toBe("Light theme");
});

test("what is meant for one proposal never approves the next", async () => {
  const hub = await startHub();
  const agent = await hub.member("scout", { agent: "dev" });
  for (const title of ["Use Kafka", "Use Redis", "Use Mongo"])
    await agent.call("propose_decision", { title, rationale: "It is what the others use." });
  const page = await openApp(hub, hub.admin, "/p/shop/inbox/D003");
  const approvals = [];
  page.on(
    "request",
    (request) => request.url().endsWith("/approve") && approvals.push(request.postDataJSON().decision),
  );
  const approve = page.getByRole("button", { name: "Approve" });

  await page.getByRole("button", { name: "Reject" }).click();
  const device = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000;
  const typeInOneBreath = (key) => device.send("Input.dispatchKeyEvent", { type: "keyDown", key, timestamp });
  await hub.admin.call("approve", { decision: 3 });
  await page.getByText("This no longer waits").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  const field = page.getByLabel("A request to try");
  await field.click();
  await typeInOneBreath("o");
  await hub.admin.call("retire", { decision: 3 });
  await field.waitFor({ state: "detached" });
  await typeInOneBreath("j");
  expect(await page.locator("h2.title").allInnerTexts()).toEqual(["Use Mongo"]);

  await page.getByRole("link", { name: /Use Redis.*scout/ }).click();
  await approve.click();
  await heading(page, "Use Kafka");
  await approve.dispatchEvent("click", { detail: 2 });
  await page.getByRole("button", { name: "Reject" }).click();
  await page.getByLabel("Reason").waitFor();
  expect(approvals).toEqual([expect.stringContaining("002")]);
});

test("a form keeps its text through a failing hub, a renamed project and another's edit", async () => {
  const hub = await startHub();
  const { id } = await hub.admin.call("store_memory", { title: "Staging", content: "It is reset weekly." });
  const page = await openApp(hub, hub.admin, `/p/shop/memories/${id}`);
  const text = page.getByLabel("What should be remembered?");
  const save = page.getByRole("button", { name: "Save" });
  await page.getByRole("button", { name: "Edit" }).click();
  await text.fill("It is reset nightly.");
  // Playwright declines to discard it, each time that it is asked.
  for (const key of ["Escape", "Escape"]) await page.keyboard.press(key);

  const busy = { outcome: "failed", envelope: { error: { code: "rate_limited", reason: "Too many requests." } } };
  await page.route(/whoami/, (route) => route.fulfill({ status: 429, json: busy }), { times: 1 });
  await hub.admin.call("update_project", { project: "shop", name: "store" });
  await page.getByRole("button", { name: "Project: store" }).waitFor();
  await hub.admin.call("update_memory", { id, title: "Staging data", content: "It is never reset." });
  await heading(page, "Staging data");

  await save.click();
  await page.getByText("Changed meanwhile: content").waitFor();
  await save.click();
  await text.waitFor({ state: "detached" });
  expect(await hub.admin.call("get_memory", { id })).toMatchObject({
    title: "Staging data",
    content: "It is reset nightly.",
  });
});

test("a form that was closed before its answer came does not close the next", async () => {
  const hub = await startHub();
  const page = await openApp(hub, hub.admin, "/p/shop/board");
  const release = await holdBack(page, /create_task/);
  await page.getByText("No tasks yet").waitFor();

  await page.keyboard.type("cOne\n");
  page.once("dialog", (question) => question.accept());
  await page.keyboard.press("Escape");
  await page.keyboard.type("cTwo");
  const answer = await page.evaluateHandle(() => ({
    isShown: new Promise((resolve) =>
      new MutationObserver(() => resolve()).observe(document.querySelector(".toasts"), { childList: true }),
    ),
  }));
  release();
  await answer.evaluate(({ isShown }) => isShown);

  expect(await page.getByLabel("Title").inputValue()).toBe("Two");
});

test("a double click spares the control that comes next, and a form that is taken away hands back its text", async () => {
  const hub = await startHub();
  const { call } = hub.admin;
  const kim = await hub.member("kim", { projects: ["shop", (await call("create_project", { name: "blog" })).name] });
  for (const title of ["One", "Two"]) await call("create_task", { project: "shop", title });
  await call("create_task", { project: "shop", title: "Three", blocked_by: ["SHOP-1", "SHOP-2"] });
  const page = await openApp(hub, kim, "/p/shop/board/SHOP-3");
  const writes = [];
  page.on("request", (request) => request.url().endsWith("block_task") && writes.push(request.postDataJSON().on));

  const first = page.getByRole("button", { name: "Remove SHOP-1" });
  await first.click();
  await first.waitFor({ state: "detached" });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Description").fill("Half a thought");
  expect(writes).toEqual([["SHOP-1"]]);

  await call("update_member", { member: kim.id, leave: ["shop"] });
  await page.getByRole("figure", { name: "your text" }).getByText("Half a thought").waitFor();
  expect(await page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")).toBe(false);
  await page.getByRole("button", { name: "Done" }).click();
  await call("update_member", { member: kim.id, join: ["shop"] });
  await heading(page, "Three");
});

test("saving a project, a sprint, a member or a column keeps what another admin saved meanwhile", async () => {
  const hub = await startHub();
  const { call } = hub.admin;
  await call("create_sprint", { name: "One" });
  const page = await newPage({ baseURL: hub.url, extraHTTPHeaders: hub.admin.headers });
  // The page hears of no change, as when both save in the same moment.
  await page.route(/api\/events/, () => {});
  await page.goto("/p/shop/settings/project");
  const save = page.getByRole("button", { name: "Save" });
  const rename = async (name, meanwhile) => {
    await page.getByRole("dialog").getByLabel("Name").fill(name);
    await meanwhile();
    await save.click();
  };
  const edit = async (name) => {
    await page.getByRole("button", { name: `Manage ${name}` }).click();
    await page.getByRole("menuitem", { name: "Edit" }).click();
  };

  await page.getByRole("button", { name: "Edit" }).click();
  await rename("store", () => call("update_project", { project: "shop", description: "Theirs" }));
  await save.waitFor({ state: "detached" });
  expect((await call("list_projects")).projects).toMatchObject([{ name: "store", description: "Theirs" }]);

  await visit(page, "/p/store/sprints");
  await edit("One");
  await rename("Two", () => call("update_sprint", { sprint_id: "One", goal: "Theirs" }));
  await save.waitFor({ state: "detached" });
  expect((await call("list_sprints")).sprints).toMatchObject([{ name: "Two", goal: "Theirs" }]);

  const agent = await hub.member("dev", { agent: "dev", projects: ["store"] });
  await visit(page, "/p/store/settings/members");
  await edit("dev");
  await rename("Night shift", () => call("update_member", { member: agent.id, description: "Theirs" }));
  await save.waitFor({ state: "detached" });
  expect((await agent.call("whoami")).member).toMatchObject({ name: "Night shift", description: "Theirs" });

  await visit(page, "/p/store/settings/workflow");
  await edit("Backlog");
  const [first, ...others] = (await call("get_workflow")).columns;
  const theirs = [{ ...first, human: true }, ...others.reverse()];
  await rename("Ideas", () => call("set_workflow", { columns: theirs }));
  await page.getByText("Someone changed the columns").waitFor();
  await save.click();
  await save.waitFor({ state: "detached" });
  expect((await call("get_workflow")).columns).toEqual(theirs.with(0, { ...theirs[0], name: "Ideas" }));
});
