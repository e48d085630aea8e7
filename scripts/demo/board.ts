import { Prose } from "../../bench/prose.ts";
import type { Call, ScratchHub } from "../scratch-hub.ts";
import type { Cast } from "./record.ts";

interface Started {
  run_id: string;
  token: string;
}

const DAY_SECONDS = 86_400;
const dayFromNow = (days: number): string =>
  new Date(Date.now() + days * DAY_SECONDS * 1000).toISOString().slice(0, 10);

/** A sprint under way on the sample project. No model runs: the runs are reported as a supervisor would. */
export async function fillBoard(hub: ScratchHub, { admin, dev, qa }: Cast): Promise<void> {
  await admin("set_workflow", {
    key_prefix: "BOX",
    columns: [
      { name: "Backlog", status: "backlog" },
      { name: "Todo", status: "todo", owner: "dev" },
      { name: "In progress", status: "in_progress" },
      { name: "QA", status: "in_review", owner: "qa" },
      { name: "In review", status: "in_review", human: true },
      { name: "Done", status: "done" },
      { name: "Cancelled", status: "cancelled" },
    ],
  });
  for (const [name, goal, start, status] of [
    ["Door scanning", "Scanners keep working when the venue's network does not.", -20, "completed"],
    ["Spring on-sale", "Sell out the arena with no seat sold twice and no buyer lost at payment.", -6, "active"],
    ["Waitlist", "Returned seats go to the next buyer in line.", 8, "planned"],
  ] as const) {
    await admin("create_sprint", { name, goal, starts_at: dayFromNow(start), ends_at: dayFromNow(start + 13) });
    await admin("update_sprint", { sprint_id: name, status: status === "completed" ? "active" : status });
  }
  await admin("create_sprint_retrospective", {
    sprint_id: "Door scanning",
    went_well: "The QA agent found the clock drift before any venue did.",
    went_wrong: "Two tasks sat in review for three days.",
    action_items: "Empty the inbox each morning.",
  });

  const add = async (column: string, title: string, fields: object = {}): Promise<string> =>
    (await admin<{ task: { id: string } }>("create_task", { title, column, sprint_id: "Spring on-sale", ...fields }))
      .task.id;
  const start = (agent: Call, id: string) =>
    agent<Started>("start_run", {
      task_id: id,
      host: "claude",
      model: agent === dev ? "opus" : "sonnet",
      ttl_seconds: DAY_SECONDS,
    });
  const run = async (agent: Call, id: string, column: string | undefined, minutes: number, report: object) => {
    const { run_id: runId, token } = await start(agent, id);
    if (column) await hub.callerWith(token)("move_task", { task_id: id, column });
    await agent("finish_run", { run_id: runId, outcome: "completed", ...usageOf(minutes), ...report });
  };

  for (const title of ["Scan tickets without a network", "Warn door staff when a scanner's clock drifts"])
    await add("Done", title, { sprint_id: "Door scanning", labels: ["scanners"], assignees: ["Dev agent"] });
  await admin("update_sprint", { sprint_id: "Door scanning", status: "completed" });
  await add("Done", "Load-test the waiting room at forty times the usual traffic", { assignees: ["me"] });
  await add("Cancelled", "Cache seat maps in Redis", { labels: ["seat map"] });

  const limit = await add("Todo", "Let one buyer hold at most eight seats of an event", {
    priority: "high",
    labels: ["holds"],
    description:
      "Resellers' scripts hold whole rows and release them one by one.\n\n**Done when**\n\n- a ninth hold is refused, with a message that names the limit;\n- expired holds do not count;\n- two tabs that ask at once cannot get past it.",
  });
  await admin("link_task_decision", { task_id: limit, decision: "D9" });
  await run(dev, limit, "QA", 9, {
    commits: 2,
    branch: `agent/${limit}`,
    decisions: ["D9", "D13"],
    summary: "Counts a buyer's live holds in the transaction that takes the seat, under a lock on their basket.",
    findings: [
      {
        decision: "D009",
        message: "The first attempt counted in Redis, which was ruled out. A second turn removed it.",
        path: "src/holds/limit.ts",
        line: 3,
      },
    ],
  });
  await run(qa, limit, "In review", 4, {
    decisions: ["D9"],
    comment:
      "Tried it with two browsers going for the eighth and ninth seat at once: one wins, and the other sees the limit.",
  });

  const zones = await add("Todo", "Show door times in the venue's time zone on receipts", { labels: ["bug", "email"] });
  await run(dev, zones, "QA", 6, { commits: 1, branch: `agent/${zones}`, decisions: ["D11"] });
  const webhooks = await add("Todo", "Accept a payment webhook that arrives before the redirect", {
    priority: "urgent",
    labels: ["bug", "payments"],
    description: "About one buyer in fifty sees “Payment pending” for an order that is already paid.",
  });
  await hub.callerWith((await start(dev, webhooks)).token)("move_task", { task_id: webhooks, column: "In progress" });
  await add("In progress", "Agree the on-sale's opening time with the arena", {
    assignees: ["me"],
    due_date: dayFromNow(3),
  });

  const flaky = await add("Todo", "Find why the seat map test fails one run in twenty", { labels: ["tests"] });
  await run(dev, flaky, undefined, 5, { summary: "The test passed sixty times in a row here." });
  await run(dev, flaky, undefined, 30, { outcome: "timeout" });
  await run(dev, flaky, undefined, 7, { summary: "It fails only in CI, whose logs I cannot read." });
  await add("Todo", "Send ticket PDFs from workers of their own", { labels: ["email"], blocked_by: ["Q4"] });
  await add("Todo", "Tell a buyer two minutes before their holds expire", { labels: ["holds"], priority: "high" });
  const refunds = await add("Todo", "Refund the booking fee when an event is cancelled", { labels: ["payments"] });
  await dev("add_task_comment", {
    task_id: refunds,
    body: "Does the venue bear the fee, or do we? The ledger entry differs.",
  });

  const later = { sprint_id: "Waitlist", labels: ["waitlist"] };
  const waitlist = await add("Backlog", "A waitlist for sold-out events", later);
  await admin("link_task_spec", { task_id: waitlist, spec_change_name: "add-waitlist" });
  const join = await add("Backlog", "Join the waitlist from a sold-out page", { ...later, parent_id: waitlist });
  await add("Backlog", "Offer a returned seat for two hours", { ...later, parent_id: waitlist, blocked_by: [join] });
  await add("Backlog", "Choose seats with the keyboard alone", {
    sprint_id: "",
    labels: ["seat map"],
    priority: "low",
  });

  await dev("report_heartbeat", { supervisor_id: "demo", machine: "build-1", ttl_seconds: DAY_SECONDS });
  await qa("report_heartbeat", { supervisor_id: "demo", machine: "build-2", stopping: true });
  const chance = new Prose(7);
  for (let day = -29; day < 0; day++) {
    const date = dayFromNow(day);
    if (new Date(date).getUTCDay() % 6 === 0) continue;
    await dev("report_usage", { date, model: "opus", ...usageOf(20 + 50 * chance.random()) });
    await qa("report_usage", { date, model: "sonnet", ...usageOf(5 + 15 * chance.random()) });
  }
}

function usageOf(minutes: number): object {
  const times = (each: number): number => Math.round(minutes * each);
  return { duration_ms: times(60_000), tokens_in: times(21_000), tokens_out: times(1700), cost_usd: times(11) / 100 };
}
