import { expect, test } from "vitest";
import { openApp, seriousFaults, visit } from "../support/chromium.ts";
import { startHub } from "../support/hub.ts";

const QUEUE = { title: "Queue", rationale: "One database is enough at our volume." };
const BUSY = { code: "busy", reason: "The hub is busy." };
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const read = async (member, path) => (await member.call("get_raw_file", { path })).content;
const statuses = async (member) =>
  (await member.call("list_decisions", { include_superseded: true })).decisions.map(({ status }) => status);

async function team() {
  const hub = await startHub();
  const [ana, ben] = [await hub.member("ana"), await hub.member("ben")];
  await hub.admin.call("propose_decision", QUEUE);
  return { hub, ana, ben, page: await openApp(hub, ana, "/p/shop/activity") };
}

async function tryToUndo(page, row) {
  await page.getByText(row).click();
  await press(page, "Undo this change");
}

async function undo(page, row) {
  await tryToUndo(page, row);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("a wrong update or question goes and later ones stay, and a second undo does not claim to have worked", async () => {
  const { hub, ana, ben, page } = await team();
  const update = { operation: "update", affected_decision_id: "1" };
  await ana.call("propose_decision", { ...update, rationale: "Never retry a job that failed." });
  await ben.call("propose_decision", { ...update, rationale: "Jobs time out after a minute." });
  await ana.call("flag_question", { question: "Which font?" });
  await ben.call("flag_question", { question: "Which broker?" });
  await ben.call("flag_question", { resolved_by: 1, targets: ["Q2"] });

  await page.getByText("ben resolved Q2 with D001").waitFor();
  await undo(page, "ana added an update to D001 Queue");
  await page.getByRole("status").getByText("Undone.").waitFor();
  await undo(page, "ana asked Q1");
  const [decision, questions] = [await read(ana, "decisions/001-queue.md"), await read(ana, "open-questions.md")];
  expect(decision).toContain("time out");
  expect(questions).toMatch(/Resolved by D1 .* Which broker/);
  expect(decision + questions).not.toMatch(/Never retry|Which font/);

  await page.reload();
  await tryToUndo(page, "ana added an update");
  await page.getByText("Nothing changed").waitFor();
  expect(await page.getByText("Undone.").count()).toBe(0);

  await visit(page, "/p/shop/search?q=broker");
  await page.getByRole("link", { name: /Which broker/ }).click();
  await page.getByText("Resolved by D001").waitFor();
  await press(page, "Reopen");
  await page.getByText("Agents are told that this is open").waitFor();
  expect(await read(ana, "open-questions.md")).not.toContain("Resolved by");
  await visit(page, "/p/shop/inbox/Q2");
  await page.getByRole("heading", { name: "Open questions" }).waitFor();
  await ben.call("dismiss_question", { targets: ["Q2"], reason: "Asked by mistake" });
  await page.getByText("Asked by mistake").waitFor();
  expect(await page.getByText("Agents are told that this is open").count()).toBe(0);

  const { id } = await ana.call("store_memory", { content: "Tabs", scope: "personal" });
  await ana.call("delete_memory", { id, confirm: true });
  await visit(page, "/p/shop/activity");
  await page.reload();
  await press(page, "Only you");
  await undo(page, "ana deleted Tabs");
  expect((await ana.call("get_memory", { id })).scope).toBe("personal");
  await hub.admin.call("store_convention", { content: "Say buyer", scope: "shared" });
  expect((await ana.attempt("undo", { version: 1, scope: "shared" })).text).toContain("Only an admin");
});

test("an approval of a supersession is undone on both sides, and later work goes only when agreed to", async () => {
  const { hub, ana, ben, page } = await team();
  const bot = await hub.member("bot", { agent: "developer" });
  const successor = { title: "Broker", rationale: "The volume has grown tenfold." };
  await bot.call("propose_decision", { ...successor, operation: "supersede", affected_decision_id: "1" });
  await ana.call("edit_proposal", { ...successor, decision: 2, rationale: "The volume has hardly grown." });
  await ana.call("approve", { decision: 2 });

  await undo(page, "ana edited");
  expect(await statuses(ana)).toEqual(["active", "superseded"]);
  await undo(page, "ana approved");
  expect(await statuses(ana)).toEqual(["proposed", "active"]);

  await ben.call("approve", { decision: 2 });
  await ben.call("retire", { decision: 2 });
  await tryToUndo(page, "ben approved");
  await page.getByRole("alert", { name: "Later work" }).getByText("ben retired D002").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await press(page, "Keep everything");
  expect(await statuses(ana)).toEqual(["retired", "superseded"]);
  await press(page, "Undo this change");
  await page.route("**/tools/undo", (route) => route.fulfill({ status: 503, json: { envelope: { error: BUSY } } }), {
    times: 1,
  });
  await press(page, "Undo all 2 changes");
  await press(page, "Try again");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await statuses(ana)).toEqual(["proposed", "active"]);

  // What only waits is not told as done, and what is gone keeps its name.
  const { id } = await ana.call("store_convention", { content: "Say buyer" });
  await bot.call("archive_convention", { id });
  await bot.call("annotate_decisions", { annotations: [{ decision: 1, avoid: ["Kafka"] }] });
  await ana.call("delete_convention", { id, confirm: true });
  for (const row of ["bot proposed a change to Say buyer", "bot proposed triggers for D001", "ana deleted Say buyer"])
    await page.getByText(row).waitFor();
  await visit(page, "/p/shop/decisions/1");
  await page.getByText("ben approved D002").waitFor();
});
