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
  const { ana, open } = await team();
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
  await page.getByLabel("New files").fill("src/jobs/**");
  await press(page, "Save");

  for (const [kind, text, outcome] of [
    ["A request", "retry the failed webhooks", "an agent be told, on the words"],
    ["A command", "npm install kafkajs", "an agent be stopped, on the use of “kafkajs”"],
    ["A command", "npm install decimal.js", "D001 would not come up. D002 would."],
    ["A path", "src/jobs/mail.ts", "on the new file “src/jobs/mail.ts”"],
  ]) {
    await press(page, kind);
    await page.getByLabel(`${kind} to try`).fill(text);
    await see(page, outcome);
  }
  expect(await seriousFaults(page)).toEqual([]);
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
