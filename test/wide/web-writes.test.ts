import { expect, test } from "vitest";
import { CLI_CLIENT, OAUTH_PATH } from "../../src/core/projects/hub-client.ts";
import { browserProxy } from "../support/browser-proxy.ts";
import { newPage, openApp, visit } from "../support/chromium.ts";
import { NO_LIMITS, startHub } from "../support/hub.ts";
import { PASSWORD } from "../support/sign-in.ts";

const PATIENT = { timeout: 30_000 };
const SHOP = { project: "shop" };

const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
const shows = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const field = (page, label) =>
  page
    .getByRole("dialog")
    .last()
    .getByLabel(new RegExp(`^${label}`));
const choose = async (page, menu, item) => {
  await press(page, menu);
  await page.getByRole("menuitem", { name: item }).click();
};

async function throughProxy(path, prepare = async (hub) => hub.admin) {
  const hub = await startHub({ env: NO_LIMITS });
  const proxy = await browserProxy(hub);
  const page = await openApp(proxy, await prepare(hub), `/p/shop${path}`);
  return { hub, proxy, page };
}

test("a write whose reply is lost happens once, even if the form is changed before the next try", async () => {
  const { hub, proxy, page } = await throughProxy("/board");
  const titles = async () => (await hub.admin.call("list_tasks", SHOP)).tasks.map(({ title }) => title).sort();
  const createUnanswered = async (title) => {
    await press(page, "New task");
    await field(page, "Title").fill(title);
    proxy.loses = /create_task/;
    await press(page, "Create task");
    await shows(page, "may or may not be saved");
    proxy.loses = null;
  };

  await createUnanswered("Refund emails");
  await press(page, "Create task");
  await shows(page, "Created SHOP-1.");
  await createUnanswered("Retry paymnets");
  await field(page, "Title").fill("Retry payments");
  await press(page, "Create task");
  await shows(page, "Your earlier try was saved after all");
  expect(await titles()).toEqual(["Refund emails", "Retry paymnets"]);
  await press(page, "Cancel");

  // The page has read the new revision by the next try, which is no change of the writer's.
  await page.getByText("Retry paymnets").click();
  await press(page, "Edit");
  await field(page, "Title").fill("Retry payments");
  proxy.loses = /update_task/;
  await press(page, "Save");
  await shows(page, "may or may not be saved");
  proxy.loses = null;
  await press(page, "Save");
  await page.getByRole("dialog", { name: "Edit SHOP-2" }).waitFor({ state: "detached" });

  proxy.loses = /update_task/;
  await choose(page, "Priority: Medium", "High");
  await shows(page, "got no reply was saved after all");
  expect(await page.getByText("may or may not be saved").count()).toBe(0);
});

test("a comment whose reply is lost is posted once, even after another write and a reload", async () => {
  const { hub, proxy, page } = await throughProxy("/board");
  const task = { task_id: "SHOP-1" };
  const draft = page.getByRole("textbox", { name: "Comment" });
  const isEmptied = () => expect.poll(() => draft.inputValue(), PATIENT).toBe("");
  await hub.admin.call("create_task", { ...SHOP, title: "Refund emails" });
  const kim = await hub.member("kim");
  await page.getByText("Refund emails").click();
  const sendUnanswered = async (text) => {
    await draft.fill(text);
    proxy.holds = /add_task_comment/;
    await press(page, "Comment");
    await expect.poll(() => proxy.held.length, PATIENT).toBe(1);
  };
  const reload = async () => {
    await page.reload();
    proxy.release();
  };
  page.on("dialog", (dialog) => dialog.accept());

  await sendUnanswered("Seen on staging");
  await kim.call("add_task_comment", { ...task, body: "Here too" });
  await reload();
  await choose(page, "Priority: Medium", "High");
  await page.getByRole("button", { name: "Priority: High" }).waitFor();
  await press(page, "Comment");
  await isEmptied();

  // As the newest comment, it is seen to have arrived.
  await sendUnanswered("Seen on staging");
  await reload();
  await isEmptied();
  const { comments } = await hub.admin.call("get_task", task);
  expect(comments.map(({ body }) => body)).toEqual(["Seen on staging", "Here too", "Seen on staging"]);

  await press(page, "Close");
  const create = async () => {
    await press(page, "New task");
    await field(page, "Title").fill("Retry payments");
    await press(page, "Create task");
  };
  proxy.holds = /create_task/;
  await create();
  await expect.poll(() => proxy.held.length, PATIENT).toBe(1);
  await reload();
  await create();
  await shows(page, "You sent this before");
  expect((await hub.admin.call("list_tasks", SHOP)).tasks).toHaveLength(2);
});

