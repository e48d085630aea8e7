import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { makeRepository } from "../../scripts/demo/repository.ts";
import { agentMachine, eventually } from "../support/agents.ts";
import { browser } from "../support/browser.ts";
import { openTeam, scratchDatabase, startHub } from "../support/hub.ts";
import { blocksIn, commandsIn, follow, PAGES, ROOT } from "../support/manual.ts";
import { claudeEnvironment, claudeExecutable } from "../support/real-hosts.ts";
import { decisionText, EXECUTABLE, writeFile } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { callAs, invited } from "../support/sign-in.ts";
import { standInForge, useForge } from "../support/stand-in-forge.ts";

const ADR = `# Queue jobs in PostgreSQL

## Considered Options

* PostgreSQL
* Kafka

## Decision Outcome

Chosen option: PostgreSQL, because we run it already.
`;
const SPEC = "## Requirements\n\n### Requirement: Holds expire\n\nA hold SHALL end after ten minutes.\n";
const OPENSPEC = { "openspec/specs/refunds/spec.md": SPEC };
const NAURO_ID = "01HZX3V5K8Q2M7N4P6R9S0T1WA";
const NAURO = {
  [`../home/.nauro/projects/${NAURO_ID}/project.md`]: "# Seeds\n",
  [`../home/.nauro/projects/${NAURO_ID}/decisions/020-sqlite.md`]: decisionText(20, "Use SQLite"),
};

/** A clone with these files, on a machine where `precedent` is installed. */
function machine(files = {}) {
  const box = agentMachine();
  box.install("precedent", [process.execPath, EXECUTABLE]);
  box.env.PATH += `:${dirname(process.execPath)}`;
  const write = (more) => {
    for (const [path, text] of Object.entries(more)) writeFile(join(box.repo, path), text);
  };
  write(files);
  const commit = () => {
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Work"]);
  };
  const decide = (title, ...args) =>
    box.run(["propose-decision", `Decided after weighing it up: ${title}.`, "--title", title, ...args]);
  return { ...box, write, commit, decide, read: (path) => readFileSync(join(box.repo, path), "utf8") };
}

function withDemo(files) {
  const box = machine(files);
  return { ...box, folder: box.json(["init", "--demo"]).store_path };
}

/** A machine that is signed in to a hub as its admin, in a clone of the project `shop`. */
async function withHub(files) {
  const [hub, box] = [await startHub(), machine(files)];
  box.run(["auth", "login", "--server", hub.url, "--with-token"], { input: hub.admin.token });
  box.run(["attach", "shop"]);
  Object.assign(box.env, { HUB: hub.url, TOKEN: hub.admin.token });
  return { ...box, hub, names: { "https://hub.example.com": hub.url } };
}

/** Does in a browser what `auth login` asks for where there is no display. */
async function signIn(page, tab) {
  const login = page.start("precedent auth login");
  const [, address, user_code] = await login.prints(/Open (\S+) and enter the code (\S+)\n/);
  await (await (await tab.visit(address)).submit({ user_code })).submit({ answer: "allow" });
  await login.ended();
}

