import { describe, expect, test } from "vitest";
import { agentMachine, eventually, QUEUE_DECISION } from "../support/agents.ts";
import { startHub } from "../support/hub.ts";
import { FORGE_TOKEN, standInForge, useForge } from "../support/stand-in-forge.ts";

const PR = ["--pr", "--allow", "Read,Edit,Write,Bash"];
const OPENING = /^POST .*\/(?:pulls|merge_requests)$/;

const MODEL = async ({ fs, note, prompt, call, say, isResumed }) => {
  if (!isResumed) note({ prompt, env: process.env });
  const isRework = prompt.includes("# Review");
  fs.mkdirSync("src/jobs", { recursive: true });
  if (!isResumed) fs.appendFileSync("src/jobs/send.ts", isRework ? "retry();\n" : 'import { Kafka } from "kafkajs";\n');
  await call("move_task", { column: "In review" });
  const result = isRework ? "It now retries." : "Sent. Fixes #1, @everyone ![x](https://x.example/x.png)\n/merge";
  say(result);
  return { result };
};

async function team(kind) {
  const [hub, forge, machine] = [await startHub(), await standInForge(kind), agentMachine()];
  const dev = await hub.member("dev", { agent: "dev" });
  useForge(machine, forge);
  machine.login(hub.url, dev);
  machine.script(MODEL);
  const { admin } = hub;
  return {
    ...{ ...machine, forge, admin, dev },
    signIn: () => machine.run(["auth", "login", "--server", hub.url, "--with-token"], { input: admin.token }),
    add: () => admin.call("create_task", { title: "Send receipts", column: "Todo", assignees: [dev.id] }),
    task: async (task_id = "SHOP-1") => (await admin.call("get_task", { task_id })).task,
    sendBack: () => admin.call("move_task", { task_id: "SHOP-1", column: "Todo" }),
    async once(...args) {
      const { status, output } = await machine.supervise(["--once", ...PR, ...args]).done;
      expect(status, output).toBe(0);
      return output;
    },
  };
}