test("a click that was saved during a long outage does not answer for the same click later on", async () => {
  const { hub, proxy, page } = await throughProxy("/settings/members");
  const isDisabled = async () =>
    Boolean(
      (await hub.admin.call("list_members", { include_disabled: true })).members.find(({ name }) => name === "lee")
        .disabled_at,
    );
  await hub.member("lee");
  proxy.loses = /update_member|api\/writes/;
  await choose(page, "Manage lee", "Disable");
  await shows(page, "may or may not be saved");
  await expect
    .poll(() => proxy.requests.filter((line) => line.includes("/writes/")).length, PATIENT)
    .toBeGreaterThan(6);
  proxy.loses = null;
  await shows(page, "got no reply was saved after all");
  await hub.admin.call("update_member", { member: "lee@example.com", disabled: false });
  await choose(page, "Manage lee", "Disable");
  await shows(page, "lee is disabled.");
  expect(await isDisabled()).toBe(true);

  await choose(page, "Manage lee", "Let in again");
  proxy.loses = /create_reset_link/;
  await choose(page, "Manage lee", "New invitation or reset link");
  await shows(page, "No link came back for lee.");
  proxy.loses = null;
  await choose(page, "Manage lee", "New invitation or reset link");
  await shows(page, "A link for lee");
});

test("text that is changed or put back after a lost reply is neither dropped nor posted twice", async () => {
  const { hub, proxy, page } = await throughProxy("/board");
  const read = () => hub.admin.call("get_task", { task_id: "SHOP-1" });
  await hub.admin.call("create_task", { ...SHOP, title: "Refund emails" });
  await page.getByText("Refund emails").click();
  await press(page, "Edit");
  await field(page, "Labels").fill("oops");
  proxy.loses = /update_task/;
  await press(page, "Save");
  await shows(page, "may or may not be saved");
  proxy.loses = null;
  await field(page, "Labels").fill("");
  await press(page, "Save");
  await shows(page, "Your earlier try was saved after all");
  await press(page, "Save");
  await page.getByRole("dialog", { name: "Edit SHOP-1" }).waitFor({ state: "detached" });
  expect((await read()).task.labels).toEqual([]);

  const draft = page.getByRole("textbox", { name: "Comment" });
  const comment = (text) => draft.fill(text).then(() => press(page, "Comment"));
  proxy.loses = /add_task_comment|api\/writes/;
  await comment("Ship it on Mondy");
  await shows(page, "may or may not be saved");
  await draft.fill("Ship it on Monday");
  proxy.loses = null;
  await press(page, "Comment");
  await shows(page, "Your earlier try was saved after all");
  expect((await read()).comments).toHaveLength(1);

  // It reads like the newest comment, but never arrives.
  proxy.down = /add_task_comment/;
  const asked = page.waitForResponse(/api\/writes/);
  await comment("Ship it on Mondy");
  await asked;
  await shows(page, "may or may not be saved");
  proxy.down = null;
  await press(page, "Comment");
  await expect.poll(async () => (await read()).comments.length, PATIENT).toBe(2);
});

