import { describe, expect, test } from "vitest";
import { queueOf, refusal, startBoard } from "./support/board.ts";
import { callerAt, contentsOf } from "./support/hub.ts";

/** Starts a run. `model` calls with the run's token. */
async function start(hub, agent, task_id, input = {}) {
  const run = await agent.call("start_run", { task_id, ...input });
  const finish = (report = {}) => agent.call("finish_run", { run_id: run.run_id, outcome: "completed", ...report });
  return { ...run, model: callerAt(hub.url, run.token), finish };
}

const explain = async (hub, task_id) => (await hub.admin.call("explain_task", { task_id })).code;

describe("an agent's queue", () => {
  test("has its own tasks and its column's, the most urgent first", async () => {
    const { add, dev, qa, admin } = await startBoard();
    const owned = await add("Owned");
    const urgent = await add("Assigned", { column: "Backlog", assignees: [dev.email], priority: "urgent" });
    const others = await add("The assignee beats the column", { assignees: [qa.id] });
    await add("A person's", { assignees: ["me"] });
    for (const column of ["In review", "Done", "Cancelled"]) await add(column, { column, assignees: ["dev"] });
    await add("Nobody's", { column: "Backlog" });
    await add("Blocked", { blocked_by: [owned] });
    await admin.call("delete_task", { task_id: await add("Deleted"), confirm: true });
    await admin.call("claim_task", { task_id: await add("Claimed") });
    const elsewhere = await add("Elsewhere", { repository: "Shop-Web.git" });

    expect(await queueOf(dev, { repositories: ["shop-api"] })).toEqual([urgent, owned]);
    expect(await queueOf(dev, { repositories: ["shop-web"], limit: 3 })).toEqual([urgent, owned, elsewhere]);
    expect(await queueOf(qa)).toEqual([others]);
  });

  test("loses a task that the agent commented on, until a person replies", async () => {
    const { add, dev, qa, admin } = await startBoard();
    const task_id = await add("Ask first");
    await dev.call("add_task_comment", { task_id, body: "Which currency?" });
    await qa.call("add_task_comment", { task_id, body: "I would like to know too." });
    expect(await queueOf(dev)).toEqual([]);
    expect(await refusal(dev, "start_run", { task_id })).toBe("not_ready");
    await admin.call("add_task_comment", { task_id, body: "Euros." });
    expect(await queueOf(dev)).toEqual([task_id]);
  });

  test("keeps a task that a person wrote on during the run", async () => {
    const hub = await startBoard();
    const task_id = await hub.add("Moving target");
    const run = await start(hub, hub.dev, task_id);
    await hub.admin.call("add_task_comment", { task_id, body: "Also cover refunds." });
    await run.finish({ commits: 1, comment: "Done." });
    expect(await queueOf(hub.dev)).toEqual([task_id]);
  });

  test("gets a task back when what it waits for has ended", async () => {
    const { add, dev, admin } = await startBoard();
    await admin.call("flag_question", { question: "Which currency do we settle in?" });
    const [first, task_id] = [await add("First", { column: "Backlog" }), await add("Second")];
    await dev.call("block_task", { task_id, on: [first.toLowerCase(), "q1"] });
    await dev.call("add_task_comment", { task_id, body: "Waiting for both." });
    await admin.call("move_task", { task_id: first, column: "Done" });
    expect((await dev.call("get_task", { task_id })).task.blocked_by).toEqual(["Q1"]);
    expect(await queueOf(dev)).toEqual([]);
    const rationale = "Every venue that we sell for is in the euro area.";
    await admin.call("propose_decision", { title: "Settle in euros", rationale, resolves_questions: ["Q1"] });
    expect(await queueOf(dev)).toEqual([task_id]);
  });

  test("leaves out the subtasks of a blocked task until it is free", async () => {
    const { add, dev, admin } = await startBoard();
    const first = await add("First", { column: "Backlog" });
    const parent_id = await add("Parent", { column: "Backlog", blocked_by: [first] });
    const task_id = await add("Part", { parent_id });
    expect(await queueOf(dev)).toEqual([]);
    expect(await refusal(dev, "start_run", { task_id })).toBe("not_ready");
    expect((await admin.call("get_task", { task_id })).pickup.reason).toBe(`It waits for ${first}.`);
    await dev.call("add_task_comment", { task_id, body: "Waiting." });
    await admin.call("move_task", { task_id: first, column: "Done" });
    expect(await queueOf(dev)).toEqual([task_id]);
  });

  test("keeps the subtasks that their parent waits for, directly or through another task", async () => {
    const { add, dev, admin } = await startBoard();
    const parent_id = await add("Parent", { column: "Backlog" });
    const [one, two] = [await add("One", { parent_id }), await add("Two", { parent_id })];
    await admin.call("block_task", { task_id: parent_id, on: [one] });
    expect(await queueOf(dev)).toEqual([one, two]);
    const review = await add("Review", { blocked_by: [two] });
    await admin.call("block_task", { task_id: parent_id, on: [review] });
    expect(await queueOf(dev)).toEqual([two]);
  });

  test("explains each thing that keeps a task waiting", async () => {
    const hub = await startBoard();
    const { admin, dev } = hub;
    const task_id = await hub.add("Why not", { column: "Backlog", repository: "api" });
    const beat = (input) => dev.call("report_heartbeat", { supervisor_id: "one", ...input });
    const steps = [
      ["unrouted", () => {}],
      ["assigned_to_person", () => admin.call("assign_task", { task_id, user_ids: ["me"] })],
      ["no_supervisor", () => admin.call("move_task", { task_id, column: "Todo", assignees: ["none"] })],
      ["other_repository", () => beat({ repositories: ["web"] })],
      ["paused", () => beat({ paused: "Today's budget is spent" })],
      ["ready", () => beat({ repositories: ["api"] })],
      ["no_supervisor", () => beat({ stopping: true })],
      ["answered", () => dev.call("add_task_comment", { task_id, body: "Which one?" })],
      ["no_agent", () => admin.call("update_member", { member: dev.id, disabled: true })],
      ["human_column", () => admin.call("move_task", { task_id, column: "In review" })],
      ["finished", () => admin.call("update_task", { task_id, status: "done" })],
    ];
    for (const [code, step] of steps) {
      await step();
      expect(await explain(hub, task_id)).toBe(code);
      if (code !== "answered") continue;
      const { agents } = await admin.call("list_supervisors");
      expect(agents.map(({ state }) => state)).toEqual(["stopped", "never_ran"]);
    }
  });
});

