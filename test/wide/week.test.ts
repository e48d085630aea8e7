import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { agentMachine, bareRemote, CODER, eventually } from "../support/agents.ts";
import { browser } from "../support/browser.ts";
import { scratchDatabase, serve } from "../support/hub.ts";
import { documentsIn } from "../support/replicas.ts";
import { EXECUTABLE, sandbox, writeFile } from "../support/sandbox.ts";
import { type } from "../support/shell.ts";
import { callAs, PASSWORD } from "../support/sign-in.ts";

/** One address for the team, whichever hub is behind it. With none, the team is offline. */
async function teamAddress() {
  const address = { hub: undefined };
  const relay = createServer((near) => {
    if (!address.hub) return near.destroy();
    const far = connect(Number(new URL(address.hub.url).port), "127.0.0.1");
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return Object.assign(address, { url: `http://127.0.0.1:${relay.address().port}` });
}

/** The relay runs in this process, so no command may block it. */
function member(remote) {
  const box = agentMachine(remote);
  const run = async (...args) => {
    const { status, stdout, stderr } = await box.start(args);
    expect(status, `${args.join(" ")}\n${stderr}${stdout}`).toBe(0);
    return stdout;
  };
  box.install("precedent", [process.execPath, EXECUTABLE]);
  return {
    ...box,
    run,
    json: async (...args) => JSON.parse(await run(...args, "--format", "json")),
    text: (...args) => run(...args, "--format", "text"),
    decide: (title) => run("propose-decision", `Decided after weighing it up: ${title}.`, "--title", title),
  };
}

test("a team's week, from an ADR log on one laptop to a hub on PostgreSQL", async () => {
  const [remote, server, address] = [bareRemote(), sandbox(), await teamAddress()];
  const startHub = (env) => serve(server, { args: ["--public-url", address.url], env });
  const signIn = async (box, tab) => {
    const login = type(`precedent auth login --server ${address.url}`, box);
    const [, page, user_code] = await login.prints(/Open (\S+) and enter the code (\S+)\n/);
    await (await (await tab.visit(page)).submit({ user_code })).submit({ answer: "allow" });
    await login.ended();
  };

  // One person adopts it, and imports the log that the repository has.
  const ana = member(remote);
  writeFile(
    join(ana.repo, "docs/adr/0001-queue.md"),
    "# Queue jobs in PostgreSQL\n\n## Considered Options\n\n* PostgreSQL\n* Kafka\n\n## Decision Outcome\n\nChosen option: PostgreSQL, because we run it already.\n",
  );
  await ana.run("adopt", "--name", "shop");
  await ana.run("import", "--adr", "docs/adr");
  expect(await ana.text("check-decision", "Send the emails through Kafka")).toContain("Rejected “Kafka”");

  // She starts a hub, links the project and invites a colleague.
  const first = await startHub();
  address.hub = first;
  const [anaTab, benTab] = [browser(), browser()];
  const [welcome] = await eventually(() => /\S+\/welcome\/\S+(?=\s)/.exec(first.output.stdout) ?? expect.fail());
  await (await anaTab.visit(welcome)).submit({ name: "Ana", email: "ana@example.com", password: PASSWORD });
  await signIn(ana, anaTab);
  await ana.run("link", "--cloud");
  ana.git(["add", "-A"]);
  ana.git(["commit", "-qm", "Adopt Precedent"]);
  ana.git(["push", "-q", "origin", "main"]);
  const { link } = await ana.json("invite-member", "ben@example.com", "--name", "Ben", "--project", "shop");
  await (await benTab.visit(link)).submit({ password: PASSWORD });
  const ben = member(remote);
  await signIn(ben, benTab);
  await ben.run("attach");

  // Both decide offline, and both decisions get number 2.
  address.hub = undefined;
  await ana.decide("Bill monthly");
  await ben.decide("Deploy weekly");
  address.hub = first;
  await ana.run("sync");
  expect(await ben.run("sync")).toMatch(/D002.*D003/);

  // A developer agent and a tester take a task in turn.
  const columns = [
    { name: "Todo", status: "todo", owner: "dev" },
    { name: "QA", status: "in_review", owner: "qa" },
    { name: "In review", status: "in_review", human: true },
    { name: "Done", status: "done" },
  ];
  await ana.run("set-workflow", "--columns", JSON.stringify(columns));
  await ben.run("create-task", "Send receipts through a Kafka topic", "--column", "Todo");
  const worker = member(remote);
  worker.script(async ({ fs, call, note, prompt }) => {
    const isTester = fs.existsSync("receipts.txt");
    note({ wasWarned: prompt.includes("Queue jobs in PostgreSQL") });
    fs.writeFileSync(isTester ? "tested.txt" : "receipts.txt", "Done.");
    const title = isTester ? "Test receipts against a mail catcher" : "Receipts are plain text";
    await call("propose_decision", { title, rationale: `Decided after weighing it up: ${title}.` });
    await call("move_task", { column: isTester ? "In review" : "QA" });
  });
  const work = async (job) =>
    expect(await worker.supervise(["--once", "--as", job, ...CODER]).done).toMatchObject({ status: 0 });
  for (const job of ["dev", "qa"]) {
    const email = `${job}@agents.example`;
    await ana.run("add-member", email, "--name", job, "--agent", job, "--project", "shop");
    const token = server.run(["hub", "token", email, "--scope", "board,record"]);
    await type(`precedent agent login --server ${address.url} --as ${job}`, worker).ended(token);
    await work(job);
  }
  expect(worker.notes()).toMatchObject([{ wasWarned: true }, { wasWarned: true }]);
  expect(remote.files("agent/SHOP-1")).toEqual(expect.arrayContaining(["receipts.txt", "tested.txt"]));

  // People answer their proposals: one at a terminal, one in the web app.
  await ben.run("sync");
  expect(await ben.text("inbox")).toMatch(/Receipts are plain text.*mail catcher|mail catcher.*plain text/s);
  await ben.run("approve", "D4");
  expect((await callAs(anaTab, address.url, "approve", { project: "shop", decision: "D5" })).outcome).toBe("ok");
  await ben.run("move-task", "SHOP-1", "Done");

  // The hub moves to PostgreSQL, from a backup that misses the last decision.
  const backup = join(server.root, "hub.gz");
  server.run(["hub", "backup", backup]);
  await ana.decide("Log as JSON");
  await first.stop();
  const env = { PRECEDENT_DATABASE_URL: await scratchDatabase("postgres") };
  server.run(["hub", "restore", backup], { env });
  address.hub = await startHub(env);

  for (const box of [ben, ana, ben]) await box.run("sync");
  const { envelope } = await callAs(benTab, address.url, "list_decisions", { project: "shop" });
  expect(envelope.decisions.map(({ number, status }) => `${number} ${status}`).sort()).toEqual(
    [1, 2, 3, 4, 5, 6].map((number) => `${number} active`),
  );
  const [hers, his] = await Promise.all([ana, ben].map((box) => box.json("status")));
  expect(documentsIn(his.store_path)).toEqual(documentsIn(hers.store_path));
  expect(await ana.json("get-task", "SHOP-1")).toMatchObject({ task: { status: "done" }, runs: [{}, {}] });
  await work("dev");
});