test("an edit names every field that another has changed, even if the page had not heard of it", async () => {
  const { hub, proxy, page } = await throughProxy("/memories");
  const { id } = await hub.admin.call("store_memory", { ...SHOP, title: "Staging", content: "It resets nightly" });
  proxy.down = /api\/events/;
  await page.goto(`/p/shop/memories/${id}`);
  await press(page, "Edit");
  await field(page, "Title").fill("My title");
  await field(page, "Tags").fill("Staging,email");
  await hub.admin.call("update_memory", { id, title: "Their title", content: "Their text", tags: ["theirs"] });
  await press(page, "Save");
  await shows(page, "Changed meanwhile: title to “Their title”; tags to “theirs”.");
  await field(page, "What should").fill("My text");
  await press(page, "Save");
  await shows(page, "Changed meanwhile: content to “Their text”.");

  // The writer's own tags come back tidied, which is no change of another's.
  proxy.loses = /update_memory/;
  await press(page, "Save");
  await shows(page, "may or may not be saved");
  proxy.loses = null;
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await hub.admin.call("get_memory", { id })).toMatchObject({ content: "My text", revision_count: 3 });
});

test("a long plan outlasts a reload, and becomes a decision although its title is taken", async () => {
  const { hub, page } = await throughProxy("/check");
  await hub.admin.call("propose_decision", { ...SHOP, title: "Queue in SQL", rationale: "One database is enough." });
  const plan = "Poll the jobs table once a second. ".repeat(200).trim();
  await page.getByLabel("What are you about to do?").fill(plan);
  await page.getByLabel("Files you will touch").fill("src/jobs.ts");
  await page.waitForURL(/files=/);
  await page.reload();
  await press(page, "Record it as a decision");
  await field(page, "Title").fill("Queue in SQL");
  await press(page, "Record decision");
  await press(page, "Supersede D001 instead");
  await press(page, "Record decision");
  await shows(page, "Decision recorded.");
  const { decision } = await hub.admin.call("show_decision", { ...SHOP, decision: "D2" });
  expect(decision).toMatchObject({ supersedes: 1, rationale: plan, files: ["src/jobs.ts"] });
});

test("a decision can still be recorded after someone else has answered its question", async () => {
  const { hub, page } = await throughProxy("/inbox");
  await hub.admin.call("flag_question", { ...SHOP, question: "Which broker?" });
  await press(page, "Decide");
  await field(page, "Title").fill("Poll a table");
  await field(page, "Rationale").fill("A broker is one more thing to run.");
  const theirs = { title: "Queue in SQL", rationale: "One database is enough.", resolves_questions: ["Q1"] };
  await hub.admin.call("propose_decision", { ...SHOP, ...theirs });
  await shows(page, "D001 has answered Q1 meanwhile.");
  await press(page, "Record decision");
  await shows(page, "Decision recorded.");
});

test("typed triggers stay when someone else ends the decision", async () => {
  const { hub, page } = await throughProxy("/decisions");
  await hub.admin.call("propose_decision", { ...SHOP, title: "Queue in SQL", rationale: "One database is enough." });
  await page.getByText("Queue in SQL").click();
  await press(page, "Set triggers");
  await field(page, "Rules out").fill("Kafka");
  await hub.admin.call("retire", { ...SHOP, decision: "D1", reason: "No jobs are left." });
  await shows(page, "No jobs are left.");
  expect(await field(page, "Rules out").inputValue()).toBe("Kafka");
  await press(page, "Save");
  const saved = async () => JSON.stringify(await hub.admin.call("show_decision", { ...SHOP, decision: "D1" }));
  await expect.poll(saved, PATIENT).toContain('"avoid":["Kafka"]');
});

test("a corrected invitation gives its new link, even if the first reply is lost", async () => {
  const { hub, proxy, page } = await throughProxy("/settings/members");
  await hub.admin.call("invite_member", { name: "Noa", email: "noa@exmaple.com" });
  await choose(page, "Manage Noa", "Edit");
  await field(page, "Email").fill("noa@example.com");
  proxy.loses = /update_member/;
  await press(page, "Save");
  await shows(page, "it will not be done twice");
  await shows(page, "noa@example.com");
  proxy.loses = null;
  await press(page, "Save");
  await shows(page, "A link for Noa");

  const asked = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(() => asked.push(dialog.message())));
  await page.evaluate("history.pushState(null, '', location.href), history.back()");
  await expect.poll(() => asked, PATIENT).toEqual([expect.stringContaining("cannot be shown again")]);
  await shows(page, "A link for Noa");
});