describe("a claim", () => {
  test("goes to one of eight who ask at once, across two hub processes", async () => {
    const hub = await startBoard();
    const second = await hub.another();
    const rivals = [hub.dev, await hub.member("dev2", { agent: "dev" })].flatMap((one) => [one, one.at(second)]);
    for (let round = 0; round < 5; round++) {
      const task_id = await hub.add(`Contested ${round}`);
      const asked = [...rivals, ...rivals].map((one, at) =>
        refusal(one, at < 4 ? "claim_task" : "start_run", { task_id }),
      );
      expect((await Promise.all(asked)).sort()).toEqual([...Array(7).fill("task_claimed"), undefined]);
    }
  });

  test("expires, and a holder that wakes late cannot finish", async () => {
    const hub = await startBoard();
    const { dev, admin } = hub;
    const task_id = await hub.add("Slow");
    const late = await start(hub, dev, task_id, { ttl_seconds: 1 });
    await expect
      .poll(async () => (await admin.call("get_task", { task_id })).runs[0].outcome, { timeout: 100_000 })
      .toBe("lost");
    expect(await refusal(dev, "move_task", { task_id, column: "Done" })).toBe("claim_lost");

    const next = await start(hub, dev, task_id);
    const held = { task_id, claim_id: late.claim.id };
    expect((await late.model.attempt("move_task", { task_id, column: "Done" })).status).toBe(401);
    for (const tool of ["renew_claim", "release_task", "update_task"])
      expect(await refusal(dev, tool, held)).toBe("claim_lost");
    const { accepted, task, spent_today } = await late.finish({ cost_usd: 2, branch: "agent/late", comment: "Done" });
    expect([accepted, spent_today.cost_usd]).toEqual([false, 2]);
    expect(task).toMatchObject({ branch: null, comment_count: 0, claim: { run_id: next.run_id } });
  });

  test("keeps other agents off, and ends when a person takes the task", async () => {
    const hub = await startBoard();
    const task_id = await hub.add("Held");
    const run = await start(hub, hub.dev, task_id);
    for (const tool of ["move_task", "release_task", "delete_task"])
      expect(await refusal(hub.qa, tool, { task_id, column: "Done", confirm: true })).toBe("task_claimed");
    await hub.admin.call("assign_task", { task_id, user_ids: ["me"] });
    expect(await refusal(hub.dev, "renew_claim", { task_id, claim_id: run.claim.id })).toBe("claim_lost");
    expect((await run.finish()).run.outcome).toBe("cancelled");
  });
});