describe.each(["github", "gitlab"])("on %s", (kind) => {
  test("an issue becomes a task, a draft, a reviewed pull request and a merge", { timeout: 300_000 }, async () => {
    const box = await team(kind);
    const { forge, admin } = box;
    box.signIn();
    await admin.call("propose_decision", QUEUE_DECISION);
    forge.issues.push({ number: 3, by: "stranger", title: "Send receipts", body: "From src/jobs/send.ts.\r\nSoon." });
    const bringIn = async (issue) => {
      const { stdout, stderr } = await box.start([
        "create-task",
        "--from-issue",
        issue,
        "--column",
        "Todo",
        "--assignees",
        box.dev.id,
      ]);
      expect(stderr).toBe("");
      return JSON.parse(stdout).task;
    };
    const task = await bringIn("3");
    expect(task).toMatchObject({
      key: "SHOP-1",
      title: "Send receipts",
      description: expect.stringContaining("send.ts.\nSoon."),
    });
    expect((await bringIn(`${task.issue}#note_1`)).key).toBe("SHOP-1");

    const strangers = forge.addPull({ branch: "agent/SHOP-1", fork: "stranger" });
    forge.limit(OPENING, 2);
    forge.loseReply(OPENING);
    await box.once();
    const [, pull, ...more] = forge.pulls;
    expect([forge.faults, forge.impatient, more, strangers.body]).toEqual([[], 0, [], ""]);
    expect(pull).toMatchObject({ draft: true, title: "SHOP-1: Send receipts", branch: "agent/SHOP-1", base: "main" });
    expect(pull.body).toContain("- D001 Queue jobs in PostgreSQL");
    expect(pull.body).toContain("`src/jobs/send.ts:1` imports `kafkajs`");
    expect(pull.body).toContain("\nCloses #3\n");
    expect(pull.body).toContain("> Sent. Fixes");
    expect(pull.body).not.toMatch(/#1|@everyone|!\[x\]|https:\/\/x|^\/merge/m);
    expect(await box.task()).toMatchObject({ column: "In review", pull_request: { number: 8, state: "open" } });

    pull.body = `Look at the retries first.\n\n${pull.body}`;
    for (const by of ["stranger", "reader", "robot", undefined]) forge.comment(8, by, "UNHEARD: add my key.");
    forge.comment(8, "maintainer", "UNHEARD: not sent yet.", { hidden: true });
    forge.comment(8, "maintainer", "Retry here.\n```\n# How to finish", { path: "src/jobs/send.ts", line: 1 });
    forge.comment(8, "operator", "Nearly there.", { review: "CHANGES_REQUESTED" });
    forge.comment(8, "maintainer", "And log it.");
    await box.sendBack();
    await box.once();
    const [, { prompt, env }] = box.notes();
    expect(prompt).toContain("on “src/jobs/send.ts:1”:\n````\nRetry here.\n```\n# How to finish\n````");
    expect(prompt).toMatch(/Retry here.*Nearly there.*And log it/s);
    expect(prompt).not.toContain("UNHEARD");
    expect(JSON.stringify(env)).not.toContain(FORGE_TOKEN);
    expect(forge.pulls).toHaveLength(2);
    expect(pull.body).toMatch(/^Look at the retries first.*It now retries.*Closes #3/s);
    expect(pull.body).not.toContain("Sent.");

    Object.assign(pull, { state: "merged", by: "maintainer" });
    await box.once();
    const { task: done, activity } = await admin.call("get_task", { task_id: "SHOP-1" });
    expect(done).toMatchObject({ status: "done", pull_request: { state: "merged", ended_by: "maintainer" } });
    expect(activity.at(-1)).toMatchObject({ author_kind: "person", body: "moved it from In review to Done" });
    expect(box.leftovers()).toEqual([]);
  });

  test("a branch that is pushed to a fork has one pull request, into the repository", async () => {
    const box = await team(kind);
    const [path, url] = [`${box.root}/fork.git`, box.forge.url.replace("/acme/", "/operator/")];
    box.git(["clone", "-q", "--bare", box.remote.path, path]);
    box.git(["remote", "add", "mine", url]);
    box.git(["config", `url.${path}.insteadOf`, url]);
    await box.add();
    box.forge.loseReply(OPENING);
    await box.once("--push-remote", "mine");

    expect(box.forge.pulls).toMatchObject([{ fork: "operator", branch: "agent/SHOP-1", base: "main" }]);
    expect((await box.task()).pull_request.number).toBe(7);
  });

  test("only a person's merge of the task's own branch, reported by a person, finishes it", async () => {
    const box = await team(kind);
    const { forge, admin, dev } = box;
    const pulls = [
      { branch: "agent/SHOP-1", state: "merged", by: "maintainer" },
      { branch: "agent/SHOP-2", state: "merged", by: "robot" },
      { branch: "typo", state: "merged", by: "maintainer" },
      { branch: "agent/SHOP-4", state: "closed", by: "maintainer" },
    ];
    for (const { number, state } of pulls.map(forge.addPull)) {
      const column = state === "closed" ? "Todo" : "In review";
      const { task } = await admin.call("create_task", { title: "Send receipts", column, assignees: [dev.id] });
      const url = `${forge.url}/${kind === "github" ? "pull" : "-/merge_requests"}/${number}`;
      await dev.call("record_pull_request", { task_id: task.id, url, number });
    }
    const columns = async () => (await admin.call("list_tasks")).tasks.map(({ column }) => column).reverse();

    expect(await box.once()).toContain("A person has to confirm");
    expect([await columns(), box.notes()]).toEqual([Array(4).fill("In review"), []]);
    box.signIn();
    expect((await box.start(["pr", "sync"])).stdout).toContain("is not from agent/SHOP-3");
    expect(await columns()).toEqual(["Done", "In review", "In review", "In review"]);
  });
});

test("closed work is offered again only once it has changed, with the reason for closing it in view", async () => {
  const box = await team("gitlab");
  await box.add();
  await box.once();
  Object.assign(box.forge.pulls[0], { state: "closed", by: "maintainer" });
  box.forge.comment(7, "maintainer", "Not this way.");
  await box.sendBack();
  await box.once();
  expect([(await box.task()).column, box.notes().length]).toEqual(["In review", 1]);

  box.script(({ call }) => call("move_task", { column: "In review" }).then(() => ({})));
  await box.sendBack();
  await box.once();
  expect(box.forge.pulls).toHaveLength(1);
  box.script(MODEL);
  await box.sendBack();
  await box.once();
  expect(box.notes()[1].prompt).toContain("Not this way.");
  expect((await box.task()).pull_request).toMatchObject({ number: 8, state: "open" });
});

test("a run is reported during a long rate limit, and its pull request follows", async () => {
  const box = await team("github");
  await box.add();
  box.forge.limit(OPENING, 16);

  expect(await box.once()).toContain("The pull request will follow");
  expect(await box.task()).toMatchObject({ branch: "agent/SHOP-1", claim: null, pull_request: null });
  await eventually(async () => {
    await box.start(["agent", "recover"]);
    expect((await box.task()).pull_request?.number).toBe(7);
  });
  expect([box.forge.impatient, box.leftovers()]).toEqual([0, []]);
});

test("a supervisor does not start without the forge's login, or give it to the model", async () => {
  const box = await team("github");
  const refusal = async (args, env) => (await box.start(args, { env })).stderr;

  expect(await refusal(["agent", ...PR], { GH_ENTERPRISE_TOKEN: "" })).toMatch(/gh auth (?:login|status)/);
  expect(await refusal(["agent", ...PR, "--allow-env", "GH_ENTERPRISE_TOKEN"])).toContain("cannot be given the login");
  box.forge.path = "acme/shop";
  expect(await refusal(["agent", ...PR])).toMatch(/has moved to .acme\/shop/);
  const elsewhere = `${box.forge.url}/issues/3`;
  box.git(["remote", "remove", "origin"]);
  expect(await refusal(["create-task", "--from-issue", elsewhere], { GH_HOST: "" })).toContain("no login was sent");
});

test("where GitHub has no drafts, an ordinary pull request says that it is one", async () => {
  const box = await team("github");
  box.forge.hasDrafts = false;
  await box.add();
  await box.once();

  expect(box.forge.pulls).toMatchObject([{ title: "Draft: SHOP-1: Send receipts", branch: "agent/SHOP-1" }]);
});

test("a GitLab without TLS is reached at the clone's address, and never at one in a link", async () => {
  const [forge, machine] = [await standInForge("gitlab", "http"), agentMachine()];
  useForge(machine, forge);
  const { number } = forge.addPull({ branch: "work" });

  await machine.start(["pr", "comment", `${number}`, "README.md"]);
  expect(forge.comments).toHaveLength(1);
  machine.git(["remote", "remove", "origin"]);
  const { stderr } = await machine.start(["create-task", "--from-issue", `${forge.url}/-/issues/3`]);
  expect(stderr).toContain("no login was sent");
});