test("what was typed goes only with its writer's consent, and errors name fields as the form does", async () => {
  const { hub, page } = await throughProxy("/board");
  await hub.admin.call("create_task", { ...SHOP, title: "Refund emails" });
  const asked = [];
  let agrees = false;
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    return agrees ? dialog.accept() : dialog.dismiss();
  });

  await page.getByText("Refund emails").click();
  await page.getByLabel("Comment").fill("Half a thought");
  await page.reload();
  expect(await page.getByLabel("Comment").inputValue()).toBe("Half a thought");

  await visit(page, "/p/shop/sprints");
  await press(page, "New sprint");
  await field(page, "Name").fill("Spring");
  await press(page, "Close");
  await page.evaluate("history.back()");
  await expect.poll(() => asked, PATIENT).toEqual(["confirm", "confirm"]);
  await page.evaluate("location.reload()");
  await expect.poll(() => asked.at(-1), PATIENT).toBe("beforeunload");
  expect(await field(page, "Name").inputValue()).toBe("Spring");
  expect(await page.evaluate("location.pathname")).toBe("/p/shop/sprints");

  await field(page, "Starts").fill("2030-02-01");
  await field(page, "Ends").fill("2030-01-01");
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toMatch(/^[^_]* is before [^_]*$/);
  agrees = true;
  await page.evaluate("history.back()");
  await page.getByLabel("Comment").waitFor();

  await hub.admin.call("delete_task", { task_id: "SHOP-1", confirm: true });
  expect(await page.getByRole("figure", { name: "your comment" }).innerText()).toContain("Half a thought");
  await shows(page, "SHOP-1 was deleted. Those that can be restored are under Deleted tasks");
});