describe("a run", () => {
  test("hands a task from dev to QA to a person, and is recorded on it", async () => {
    const hub = await startBoard();
    const { admin, dev, qa } = hub;
    const task_id = await hub.add("Expire holds", { assignees: [dev.id] });
    const first = await start(hub, dev, task_id, { host: "claude", model: "small" });
    await dev.call("propose_decision", { title: "Sell by the seat", rationale: "Decided outside of any run." });
    await first.model.call("propose_decision", { title: "Holds expire", rationale: "Or a full house looks sold out." });
    await first.model.call("move_task", { task_id, column: "QA" });
    expect(await queueOf(qa)).toEqual([]);
    const findings = [{ message: "Adds Kafka", decision: "D007", path: "package.json" }];
    const report = { commits: 1, branch: "agent/SHOP-1", findings, tokens_in: 900, cost_usd: 0.25, duration_ms: 4000 };
    await first.finish({ ...report, decisions: ["D7"], comment: "Pushed." });
    expect([await queueOf(dev), await queueOf(qa)]).toEqual([[], [task_id]]);

    const second = await start(hub, qa, task_id);
    expect(second.task.branch).toBe("agent/SHOP-1");
    await second.model.call("move_task", { task_id, column: "In review" });
    await second.finish({ cost_usd: 0.5 });

    const { runs, usage, task } = await admin.call("get_task", { task_id });
    expect(runs).toMatchObject([
      { agent: "qa", productive: true },
      { agent: "dev", outcome: "completed", decisions: ["D007"], ...report },
    ]);
    expect([usage.cost_usd, task.claim, task.proposed_decisions]).toEqual([0.75, null, ["D002"]]);
    for (const filter of [{ decision: "7" }, { decision: "D2" }, { needs_person: true }])
      expect((await admin.call("list_tasks", filter)).tasks).toMatchObject([{ id: task_id }]);
    await admin.call("report_usage", { task_id, cost_usd: 1 });
    const { rows, total } = await admin.call("get_usage_summary", { level: "member" });
    expect(rows.map(({ name, cost_usd }) => `${name} ${cost_usd}`)).toEqual(["admin 1", "qa 0.5", "dev 0.25"]);
    for (const level of ["project", "task", "day"])
      expect((await admin.call("get_usage_summary", { level })).rows).toMatchObject([total]);
    expect((await admin.call("get_usage_summary", { to: "2020-01-01" })).total.cost_usd).toBe(0);
  });

  test("still pushes and reports when a person accepts its work early, but not when they cancel it", async () => {
    const hub = await startBoard();
    const overtaken = async (column) => {
      const task_id = await hub.add(column);
      const run = await start(hub, hub.dev, task_id);
      await run.model.call("move_task", { task_id, column: "In review" });
      await hub.admin.call("move_task", { task_id, column });
      return run.finish({ commits: 1, branch: "agent/work", comment: "Pushed." });
    };

    expect(await overtaken("Done")).toMatchObject({
      accepted: true,
      run: { outcome: "completed" },
      task: { column: "Done", branch: "agent/work", claim: null },
    });
    expect(await overtaken("Cancelled")).toMatchObject({ accepted: false, run: { outcome: "cancelled" } });

    const task_id = await hub.add("Done before any review");
    const run = await start(hub, hub.dev, task_id);
    await hub.admin.call("move_task", { task_id, column: "Done" });
    expect(await refusal(run.model, "move_task", { task_id, column: "In review" })).toBe("conflict");
    expect(await run.finish({ commits: 1, branch: "agent/work" })).toMatchObject({
      accepted: true,
      task: { column: "Done", branch: "agent/work" },
    });
  });

  test("has a token for one project that ends with it and cannot prolong itself", async () => {
    const hub = await startBoard();
    await hub.admin.call("create_project", { name: "other" });
    await hub.admin.call("add_project_member", { project: "other", member: hub.dev.id });
    const [task_id, next] = [await hub.add("One", { project: "shop" }), await hub.add("Two", { project: "shop" })];
    const run = await start(hub, hub.dev, task_id);
    const held = { task_id, claim_id: run.claim.id };

    expect(await refusal(run.model, "list_tasks", { project: "other" })).toBe("not_found");
    for (const [tool, input] of [
      ["renew_claim", held],
      ["release_task", held],
      ["start_run", { task_id: next }],
      ["claim_task", { task_id: next }],
      ["finish_run", { run_id: run.run_id, outcome: "completed" }],
    ])
      expect(await refusal(run.model, tool, input), tool).toBe("forbidden");
    const { claim } = await hub.dev.call("renew_claim", { ...held, ttl_seconds: 600, cost_usd: 3 });
    expect((await run.model.call("whoami")).expires_at).toBe(claim.expires_at);
    expect((await run.finish()).spent_today.cost_usd).toBe(3);
    expect((await run.model.attempt("whoami")).status).toBe(401);
  });

  test("shares the day's budget with runs that start at the same moment, on other boards and processes", async () => {
    const hub = await startBoard();
    const { admin } = hub;
    const projects = ["north", "south", "east", "west", "up", "down"];
    for (const name of projects) await admin.call("create_project", { name });
    const agent = await hub.member("roamer", { agent: "dev", projects });
    const callers = [agent, agent.at(await hub.another())];
    const create = (project) => admin.call("create_task", { project, title: "Work", assignees: [agent.id] });
    const keys = (await Promise.all(projects.map(create))).map(({ task }) => task.id);
    const budget = { run: { dollars: 0.7, tokens: 100 }, day: { dollars: 0.8, tokens: 1000 } };

    const replies = await Promise.all(
      keys.map((task_id, at) => callers[at % 2].attempt("start_run", { task_id, budget })),
    );

    const answers = replies.map(({ envelope }) => envelope.allowance?.dollars ?? envelope.error.code);
    expect(answers.toSorted()).toEqual([0.1, 0.7, ...Array(4).fill("no_budget")]);
    const { run_id } = replies[answers.indexOf(0.7)].envelope;
    await agent.call("finish_run", { run_id, outcome: "completed", cost_usd: 0.25, tokens_in: 860 });
    const next = await agent.call("start_run", { task_id: keys[answers.indexOf("no_budget")], budget });
    expect(next.allowance).toEqual({ dollars: 0.45, tokens: 40 });
  });

  test("sets its task aside as the third to lead nowhere, until a person steps in", async () => {
    const hub = await startBoard();
    const { dev, admin } = hub;
    const task_id = await hub.add("Stuck");
    const outcomes = [
      {},
      {},
      { commits: 1 },
      { outcome: "failed" },
      { outcome: "cancelled" },
      {},
      { outcome: "timeout" },
    ];
    for (const report of outcomes) await (await start(hub, dev, task_id)).finish(report);
    expect((await admin.call("explain_task", { task_id })).reason).toContain("(failed, completed, timeout)");
    await dev.call("update_task", { task_id, title: "Unstuck" });
    expect(await refusal(dev, "update_task", { task_id, resume: true })).toBe("forbidden");
    expect(await queueOf(dev)).toEqual([]);

    await admin.call("update_task", { task_id, resume: true });
    await (await start(hub, dev, task_id)).finish();
    expect(await queueOf(dev)).toEqual([task_id]);
  });

  test("is not started for ever by agents who hand a task back and forth", async () => {
    const hub = await startBoard();
    const task_id = await hub.add("Ping-pong");
    for (let turn = 0; turn < 12; turn++) {
      const run = await start(hub, turn % 2 ? hub.qa : hub.dev, task_id);
      await run.model.call("move_task", { task_id, column: turn % 2 ? "Todo" : "QA" });
      await run.finish();
    }
    expect(await explain(hub, task_id)).toBe("set_aside");
  });

  test("does not strand a task that it moved to a column without an owner", async () => {
    const hub = await startBoard();
    const task_id = await hub.add("Half done");
    const run = await start(hub, hub.dev, task_id);
    expect((await run.model.call("update_task", { task_id, status: "in_progress" })).assessment).toContain(
      "still yours",
    );
    await run.finish({ outcome: "timeout" });
    expect(await queueOf(hub.dev)).toEqual([task_id]);
  });

  test("has a secret in its report masked, and the rest kept", async () => {
    const hub = await startBoard();
    const run = await start(hub, hub.dev, await hub.add("Leaky"));
    const said = `The password is in 3f786850e387550fdab836ed7e6dc881de23001b, and I used ${run.token}`;
    const { masked, run: kept } = await run.finish({ summary: said, comment: said, findings: [{ message: said }] });
    expect(masked).toHaveLength(1);
    expect(kept.summary).toContain(said.replace(run.token, ""));
    expect(JSON.stringify(await contentsOf(hub.team.database)) + hub.output.stderr).not.toContain(run.token);
  });
});
