import { expect, test } from "vitest";
import { openApp, seriousFaults, visit } from "../support/chromium.ts";
import { startHub } from "../support/hub.ts";

const QUEUE = { title: "Queue jobs in PostgreSQL", rationale: "One database is enough at our volume." };
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).first().waitFor();

async function team() {
  const hub = await startHub();
  const [ana, bot] = [await hub.member("ana"), await hub.member("bot", { agent: "developer" })];
  await ana.call("propose_decision", QUEUE);
  return { ana, bot, open: (path) => openApp(hub, ana, `/p/shop${path}`) };
}

test("a decision without triggers is listed so, and gets some that can be tried at once", async () => {
  const { ana, bot, open } = await team();
  await ana.call("propose_decision", {
    title: "Money",
    rationale: "Amounts are whole cents, always.",
    avoid: ["decimal.js"],
  });
  const page = await open("/decisions");
  await press(page, "No triggers 1");
  await page.getByText("Money").waitFor({ state: "detached" });
  await page.getByText(QUEUE.title).click();
  await press(page, "Set triggers");
  await page.getByLabel("Applies when").fill("send the receipts in the background\nretry failed webhooks");
  await page.getByLabel("Rules out").fill("Kafka");
  await page.getByLabel("New files").fill("*.{job, worker}.ts, src/jobs/**");
  await press(page, "Save");

  for (const [kind, text, outcome] of [
    ["A request", "retry the failed webhooks", "an agent be told, on the words"],
    ["A command", "npm install kafkajs", "an agent be stopped, on the use of “kafkajs”"],
    ["A command", "npm install decimal.js", "D001 would not come up. D002 would."],
    ["A path", "/home/ana/shop/src/jobs/mail.ts", "give the path from the repository's root"],
    ["A path", "src/jobs/mail.ts", "on the new file “src/jobs/mail.ts”"],
  ]) {
    await press(page, kind);
    await page.getByLabel(`${kind} to try`).fill(text);
    await see(page, outcome);
  }
  expect(await seriousFaults(page)).toEqual([]);

  // Neither another's edit nor another's supersession leaves a form with text that it cannot save.
  await press(page, "Supersede");
  await page.getByLabel("Title").fill("Use SQS");
  await page.getByLabel("Rationale").fill("The volume has grown tenfold.");
  await ana.call("propose_decision", { ...QUEUE, title: "Use NATS", operation: "supersede", affected_decision_id: 1 });
  await press(page, "Supersede D003 instead");
  await press(page, "Record decision");
  await see(page, "Decision recorded.");
  const { decision, triggers } = await ana.call("show_decision", { decision: 4 });
  expect([decision.supersedes, triggers.files_added]).toEqual([3, ["*.{job, worker}.ts", "src/jobs/**"]]);

  await bot.call("propose_decision", { ...QUEUE, title: "Cache sessions" });
  await visit(page, "/p/shop/decisions/5");
  await press(page, "Edit");
  await page.getByLabel("Title").fill("Cache carts");
  await ana.call("edit_proposal", { decision: 5, title: "Cache pages", confidence: "high" });
  await see(page, "Cache pages");
  await press(page, "Save");
  await see(page, "Changed meanwhile: title to “Cache pages”.");
  await page.route("**/edit_proposal", (route) => route.fetch().then(() => route.abort()), {
    times: 3,
  });
  await press(page, "Save");
  await see(page, "may or may not be saved");
  await press(page, "Save");
  await press(page, "Reject");
  await page.getByLabel("Reason").fill("Too early");
  await ana.call("approve", { decision: 5 });
  await see(page, "In force");
  expect(await page.getByLabel("Reason").inputValue()).toBe("Too early");
  expect((await ana.call("show_decision", { decision: 5 })).decision).toMatchObject({
    title: "Cache carts",
    confidence: "high",
  });
});