test("an upload stays in view on other pages, says when it fails, and never replaces an attachment", async () => {
  const { hub, proxy, page } = await throughProxy("/board");
  await hub.admin.call("create_task", { ...SHOP, title: "Refund emails" });
  const attach = async (text) => {
    const chooser = page.waitForEvent("filechooser");
    await choose(page, "Attach", "Upload…");
    await (await chooser).setFiles({ name: "log.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  };
  const uploads = page.getByRole("region", { name: "Uploads" });

  await page.getByText("Refund emails").click();
  await attach("first");
  await page.getByRole("button", { name: "Detach log.txt" }).waitFor();
  proxy.loses = /^PUT|api\/writes/;
  await attach("second");
  await uploads.getByText("The hub did not answer").waitFor();
  await visit(page, "/p/shop/decisions");
  await shows(page, "No decisions yet");
  const attached = async () => (await hub.admin.call("list_attachments", { task_id: "SHOP-1" })).files;
  const second = (await attached()).find(({ name }) => name === "log (2).txt");
  await hub.admin.call("move_file", { ...SHOP, file: second.id, to: "second.txt" });
  proxy.loses = /api\/writes/;
  await press(page, "Try again");
  await uploads.waitFor({ state: "detached" });

  // Once the hub can be asked, a failure that was none goes by itself.
  await visit(page, "/p/shop/board/SHOP-1");
  proxy.loses = /^PUT|api\/writes/;
  await attach("third");
  await shows(page, "The hub did not answer");
  proxy.loses = null;
  await expect.poll(() => uploads.count(), PATIENT).toBe(0);

  const names = (await attached()).map(({ name, version }) => `${name} ${version}`);
  expect(names.sort()).toEqual(["log (2).txt 1", "log.txt 1", "second.txt 1"]);
  const { entries } = await hub.admin.call("get_audit_log");
  expect(entries.filter(({ action }) => action === "upload_file")).toHaveLength(3);
});

test("an unsent comment outlasts its tab and the right to send it, and goes at sign-out only with consent", async () => {
  const hub = await startHub();
  const kim = await hub.member("kim");
  await hub.admin.call("create_task", { ...SHOP, title: "Refund emails" });
  const first = await openApp(hub, kim, "/p/shop/board/SHOP-1");
  await first.getByRole("textbox", { name: "Comment" }).fill("Half a thought");
  const page = await first.context().newPage();
  await first.close();

  await page.goto("/p/shop/board/SHOP-1");
  expect(await page.getByRole("textbox", { name: "Comment" }).inputValue()).toBe("Half a thought");
  await hub.admin.call("update_member", { member: kim.id, role: "viewer" });
  expect(await page.getByRole("figure", { name: "your comment" }).innerText()).toBe("Half a thought");

  await press(page, "Close");
  const questions = [];
  page.on("dialog", (dialog) => questions.push(dialog.message()) && dialog.accept());
  await choose(page, "Account: kim Viewer", "Sign out");
  await expect.poll(async () => JSON.stringify(await page.context().storageState()), PATIENT).not.toContain("thought");
  expect(questions).toEqual([expect.stringContaining("what you wrote on SHOP-1")]);
});

test("a map shows a node that was saved in an outage once that is over", async () => {
  const { hub, proxy, page } = await throughProxy("/maps");
  await hub.admin.call("create_mindmap", { ...SHOP, name: "Plan" });
  await page.getByRole("link", { name: /Plan/ }).click();
  await page.getByRole("treeitem", { name: "Plan" }).click();
  proxy.loses = /api\/tools\//;
  await page.keyboard.press("Tab");
  await page.keyboard.type("Refunds\n");
  await shows(page, "may or may not be saved");
  // The read that the change led to has given up too.
  await page.waitForTimeout(4000);

  proxy.loses = null;
  await page.getByText("may or may not be saved").waitFor({ state: "detached" });
  expect(await page.getByRole("treeitem", { name: "Refunds" }).count()).toBe(1);
});

test("saving an untouched file changes nothing, and deleting a map asks first", async () => {
  const { hub, proxy, page } = await throughProxy("/drive");
  await hub.admin.call("save_file", { ...SHOP, path: "mixed.txt", content: "one\r\ntwo\nthree\r" });
  await page.getByText("mixed.txt").click();
  await press(page, "Edit");
  await press(page, "Save");
  await page.getByRole("dialog", { name: "Edit" }).waitFor({ state: "detached" });
  expect((await hub.admin.call("get_file", { ...SHOP, file: "mixed.txt" })).file.version).toBe(1);

  await press(page, "Edit");
  await field(page, "Text").fill("mine");
  await hub.admin.call("save_file", { ...SHOP, path: "mixed.txt", content: "theirs", base_version: 1 });
  await hub.admin.call("move_file", { ...SHOP, file: "mixed.txt", to: "moved.txt" });
  await page.getByRole("heading", { name: "moved.txt" }).waitFor();
  await press(page, "Save");
  await shows(page, "save again to make yours the newest version");
  await press(page, "Save");
  await page.getByRole("dialog", { name: "Edit" }).waitFor({ state: "detached" });
  expect((await hub.admin.call("read_file", { ...SHOP, file: "moved.txt" })).content).toBe("mine");

  await hub.admin.call("create_mindmap", { ...SHOP, name: "Plan" });
  await visit(page, "/p/shop/maps");
  await page.getByRole("link", { name: /Plan/ }).click();
  await choose(page, "More", "Delete the map");
  await shows(page, "Delete this map?");
  await press(page, "Delete");
  await shows(page, "Deleted. You can restore it");

  await page.goBack();
  await shows(page, "The mind map “Plan” was deleted.");
  await page.getByRole("link", { name: "See the deleted maps" }).click();
  proxy.holds = /restore_mindmap/;
  await page.getByRole("button", { name: "Restore Plan" }).dblclick();
  proxy.release();
  await shows(page, "Restored Plan");
  expect(proxy.requests.filter((line) => line.includes("restore_mindmap"))).toHaveLength(1);
});

test("a member's change to what projects share says that it waits, is filed once, and offers no Approve", async () => {
  const { hub, page } = await throughProxy("/memories", (started) => started.member("kim"));
  const rule = await hub.admin.call("store_convention", { ...SHOP, content: "Write British English", scope: "shared" });
  const memory = await hub.admin.call("store_memory", { ...SHOP, content: "Staging resets nightly" });

  await visit(page, `/p/shop/memories/${memory.id}`);
  await choose(page, "More actions", "Share with all projects");
  await shows(page, "Proposed. It waits for an admin.");
  await visit(page, `/p/shop/conventions/${rule.id}`);
  await shows(page, "Write British English");
  await choose(page, "More actions", "Archive");
  await shows(page, "is not in force until an admin approves it");
  await choose(page, "More actions", "Archive");
  await shows(page, "Proposed already. It waits for an admin.");
  expect((await hub.admin.call("inbox", SHOP)).conventions).toHaveLength(1);

  await page.getByRole("link", { name: "A change by kim" }).click();
  await shows(page, "Agents are not told this until an admin approves it.");
  expect(await page.locator(".page-header button").allInnerTexts()).toEqual(["Edit"]);
  await visit(page, "/p/shop/inbox");
  await shows(page, "Waiting for an admin");
  expect(await page.locator("a[href$='/inbox']").first().innerText()).toBe("Inbox");
});

test("neither an overtaken change's Approve nor the Delete of another's memory is offered", async () => {
  const hub = await startHub();
  const [kim, agent] = [await hub.member("kim"), await hub.member("dev", { agent: "dev" })];
  const rule = await hub.admin.call("store_convention", { ...SHOP, content: "Write British English" });
  const change = await agent.call("update_convention", { ...SHOP, id: rule.id, content: "Write US English" });
  const page = await openApp(hub, kim, `/p/shop/conventions/${change.id}`);
  await page.getByRole("button", { name: "Approve" }).waitFor();

  await hub.admin.call("update_convention", { ...SHOP, id: rule.id, content: "Write plain English" });
  await shows(page, "This cannot be approved");
  expect(await page.locator(".page-header button").allInnerTexts()).toEqual([expect.stringContaining("Reject")]);

  const offersDelete = async (author, content) => {
    await visit(page, `/p/shop/memories/${(await author.call("store_memory", { ...SHOP, content })).id}`);
    await shows(page, content);
    await press(page, "More actions");
    await page.getByRole("menuitem", { name: "Archive" }).waitFor();
    const isOffered = await page.getByRole("menuitem", { name: "Delete" }).isVisible();
    await page.keyboard.press("Escape");
    return isOffered;
  };
  expect(await offersDelete(hub.admin, "Staging resets nightly")).toBe(false);
  expect(await offersDelete(kim, "Invoices are numbered by year")).toBe(true);
});

test("after an approval that got no reply, trying again cannot approve the next proposal", async () => {
  const { hub, proxy, page } = await throughProxy("/inbox");
  const agent = await hub.member("dev", { agent: "dev" });
  const propose = async (content) => (await agent.call("store_convention", { ...SHOP, content })).id;
  const ids = [
    await propose("Write British English"),
    await propose("Test with a real database"),
    await propose("Log as JSON"),
  ];
  await shows(page, "Log as JSON");
  await visit(page, `/p/shop/inbox/${ids[0]}`);
  await page.locator("h2.title", { hasText: "British" }).waitFor();
  proxy.loses = /tools\/approve/;
  await press(page, "Approve");
  await shows(page, "got no reply was saved after all");
  await shows(page, "This no longer waits. It has been dealt with.");
  expect(page.url()).toContain(ids[0]);
  const { entries } = await hub.admin.call("get_audit_log");
  expect(entries.filter(({ action }) => action === "approve")).toHaveLength(1);

  proxy.loses = null;
  proxy.holds = /tools\/approve/;
  await visit(page, `/p/shop/inbox/${ids[1]}`);
  await press(page, "Approve");
  await page.locator(`a[href$='${ids[1]}']`).waitFor({ state: "detached" });
  proxy.release();
  await page.waitForURL(`**/${ids[2]}`);
});

test("adding an agent and editing a member are each one write", async () => {
  const { hub, proxy, page } = await throughProxy("/settings/members");
  const { project: blog } = await hub.admin.call("create_project", { name: "blog" });
  const projectsOf = async (wanted) =>
    (await hub.admin.call("list_members")).members.find(({ name }) => name === wanted).projects.map(({ name }) => name);

  await press(page, "Add an agent");
  await field(page, "Name").fill("Both");
  await field(page, blog.name).check();
  await press(page, "Add agent");
  await shows(page, `precedent agent --as both --project ${hub.project.id} --server ${proxy.url}`);
  await press(page, "Done");

  await press(page, "Add an agent");
  await field(page, "Name").fill("Night shift");
  proxy.loses = /add_agent/;
  await press(page, "Add agent");
  await shows(page, "may or may not be saved");
  proxy.loses = null;
  await press(page, "Add agent");
  await shows(page, "This was done, but the reply with its secret was lost");
  await press(page, "Cancel");
  expect((await hub.admin.call("list_tokens", { member: "night-shift@agents.invalid" })).tokens).toHaveLength(1);

  await choose(page, "Manage Night shift", "Edit");
  await field(page, blog.name).check();
  await field(page, "shop").uncheck();
  await field(page, "Function").fill("two words");
  await press(page, "Save");
  await shows(page, "function is one word");
  expect(await projectsOf("Night shift")).toEqual(["shop"]);
  await field(page, "Function").fill("qa");
  await press(page, "Save");
  await expect.poll(() => projectsOf("Night shift"), PATIENT).toEqual(["blog"]);

  await page.getByRole("link", { name: "Tokens" }).click();
  await press(page, "New token");
  await field(page, "What is it for").fill("Nightly export");
  proxy.loses = /create_token/;
  await press(page, "Create token");
  await shows(page, "may or may not be saved");
  await press(page, "Cancel");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await shows(page, "Nightly export");
  const { entries } = await hub.admin.call("get_audit_log");
  expect(JSON.stringify(entries)).not.toContain("already_done");
});

test("a double click on Join or Allow is sent once, and signing out says when the hub did not hear it", async () => {
  const hub = await startHub();
  const proxy = await browserProxy(hub);
  const { link } = await hub.admin.call("invite_member", { email: "kim@example.com", name: "kim", projects: ["shop"] });
  const page = await newPage({ baseURL: proxy.url });
  const clickAgainBeforeTheReply = async (name) => {
    const { x, y } = await page.getByRole("button", { name }).boundingBox();
    proxy.holds = /^POST/;
    proxy.requests.length = 0;
    await page.mouse.click(x + 9, y + 9);
    await expect.poll(() => proxy.held.length, PATIENT).toBe(1);
    await page.mouse.click(x + 9, y + 9);
    proxy.release();
  };

  await page.goto(new URL(link).pathname);
  await page.getByLabel("Password").fill(PASSWORD);
  const feed = await hub.admin.listen();
  await feed.next();
  await clickAgainBeforeTheReply("Join");
  await shows(page, "Nothing needs you");
  expect((await feed.next()).type).toBe("member.changed");
  expect(proxy.requests.filter((line) => line.startsWith("POST /welcome"))).toHaveLength(1);

  await page.goto(new URL(link).pathname);
  await page.getByRole("link", { name: "Open the hub" }).click();

  proxy.down = /sign-out/;
  await choose(page, "Account: kim", "Sign out");
  await shows(page, "you may still be signed in");

  const body = new URLSearchParams({ client_id: CLI_CLIENT, scope: "record" });
  const started = await (await fetch(`${hub.url}${OAUTH_PATH}/device/code`, { method: "POST", body })).json();
  await page.goto(`/device?user_code=${started.user_code}`);
  await clickAgainBeforeTheReply("Allow");
  await shows(page, "Your terminal is signed in");
});