const MANUAL = {
  async "README.md"(page) {
    const box = machine();
    const reader = page(box, { "npm install && npm run demo": "node --import tsx scripts/demo.ts" });
    const demo = await reader.run({ until: "npm install && npm test", on: { ...box, repo: ROOT } });
    const story = blocksIn("README.md").filter(({ language }) => language === "text");
    for (const part of story.flatMap(({ text }) => text.split(/[…\n]/))) expect(demo).toContain(part.trim());
    // `.ci/run` installs and tests, the demo has run `adopt`, and test/online installs the package.
    reader.pass("npm install && npm test", "precedent adopt", "npm install --global");
  },

  async "docs/tutorial.md"(page) {
    const box = machine();
    box.git(["config", "--global", "user.name", "Test"]);
    box.git(["config", "--global", "user.email", "test@example.com"]);
    box.env.PRECEDENT_HOOK_DEADLINE_MS = "30000";
    const shop = { ...box, repo: join(box.root, "shop") };
    const reader = page(shop);
    await reader.run({ until: "echo", on: { ...box, repo: box.root } });
    await reader.run();
    expect(existsSync(join(shop.repo, ".precedent"))).toBe(false);
  },

  async "docs/agents.md"(page) {
    const box = await withHub({ "package.json": "{}", "package-lock.json": '{"lockfileVersion": 3, "packages": {}}' });
    box.commit();
    box.git(["push", "-q", "origin", "main"]);
    box.script(async ({ fs, call }) => {
      fs.writeFileSync("holds.txt", "Ten minutes.");
      await call("propose_decision", { title: "Holds last ten minutes", rationale: "Most buyers have paid by then." });
      await call("move_task", { column: "In review" });
    });
    const reader = page(box, { ...box.names, D12: "D1" });
    const issued = await reader.run({
      until: "precedent agent login",
      on: { ...box, env: { ...box.env, PRECEDENT_HOME: box.hub.box.home } },
    });
    await reader.start("precedent agent login").ended(issued.trim().split("\n").at(-1));
    await box.hub.admin.call("create_task", { title: "Expire holds", column: "Todo", assignees: ["Dev"] });
    expect(await reader.run({ until: "precedent agent --worktree" })).toContain("SHOP-1");

    const supervisor = reader.start("precedent agent --worktree");
    await eventually(() => expect(box.remote.files("agent/SHOP-1")).toContain("holds.txt"));
    await supervisor.stop();
    await reader.run();
    expect((await box.hub.admin.call("get_task", { task_id: "SHOP-1" })).task.status).toBe("done");
    expect((await box.hub.admin.call("list_decisions")).decisions).toMatchObject([{ status: "active" }]);
  },

  async "docs/board.md"(page) {
    const box = await withHub();
    box.run(["add-member", "dev@agents.example", "--name", "Dev", "--agent", "dev", "--project", "shop"]);
    expect(await page(box).run()).toContain("SHOP-1");
    expect(box.text(["get-workflow"])).toContain("QA");
  },

  async "docs/check-diff.md"(page) {
    const dependencies = Object.fromEntries([..."abcdefghijk"].map((name) => [name, "1"]));
    const manifest = (more) => JSON.stringify({ dependencies: { ...dependencies, ...more, zod: "1" } }, null, 2);
    const box = machine({ "package.json": manifest(), "src/jobs/send.ts": "// Sends.\n\n" });
    box.run(["init"]);
    for (const title of ["Bill monthly", "Deploy weekly", "Log as JSON"]) box.decide(title);
    box.run([
      ...["propose-decision", "A job is a row, committed with the work that asked for it."],
      ...["--title", "Queue jobs in PostgreSQL", "--files-affected", "src/jobs/**"],
      ...["--rejected", '[{"alternative": "Kafka", "reason": "Too much to run."}]'],
    ]);
    box.commit();
    box.write({ "package.json": manifest({ kafkajs: "2" }), "src/jobs/send.ts": "// Sends.\n\nsend();\n" });
    const reader = page(box);
    await reader.run({ until: "precedent check-diff --base" });
    box.write({ "package.json": manifest() });
    expect(await reader.run()).toContain("::notice file=src/jobs/send.ts");
  },

  async "docs/code.md"(page) {
    const source =
      "export class SeatHolds {\n  /** Expires seat holds, and retries with backoff. */\n  expire() {}\n}\n";
    expect(await page(withDemo({ "src/holds.ts": source })).run()).toContain("expire() {}");
  },

  async "docs/discover.md"(page) {
    const box = machine();
    const repo = join(box.root, "box-office");
    makeRepository(repo, box.env);
    await page({ ...box, repo }).run();
  },

  async "docs/drive.md"(page) {
    const box = await withHub({ "designs/flow.png": "\0png", "q3.md": "Our refund policy.", "demo.mp4": "\0film" });
    await box.hub.admin.call("create_task", { title: "Draw the checkout" });
    expect(await page(box).run()).toContain("Our refund policy.");
    expect(box.read("copy/flow.png")).toBe("\0png");
    expect(box.read("start.mp4")).toBe("\0film");
  },

  async "docs/following.md"(page) {
    const box = machine({ "docs/adr/0001-queue.md": ADR });
    box.run(["init"]);
    expect(await page(box).run()).toContain("docs/adr is no longer followed");
    expect(box.read("docs/adr/0001-queue.md")).toContain("Superseded by [Queue jobs in Kafka]");
  },

  async "docs/from-nauro.md"(page) {
    const box = machine(NAURO);
    await page(box, { "<id>": NAURO_ID }).run();
    expect(box.text(["get-decision", "20"])).toContain("Use SQLite");
  },

  async "docs/graph.md"(page) {
    const box = withDemo();
    expect(await page(box).run()).toContain('"supersession_edge_count": 2');
    expect(box.read("decisions.html")).toContain("Card details never reach our servers");
  },

  async "docs/harnesses.md"(page) {
    const skill = "---\nname: release-notes\ndescription: Write release notes.\n---\n\nList what changed.\n";
    const box = await withHub({ ".claude/skills/release-notes/SKILL.md": skill });
    const reader = page(box);
    await reader.run({ until: "precedent harness install" });
    const teammate = { ...machine(), env: box.env };
    box.run(["attach", "shop"], { cwd: teammate.repo });
    await reader.run({ until: "precedent harness uninstall", on: teammate });
    expect(teammate.read(".claude/skills/release-notes/SKILL.md")).toBe(skill);
    await reader.run({ on: teammate });
    expect(existsSync(join(teammate.repo, ".claude/skills/release-notes"))).toBe(false);
  },

  async "docs/hosts.md"(page) {
    const box = machine();
    box.installReal("claude", claudeExecutable());
    const env = claudeEnvironment({ home: box.userHome, cwd: box.repo, bin: box.bin }, await scriptedModel());
    expect(await page({ ...box, env }).run()).toMatch(/installed plugin: precedent/i);
  },

  // `.ci/run` does these.
  "docs/internals/wiring.md": (page) => page().pass("npm ci", "npm run build", "PRECEDENT_TEST_HOSTS"),

  async "docs/hub.md"(page) {
    const box = machine();
    const database = await scratchDatabase("postgres");
    const reader = page(box, { "hub serve": "hub serve --port 0", "postgres://...": database });
    const hub = reader.start("precedent hub serve");
    [, reader.names["http://127.0.0.1:7410"]] = await hub.prints(/listening at (http:[^\s,]+)[\s,]/);
    box.run(["init", "shop"]);
    await reader.run({ until: "curl" });
    box.decide("Queue jobs in PostgreSQL", "--rejected", '[{"alternative":"Kafka","reason":"Too much."}]');
    box.env.TOKEN = box.run(["hub", "token", "you@example.com", "--scope", "record"]).trim();
    expect(await reader.run({ until: "PRECEDENT_HUB_TRUSTED_PROXIES" })).toContain("Queue jobs in PostgreSQL");

    const proxied = reader.start("PRECEDENT_HUB_TRUSTED_PROXIES");
    await proxied.prints(/https:\/\/hub\.example\.com/);
    await proxied.stop();
    // These need a public name and a certificate for it.
    reader.pass("caddy", "HUB_DOMAIN");

    await reader.run({ until: "precedent hub restore" });
    await hub.stop();
    await reader.run({ on: { ...box, env: { ...box.env, PRECEDENT_HOME: join(box.root, "new") } } });
    const restored = await openTeam({ databaseUrl: database });
    expect(await restored.database.selectFrom("members").select("email").execute()).toHaveLength(2);
  },

  async "docs/importing.md"(page) {
    const bank = { "memory-bank/projectBrief.md": "# Shop\n\nSells tickets.\n" };
    const box = machine({ "docs/adr/0001-queue.md": ADR, ...bank, ...OPENSPEC });
    box.run(["init"]);
    const reader = page(box, { "<id>": NAURO_ID });
    await reader.run({ until: "precedent import --nauro" });
    expect(box.text(["get-context"])).toMatch(/Sells tickets.*Queue jobs in PostgreSQL/s);
    expect(await reader.run({ on: machine(NAURO) })).toContain(NAURO_ID);
  },

  async "docs/in-repo.md"(page) {
    const box = machine();
    box.git(["config", "user.name", "Test"]);
    box.git(["config", "user.email", "test@example.com"]);
    const reader = page(box, { "precedent repair": "precedent repair --yes" });
    await reader.run({ until: "precedent repair" });
    const work = (checkout, title) => {
      box.git(["checkout", "-q", ...checkout]);
      box.decide(title);
      box.run(["flag-question", `Who pays for this: ${title}?`]);
      box.commit();
    };
    work(["main"], "Deploy weekly");
    work(["-b", "work"], "Queue jobs in SQS");
    work(["main"], "Bill monthly");
    box.git(["push", "-q", "origin", "main"]);
    box.git(["merge", "work"]);
    await reader.run();
  },

  async "docs/memories.md"(page) {
    const list = JSON.stringify([{ content: "The venue feed is down on Sunday nights." }]);
    const box = withDemo({ "CLAUDE.md": "# Rules\n\n- Never push to main.\n", "list.json": list });
    const reader = page(box);
    expect(await reader.run({ until: "precedent list-conventions" })).toContain("Never push to main");
    const [memory] = /mem-\w+/.exec(box.text(["search-memories", "staging"]));
    box.run(["config", "set", "decisions.approval", "queue"]);
    [reader.names["con-7k3x9q2ab1"]] = /con-\w+/.exec(box.text(["store-convention", "Log as JSON"]));
    [reader.names["mem-p04vd8e6hc"]] = box
      .text(["promote-memory", memory])
      .match(/mem-\w+/g)
      .slice(-1);
    await reader.run();
    expect(box.text(["get-context"])).toContain("Log as JSON");
    expect(box.text(["search-memories", "venue feed"])).toContain("Sunday");
  },

  async "docs/mindmaps.md"(page) {
    const box = await withHub({ "checkout.md": "# Checkout rewrite\n\n- Payments\n  - Cards\n" });
    box.decide("Charge through Stripe");
    expect(await page(box, { D042: "D001" }).run()).toMatch(/SHOP-2.*mindmap\n/s);
  },

  async "docs/profiles.md"(page) {
    const box = withDemo();
    const count = async () => (await (await box.connect()).client.listTools()).tools.length;
    const before = await count();
    await page(box).run();
    expect(await count()).not.toBe(before);
  },

  async "docs/record.md"(page) {
    const box = withDemo({ "leaked-key.txt": "swordfish-2041\n" });
    box.run(["propose-decision", "Cursors hold up well.", "--operation", "update", "--affected-decision-id", "7"]);
    box.run(["update-state", "The door code is swordfish-2041."]);
    const reader = page(box, { "--to 31": "--to 3", "--version 32": "--version 9" });
    await reader.run();
    expect(box.text(["get-context"])).toMatch(/door code is (?!swordfish)/);
  },

  async "docs/retrieval.md"(page) {
    const queries = '{"query": "Send the emails through Kafka", "relevant": ["D4"]}\n';
    const reader = page(withDemo({ "queries.jsonl": queries }));
    await reader.run({ until: "precedent config set search.embeddings" });
    // It downloads the model, which test/online does.
    reader.pass("precedent config set search.embeddings");
    expect(await reader.run()).toContain("caught");
  },

  async "docs/sign-in.md"(page) {
    const hub = await startHub();
    const reader = page(machine(), { "https://hub.example.com": hub.url });
    await signIn(reader, await invited(hub));
    expect(await reader.run()).toMatch(/kim@example\.com.*Signed out/s);
  },

  async "docs/specs.md"(page) {
    const box = withDemo({ "proposal.md": "Add a waitlist.", "delta.md": SPEC, "spec.md": SPEC, ...OPENSPEC });
    expect(await page(box).run()).toContain("A hold SHALL end");
  },

  async "docs/triggers.md"(page) {
    const box = withDemo();
    const reader = page(box);
    await reader.run({ until: "precedent annotate --check" });
    // The demo comes without the code that its paths name.
    for (const { value } of JSON.parse(box.attempt(["annotate", "--check", "--json"]).stdout).unmatched)
      writeFile(join(box.repo, value.replace(/\*+/g, "any")), "");
    expect(await reader.run()).toContain("commits");
    expect(box.json(["get-decision", "4"]).triggers.avoid).toEqual(["Kafka", "RabbitMQ"]);
  },

  async "docs/guard.md"(page) {
    const box = withDemo();
    const act = { session_id: "one", tool_name: "Bash", tool_input: { command: "yarn add kafkajs" } };
    box.run(["hook", "pre-tool-use"], { input: JSON.stringify(act), env: { PRECEDENT_HOOK_DEADLINE_MS: "9000" } });
    expect(await page(box).run()).toMatch(/stopped.*D004.*kafkajs/s);
  },

  async "docs/pull-requests.md"(page) {
    const [box, forge] = [await withHub(), await standInForge("github")];
    const dev = await box.hub.member("dev", { agent: "dev" });
    useForge(box, forge);
    box.login(box.hub.url, dev);
    box.script(({ fs }) => fs.writeFileSync("holds.txt", "Ten minutes."));
    forge.issues.push({ number: 412, by: "reader", title: "Expire seat holds", body: null });
    const reader = page(box, { "dev@agents.example": dev.email });
    expect(await reader.run({ until: "precedent pr sync" })).toContain(`${forge.url}/pull/7`);
    Object.assign(forge.pulls[0], { state: "merged", by: "maintainer" });
    expect(await reader.run()).toContain("the task is in Done");
    expect(forge.comments).toHaveLength(1);
  },

  async "docs/sync.md"(page) {
    const [hub, box, teammate] = [await startHub(), withDemo(), machine()];
    const reader = page(box, { "https://hub.example.com": hub.url });
    await signIn(reader, await invited(hub));
    await reader.run({ until: "precedent attach" });
    const { token } = await hub.member("lee", { role: "admin" });
    teammate.run(["auth", "login", "--server", hub.url, "--with-token"], { input: token });
    teammate.write({ ".precedent/config.json": box.read(".precedent/config.json") });
    await reader.run({ on: teammate });
    expect(teammate.text(["check-decision", "Send the emails through Kafka"])).toContain("- D004");
  },

  async "docs/web.md"(page) {
    // The script would build again, under the other tests' feet.
    const reader = page({ ...machine(), repo: ROOT }, { "npm run demo:hub": "node --import tsx scripts/demo-hub.ts" });
    const ui = reader.start("precedent ui", withDemo());
    await ui.prints(/http:\/\/127\.0\.0\.1:\d+/);
    await ui.stop();
    const demo = reader.start("npm run demo:hub");
    const [link] = await demo.prints(/http\S+(?=\n)/);
    const tab = browser();
    await (await tab.visit(link)).submit();
    expect((await callAs(tab, new URL(link).origin, "list_projects")).text).toContain("box-office");
    await demo.stop();
  },
};

test.each(PAGES.filter((page) => page !== "docs/reference.md" && commandsIn(page).length > 0))(
  "the commands of %s work as written",
  (page) => MANUAL[page]((box, names) => follow(page, box, names)),
);
