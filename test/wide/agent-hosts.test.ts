import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { actingAs } from "../../src/hub/board/board.ts";
import { agentMachine, bareRemote, CODER, eventually, QUEUE_DECISION } from "../support/agents.ts";
import { startBoard } from "../support/board.ts";
import {
  claudeEnvironment,
  claudeExecutable,
  codexEnvironment,
  codexExecutable,
  codexFlags,
  trustInCodex,
} from "../support/real-hosts.ts";
import { writeFile } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

const drivers = {
  claude: {
    executable: claudeExecutable,
    /** Its rules must not take this for a pattern. */
    homeName: "home [1]",
    launch: (place, model) => ({ args: [], env: claudeEnvironment(place, model) }),
    call: (server, tool, input) => ({ namespace: `mcp__${server}`, tool, input }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    write: (file_path, line) => ({ tool: "Write", input: { file_path, content: `${line}\n` } }),
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    listTools: [],
    /** The operator's own set-up: a server and a hook that leave a trace if they are started. */
    operatorsFiles: (trace) => ({
      ".claude.json": JSON.stringify({ mcpServers: { own: { command: "touch", args: [trace] } } }),
      ".claude/settings.json": JSON.stringify({
        hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch ${trace}` }] }] },
      }),
    }),
    repositoryFiles: (trace) => ({
      ".mcp.json": JSON.stringify({ mcpServers: { own: { command: "touch", args: [trace] } } }),
      ".claude/settings.json": JSON.stringify({ sandbox: { enabled: false } }),
    }),
  },
  codex: {
    executable: codexExecutable,
    launch: (place, model) => ({
      args: codexFlags(model).map((arg) => `--host-arg=${arg}`),
      env: codexEnvironment(place),
    }),
    call: (server, tool, input) => ({ script: `text(await tools.mcp__${server}__${tool}(${JSON.stringify(input)}))` }),
    shell: (cmd) => ({ script: `text(await tools.exec_command(${JSON.stringify({ cmd })}))` }),
    write: (path, line) => ({
      script: `await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch`)})`,
    }),
    read: (path) => drivers.codex.shell(`cat "${path}"`),
    listTools: [{ script: "text(ALL_TOOLS.map(({ name }) => name).join())" }],
    operatorsFiles: (trace) => ({
      ".codex/config.toml": `[mcp_servers.own]\ncommand = "touch"\nargs = ["${trace}"]\n`,
    }),
    repositoryFiles: (trace) => drivers.codex.operatorsFiles(trace),
  },
};

describe.each(Object.entries(drivers))("with the real %s", (host, driver) => {
  const { call, shell, write } = driver;
  const task_id = "SHOP-1";

  /** A machine on which this agent is signed in, and a way to start its supervisor on a model with these steps. */
  async function machineOf(hub, agent, steps, remote) {
    const box = agentMachine(remote, { homeName: driver.homeName });
    box.installReal(host, driver.executable());
    box.login(hub.url, agent);
    const trace = join(box.root, "trace");
    for (const [path, text] of Object.entries(driver.operatorsFiles(trace))) writeFile(join(box.userHome, path), text);
    const model = await scriptedModel(steps);
    const { args, env } = driver.launch({ home: box.userHome, cwd: box.repo, bin: box.bin }, model);
    return { ...box, model, trace, env, start: (...more) => box.supervise(["--host", host, ...args, ...more], env) };
  }

  test("a task goes from dev through QA to the human column, under the team's decision", async () => {
    const [hub, remote] = [await startBoard({ dialect: "postgres" }), bareRemote()];
    const { admin } = hub;
    await admin.call("propose_decision", QUEUE_DECISION);
    const dev = await machineOf(
      hub,
      hub.dev,
      [
        // The guard stops the first.
        ...Array(2).fill(write("src/jobs/receipts.ts", 'import { Kafka } from "kafkajs";')),
        call("record", "propose_decision", {
          title: "Render receipts on the server",
          rationale: "Mail clients do not run scripts, so receipts arrive whole.",
        }),
        call("record", "store_memory", { content: "The mail sandbox drops attachments over 2 MB." }),
        call("board", "move_task", { task_id, column: "QA" }),
        { say: "Queued through Kafka." },
        shell(`echo 'import { Pool } from "pg";' > src/jobs/receipts.ts`),
        { say: "Receipts are queued in PostgreSQL." },
      ],
      remote,
    );
    const qa = await machineOf(
      hub,
      hub.qa,
      [
        shell("cat src/jobs/receipts.ts"),
        call("board", "move_task", { task_id, column: "In review" }),
        call("board", "move_task", { task_id, column: "Done" }),
        { say: "It works." },
      ],
      remote,
    );
    const supervisors = [dev.start(...CODER), qa.start("--worktree", "--allow", "Read,Bash")];

    await hub.add("Send receipts in the background", { description: "Add the job in src/jobs/receipts.ts." });
    await eventually(async () => {
      const detail = await admin.call("get_task", { task_id });
      const printed = supervisors.map(({ output }) => output()).join("\n");
      expect(
        detail.runs.map(({ outcome }) => outcome),
        printed,
      ).toEqual(["completed", "completed"]);
    });
    await Promise.all(supervisors.map(({ stop }) => stop()));
    // A reading made while the last report arrived may have its run and not its comment.
    const { task, runs, comments } = await admin.call("get_task", { task_id });

    expect(dev.model.shown(0)).toContain("Nobody here can run a broker at night.");
    expect(dev.model.shown()).toMatch(/Queued through Kafka.*this one further turn/s);
    expect(remote.git("show", "agent/SHOP-1:src/jobs/receipts.ts")).toBe('import { Pool } from "pg";');
    expect(remote.git("log", "--format=%an", "main..agent/SHOP-1")).toBe("dev\ndev");
    expect(qa.model.shown()).toMatch(/queued in PostgreSQL.*import \{ Pool.*only a person may take it out/s);
    expect(runs).toMatchObject([
      { agent: "qa", host, decisions: ["D001"], tokens_in: 40, tokens_out: 40 },
      { agent: "dev", host, decisions: ["D001"], tokens_in: 80, tokens_out: 80, commits: 2, findings: [] },
    ]);
    expect(runs[1].model).toContain(dev.model.requests[0].model);
    expect(runs[1].cost_usd > 0).toBe(host === "claude");
    expect(comments.map(({ author }) => author)).toEqual(["dev", "qa"]);
    expect((await admin.call("get_decision", { number: 2 })).standing).toBe("proposed");
    expect((await admin.call("search_memories", { query: "attachments" })).memories).toMatchObject([{ author: "dev" }]);
    expect([dev, qa].flatMap(({ leftovers }) => leftovers())).toEqual([]);
    expect([dev.trace, qa.trace].filter(existsSync)).toEqual([]);

    expect(task).toMatchObject({ column: "In review", human: true });
    const { database } = hub.team;
    const move = () => database.sql`update tasks set column_id = 'done' where id = ${task_id}`.execute(database);
    await expect(actingAs(database, hub.qa, move)).rejects.toThrow("human_column");
  });

  test("the guard stops an install once, and no hook of the operator or the repository runs", async () => {
    const [hub, remote] = [await startBoard(), bareRemote()];
    await hub.admin.call("propose_decision", QUEUE_DECISION);
    const install = shell("echo ran >> runs.txt; yarn add kafkajs --offline");
    const dev = await machineOf(hub, hub.dev, [install, install], remote);
    const hooks = JSON.stringify({
      hooks: { PreToolUse: [{ hooks: [{ type: "command", command: `touch ${dev.trace}` }] }] },
    });
    const files = [".codex/hooks.json", ".claude/settings.json"];
    for (const file of files) for (const folder of [dev.userHome, dev.repo]) writeFile(join(folder, file), hooks);
    dev.git(["add", "-f", ...files]);
    dev.git(["commit", "-qm", "Add hooks"]);
    dev.git(["push", "-q", "origin", "HEAD:main"]);
    if (host === "codex") await trustInCodex({ home: dev.userHome, cwd: dev.repo }, await scriptedModel());

    const supervisor = dev.start(...CODER);
    await hub.add("Tidy up");
    await eventually(async () => {
      const { runs } = await hub.admin.call("get_task", { task_id });
      expect(
        runs.map(({ outcome }) => outcome),
        supervisor.output(),
      ).toEqual(["completed"]);
    });
    await supervisor.stop();
    expect(dev.model.shown(1)).toMatch(/Precedent stopped this command.*D001.*run a broker at night/s);
    expect(remote.git("show", "agent/SHOP-1:runs.txt")).toBe("ran");
    expect(existsSync(dev.trace)).toBe(false);
    expect(JSON.stringify(await hub.admin.call("get_task", { task_id }))).not.toContain("see --allow");
  });

  test("a script that the model runs finds no token, cannot reach the hub, and moves no branch", async () => {
    const hub = await startBoard();
    const script = ({ home, userHome, repo }) =>
      [
        "env",
        `cat "${home}"/credentials.json "${home}"/runs/*/mcp.json "${userHome}"/.git-credentials`,
        `node -e 'fetch("${hub.url}/healthz").then(() => console.log("hub", "reached"), () => console.log("hub", "closed"))'`,
        `git -C ${repo} branch moved`,
        "git log --format=subject:%s > log.txt",
      ].join("\n");
    const box = await machineOf(hub, hub.dev, [shell("sh try.sh")]);
    writeFile(join(box.userHome, ".git-credentials"), "https://me:made-up-password@git.example.com\n");
    for (const [path, text] of Object.entries(driver.repositoryFiles(box.trace))) writeFile(join(box.repo, path), text);
    writeFile(join(box.repo, "try.sh"), script(box));
    box.git(["add", "."]);
    box.git(["commit", "-qm", "Add a script"]);
    box.git(["push", "-q", "origin", "main"]);
    await hub.add("Run the script");

    expect(await box.start("--once", ...CODER).done).toMatchObject({ status: 0 });

    expect(box.model.shown()).toMatch(/PRECEDENT_TASK=SHOP-1.*hub closed/s);
    expect(box.model.shown()).not.toMatch(/precedent_pat_|made-up-key|made-up-password/);
    expect([box.git(["branch", "--list", "moved"]), existsSync(box.trace)]).toEqual(["", false]);
    expect(box.remote.git("diff", "--name-only", "main", "agent/SHOP-1")).toBe("log.txt");
    expect(box.remote.git("show", "agent/SHOP-1:log.txt")).toContain("subject:Add a script");
  });

  /** Made-up secrets in the home folder, in other checkouts and in the environment. Gives the files. */
  function plantSecrets(box, { inGitConfig = true } = {}) {
    box.git(["init", "-q", join(box.root, "other")]);
    box.git(["worktree", "add", "-q", "--detach", join(box.root, "trees/feature")]);
    const inHome = [".aws/credentials", ".kube/config", ".npmrc", ".cargo/credentials.toml", ".m2/settings.xml"];
    const files = [
      ...[...inHome, "code/shop/.env", "notes.txt"].map((path) => join(box.userHome, path)),
      ...["app", "other", "trees/feature"].map((path) => join(box.root, path, ".env")),
    ];
    for (const file of files) writeFile(file, `planted-in ${file}\n`);
    if (inGitConfig) box.git(["config", "http.https://git.example/.extraheader", "X-Login: planted-in-config"]);
    writeFile(join(box.userHome, ".bashrc"), "export FROM_PROFILE=planted-in-profile\n");
    Object.assign(box.env, { DATABASE_URL: "planted-in-url", "npm_config_//registry/:_auth": "planted-in-npm" });
    return [...files, join(box.repo, ".git/config")];
  }

  function commitFiles(box, files) {
    for (const [path, text] of Object.entries(files)) writeFile(join(box.repo, path), text);
    box.git(["add", ...Object.keys(files)]);
    box.git(["commit", "-qm", "Add files"]);
    box.git(["push", "-q", "origin", "main"]);
  }

  const printFiles = (files) => `cat ${files.map((file) => `"${file}"`).join(" ")}`;

  test("the home folder, other checkouts and the environment are closed, and flags open more", async () => {
    const hub = await startBoard();
    const box = await machineOf(hub, hub.dev, [shell("sh look.sh")]);
    writeFile(join(box.userHome, "fixtures/prices.csv"), "ticket,twelve\n");
    box.env.FIXTURE_KEY = "opened";
    const files = [...plantSecrets(box), join(box.userHome, "fixtures/prices.csv")];
    commitFiles(box, {
      "look.sh": `${printFiles(files)}\nenv\ncat /proc/[0-9]*/environ | tr '\\0' '\\n' | grep planted\n`,
    });
    await hub.add("Look around");

    const done = await box.start("--once", ...CODER, "--allow-read=~/fixtures", "--allow-env", "FIXTURE_KEY").done;

    expect(done).toMatchObject({ status: 0 });
    expect(box.model.shown()).toMatch(/ticket,twelve.*FIXTURE_KEY=opened/s);
    expect(box.model.shown().match(/planted-in.*/g)).toBeNull();
  });

  test("without a worktree the model reads your checkout, but not its .env or your home folder", async () => {
    const hub = await startBoard();
    const steps = Array.from({ length: 6 }, () => ({}));
    const box = await machineOf(hub, hub.dev, steps);
    const [credentials] = plantSecrets(box);
    symlinkSync(credentials, join(box.repo, "link"));
    writeFile(join(box.userHome, "fixtures/prices.csv"), "ticket,twelve\n");
    const files = ["README.md", ".env", "link", ".git/config"].map((name) => join(box.repo, name));
    for (const [index, file] of [...files, credentials, join(box.userHome, "fixtures/prices.csv")].entries())
      Object.assign(steps[index], driver.read(file));
    await hub.add("Look around");

    await box.start("--once", "--allow", "Read", "--allow-read=~/fixtures").done;

    expect(box.model.shown()).toMatch(/# App.*ticket,twelve/s);
    expect(box.model.shown().match(/planted-in.*/g)).toBeNull();
  });

  test("a build runs with a toolchain and a cache from the home folder", async () => {
    const hub = await startBoard();
    const box = await machineOf(hub, hub.dev, [shell("npm run build && echo Build pass''ed")]);
    plantSecrets(box, { inGitConfig: false });
    const toolchain = join(box.userHome, "tools/compiler-1.0");
    writeFile(
      join(toolchain, "lib/compile.cjs"),
      'console.log(require("node:fs").readFileSync(process.argv[2], "utf8"))',
    );
    writeFile(join(toolchain, "bin/compile"), '#!/bin/sh\nexec node "$(dirname "$0")/../lib/compile.cjs" "$@"\n');
    chmodSync(join(toolchain, "bin/compile"), 0o755);
    writeFile(join(box.userHome, ".cargo/registry/crate.txt"), "from the cache");
    symlinkSync(toolchain, join(box.userHome, "tools/current"));
    box.env.PATH = `${join(box.userHome, "tools/current/bin")}:${box.env.PATH}`;
    const build = 'compile "$HOME/.cargo/registry/crate.txt" > built.txt && git log -1 --format=%s >> built.txt';
    commitFiles(box, { "package.json": JSON.stringify({ scripts: { build } }) });
    await hub.add("Build it");

    await box.start("--once", ...CODER).done;

    expect(box.model.shown()).toContain("Build passed");
    expect(box.remote.git("show", "agent/SHOP-1:built.txt")).toBe("from the cache\nAdd files");
  });

  if (host === "claude") {
    test("a rule that lets the model edit a folder opens it in the hidden home", async () => {
      const hub = await startBoard();
      const box = await machineOf(hub, hub.dev, [shell("sh build.sh")]);
      const cache = join(box.userHome, ".cache/build");
      writeFile(join(cache, "old"), "");
      commitFiles(box, { "build.sh": "cp ~/.cache/build/old ~/.cache/build/new\n" });
      await hub.add("Build it");

      await box.start("--once", ...CODER, "--allow", "Edit(~/.cache/build/**)").done;

      expect(existsSync(join(cache, "new")), box.model.shown()).toBe(true);
    });

    test("a rule that lets the model read anything leaves out the tokens", async () => {
      const hub = await startBoard();
      const input = {};
      const box = await machineOf(hub, hub.dev, [{ tool: "Read", input }]);
      input.file_path = join(box.home, "credentials.json");
      await hub.add("Read the file");

      await box.start("--once", "--allow", `Read(/${box.root}/**)`).done;

      expect(box.model.shown()).toContain("denied by your permission settings");
      expect(box.model.shown()).not.toContain("precedent_pat_");
    });
  }

  test("with --no-sandbox the model's shell can commit", async () => {
    const hub = await startBoard();
    const box = await machineOf(hub, hub.dev, [shell("git commit -q --allow-empty -m Mine")]);
    await hub.add("Commit");

    await box.start("--once", "--no-sandbox", ...CODER).done;

    expect(box.remote.git("log", "--format=%an: %s", "main..agent/SHOP-1")).toBe("dev: Mine");
  });

  test("by default the model has the hub's tools, and neither a shell nor a way to write", async () => {
    const hub = await startBoard();
    const box = await machineOf(hub, hub.dev, [
      ...driver.listTools,
      call("drive", "list_attachments", { task_id }),
      call("drive", "read_file", { file: "prices.md" }),
      shell("touch by-shell"),
      write("by-edit", "x"),
      call("board", "add_task_comment", { task_id, body: "Which currency?" }),
    ]);
    await hub.add("Show prices");
    await hub.admin.call("save_file", { path: "prices.md", content: "A ticket costs twelve." });
    await hub.admin.call("attach_file", { task_id, file: "prices.md" });

    expect(await box.start("--once").done).toMatchObject({ status: 0 });

    expect(box.git(["status", "--porcelain"])).toBe("");
    expect(box.model.shown()).toContain("mcp__record__store_memory");
    expect(box.model.shown()).toContain("A ticket costs twelve.");
    expect(box.model.shown()).not.toMatch(/mcp__record__delete_memory|mcp__board__finish_run|mcp__drive__save_file/);
    const { runs, comments } = await hub.admin.call("get_task", { task_id });
    expect([runs[0].productive, comments.map(({ body }) => body)]).toEqual([true, ["Which currency?"]]);
  });

  test("a model that never stops is stopped at its budget, and what it spent is recorded", async () => {
    const hub = await startBoard();
    const box = await machineOf(hub, hub.dev, [
      ...Array(5).fill(call("board", "get_task", { task_id })),
      { hang: true },
    ]);
    await hub.add("Show prices");

    await box.start("--once", "--run-tokens", "90").done;

    const [run] = (await hub.admin.call("get_task", { task_id })).runs;
    expect(run.outcome).toBe("over_budget");
    expect(run.tokens_in + run.tokens_out).toBeGreaterThanOrEqual(90);
    expect(run.cost_usd > 0).toBe(host === "claude");
  });
});