test("proposed triggers are approved many at once, but never one that changed after it was ticked", async () => {
  const { ana, bot, open } = await team();
  for (const title of ["Money", "Dates"]) await ana.call("propose_decision", { ...QUEUE, title });
  await bot.call("annotate_decisions", { annotations: [1, 2, 3].map((decision) => ({ decision, avoid: ["Kafka"] })) });
  const page = await open("/inbox");
  await see(page, "Approve 3");
  await bot.call("annotate_decision", { decision: 3, avoid: ["React"] });
  await see(page, "React");
  expect(await seriousFaults(page)).toEqual([]);
  await press(page, "Approve 2");
  await see(page, "Triggers for 1 decision");
  await page.getByLabel("Choose D003").check();
  await press(page, "Reject 1");
  await see(page, "Nothing needs you");
  expect((await ana.call("list_decisions", {})).without_triggers).toEqual([3]);

  // A convention's triggers are set and tried too, and a rejection's reason is there for whoever tries again.
  const { id } = await bot.call("store_convention", { content: "Dates use Temporal", avoid: ["React"] });
  await press(page, "Set triggers");
  await page.getByLabel("Rules out").fill("moment");
  await press(page, "Save");
  await press(page, "Approve");
  await see(page, "Nothing needs you");
  const change = await bot.call("archive_convention", { id });
  expect(change.reviewed_by).toBeUndefined();
  await ana.call("reject", { decision: change.id, reason: "It still holds" });
  const other = await bot.call("store_convention", { content: "Test in two browsers" });
  await ana.call("reject", { decision: other.id, reason: "Too slow" });
  await visit(page, `/p/shop/conventions/${id}`);
  await see(page, "A change by bot. Why it was rejected: It still holds");
  await press(page, "A command");
  await page.getByLabel("A command to try").fill("npm install moment");
  await see(page, `${id} would come up`);
  await visit(page, "/p/shop/conventions");
  await press(page, "New convention");
  await page.getByLabel("The rule").fill("Always test in two browsers");
  await see(page, "Why it was rejected: Too slow");
});

test("proposals show their triggers, can be retargeted, and say what became of them", async () => {
  const { ana, bot, open } = await team();
  await ana.call("annotate_decision", { decision: 1, files_affected: ["src/jobs/**"] });
  const change = { rationale: "The volume has grown tenfold.", affected_decision_id: 1 };
  await bot.call("propose_decision", { ...change, operation: "update" });
  await ana.call("approve", { decision: 2 });
  await bot.call("propose_decision", {
    ...change,
    operation: "supersede",
    title: "Use SQS",
    files_affected: ["infra/**"],
  });
  await ana.call("propose_decision", { ...change, operation: "supersede", title: "Use RabbitMQ" });
  await bot.call("propose_decision", { ...QUEUE, title: "Cache sessions in Redis" });
  await ana.call("reject", { decision: 5, reason: "One more server to run" });
  await bot.call("flag_question", { question: "Which font?" });

  const page = await open("/inbox/D003");
  await page.locator(".triggers").getByText("infra/**").waitFor();
  await page.locator(".diff del").getByText("src/jobs").waitFor();
  await press(page, "Supersede D004 instead");
  await see(page, "Changes to D004");
  await press(page, "Approve");
  await press(page, "Dismiss");
  await page.getByRole("dialog").getByRole("button", { name: "Dismiss" }).click();
  await see(page, "Nothing needs you");

  await visit(page, "/p/shop/decisions/2");
  await see(page, "Approved, and added to");
  expect(await page.getByText(/Superseded|No longer in force/).count()).toBe(0);
  expect((await ana.call("get_graph", {})).graph.nodes.map(({ number }) => number)).toEqual([1, 3, 4, 5]);
  await visit(page, "/p/shop/decisions");
  await press(page, "New decision");
  await page.getByLabel("Title").fill("Cache sessions in Redis");
  await see(page, "Why it was rejected: One more server to run");
});

test("Check answers for a file alone, and withdraws an all-clear while the hub hangs", async () => {
  const { ana, open } = await team();
  await ana.call("annotate_decision", { decision: 1, files_affected: ["src/jobs/**"] });
  const page = await open("/check?files=src/jobs/mail.ts");
  await see(page, QUEUE.title);
  await page.getByLabel("Files you will touch").fill("docs/queue-jobs.md");
  await see(page, "Nothing in the record stands in its way");
  await page.route("**/check_decision", () => {});
  const asked = page.waitForRequest("**/check_decision");
  await page.getByLabel("What are you about to do?").fill("Queue jobs in Kafka");
  await asked;
  await see(page, "Checking…");
  expect(await page.getByText("Nothing in the record").count()).toBe(0);
});
