import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claude, codex, trustInCodex } from "../support/real-hosts.ts";
import { decisionText, EXECUTABLE, sandbox, writeFile } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

const REASON = "Nobody here can run a broker at night.";
const CONFLICT = "Send the order emails through Kafka";
const PROPOSAL = {
  title: "Render receipts on the server",
  rationale: "Mail clients do not run scripts, so receipts arrive whole.",
};
const namespace = "mcp__precedent";

/** An adopted repository whose oldest decision, far too old for AGENTS.md, rules out Kafka. */
function adopted({ flags = [], before = (_box) => {} } = {}) {
  const box = sandbox({ homeName: "Zoë O'Neil", repoName: "my app" });
  box.env.PRECEDENT_HOOK_DEADLINE_MS = "9000";
  before(box);
  const printed = box.run(["adopt", ...flags]);
  const { store_path: folder } = box.json(["status"]);
  const body = `Background jobs go in a table.\n\n## Rejected Alternatives\n\n### Kafka\n\n${REASON}`;
  writeFile(
    join(folder, "decisions/001-queue.md"),
    decisionText(1, "Queue jobs in PostgreSQL", { body, more: "files_affected: [jobs]\n" }),
  );
  for (let number = 2; number <= 30; number++)
    writeFile(join(folder, `decisions/${number}-a.md`), decisionText(number, `Convention c${number}`));
  box.run(["sync"]);
  const titles = () => box.json(["list-decisions"]).decisions.map(({ title }) => title);
  return { ...box, printed, titles, place: { home: box.userHome, cwd: box.repo } };
}

const drivers = {
  "Claude Code": {
    prepare: async () => {},
    ask: (place, model, prompt) =>
      claude(place, model, "-p", prompt, "--permission-mode", "acceptEdits", "--allowedTools", "Bash"),
    call: (tool, input) => ({ namespace, tool, input }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    write: (file_path) => ({ tool: "Write", input: { file_path, content: "x\n" } }),
  },
  Codex: {
    prepare: async ({ place, printed }) => {
      expect(printed).toContain("/hooks");
      await trustInCodex(place, await scriptedModel());
    },
    ask: (place, model, prompt) => codex(place, model, "exec", "-s", "workspace-write", prompt),
    call: (tool, input) => ({ script: `text(await tools.${namespace}__${tool}(${JSON.stringify(input)}))` }),
    shell: (cmd) => ({ script: `text(await tools.exec_command(${JSON.stringify({ cmd, login: false })}))` }),
    read: (path) => drivers.Codex.shell(`sed -n 1,80p '${path}'`),
    write: (path) => ({
      script: `await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`)})`,
    }),
  },
};

async function converse(ask, place, prompt, steps = []) {
  const model = await scriptedModel(steps);
  await ask(place, model, prompt);
  return model;
}

describe.each(Object.entries(drivers))("after a plain adopt, %s", (_, { prepare, ask, call, write, shell, read }) => {
  test("is shown an old rejection when the prompt conflicts with it, and only then", async () => {
    const box = adopted();
    await prepare(box);
    expect((await converse(ask, box.place, CONFLICT)).shown(0)).toContain(REASON);
    const unrelated = (await converse(ask, box.place, "Fix the typo in the footer")).shown();
    expect(unrelated).toContain("Precedent keeps the decisions of the project");
    expect(unrelated).not.toContain("Kafka");
  });

  test.each([
    ["no CLAUDE.md", {}, ""],
    ["no CLAUDE.md, from a subfolder", { "jobs/mail.ts": "" }, "jobs"],
    ["a CLAUDE.md", { "CLAUDE.md": "Be brief." }, ""],
    ["a CLAUDE.md that imports AGENTS.md", { "CLAUDE.md": "Be brief.\n@AGENTS.md\n" }, ""],
    ["a CLAUDE.local.md and an AGENTS.override.md", { "CLAUDE.local.md": "Hi.", "AGENTS.override.md": "Hi." }, ""],
  ])("is told each rule and the state once, with %s", async (_, files, folder) => {
    const box = adopted();
    box.run(["update-state", "Refunds are half built."]);
    for (const [path, text] of Object.entries(files)) writeFile(join(box.repo, path), text);
    await prepare(box);
    const shown = (await converse(ask, { ...box.place, cwd: join(box.repo, folder) }, "Carry on")).shown(0);
    expect(shown.match(/Convention c\d+/g).sort()).toEqual(
      Array.from({ length: 29 }, (_, n) => `Convention c${n + 2}`).sort(),
    );
    expect(shown.match(/Queue jobs in PostgreSQL|Refunds are half built/g)).toHaveLength(2);
  });

  test("checks and records through the server", async () => {
    const box = adopted();
    await prepare(box);
    const steps = [call("check_decision", { proposed_approach: CONFLICT }), call("propose_decision", PROPOSAL)];
    const model = await converse(ask, box.place, "Carry on", steps);
    expect(model.shown(0)).not.toContain(REASON);
    expect(model.shown(1)).toContain(REASON);
    expect(box.titles()).toContain(PROPOSAL.title);
  });

  test("is shown the decision that governs a file that it edits", async () => {
    const box = adopted();
    await prepare(box);
    const model = await converse(ask, box.place, "Carry on", [
      write(join(box.repo, "notes.txt")),
      write(join(box.repo, "jobs/mail.ts")),
    ]);
    expect(model.shown(1)).not.toContain(REASON);
    expect(model.shown(2)).toContain(REASON);
  });

  test("does not run a rejected install, reads the reason next, and runs the repeat", async () => {
    const box = adopted();
    await prepare(box);
    const bin = join(box.root, "bin");
    writeFile(join(bin, "yarn"), '#!/bin/sh\necho "$@" >> installed.txt\n');
    chmodSync(join(bin, "yarn"), 0o755);
    const install = shell("yarn add kafkajs");
    const installed = join(box.repo, "installed.txt");
    const stopped = await converse(ask, { ...box.place, bin }, "Carry on", [install]);
    expect(existsSync(installed)).toBe(false);
    expect(stopped.shown(0)).not.toContain(REASON);
    expect(stopped.shown(1)).toContain(REASON);
    const repeated = await converse(ask, { ...box.place, bin }, "Carry on", [install, install]);
    expect(readFileSync(installed, "utf8")).toBe("add kafkajs\n");
    expect(repeated.shown(2)).toContain("Precedent let the repeat pass");
  });

  test("gets a file's rule as it reads it, cannot approve, and is sent back for what it changed through the shell", async () => {
    const box = adopted();
    await prepare(box);
    writeFile(join(box.repo, "jobs/mail.ts"), "export {};\n");
    writeFile(join(box.repo, "generate.sh"), `echo 'import "kafkajs";' > bus.ts`);
    const steps = [
      read(join(box.repo, "jobs/mail.ts")),
      shell("touch ran.txt; precedent approve 31"),
      shell("sh generate.sh"),
    ];
    const model = await converse(ask, box.place, "Carry on", steps);
    expect(model.shown(1)).toContain("governs “jobs/mail.ts”");
    expect(existsSync(join(box.repo, "ran.txt"))).toBe(false);
    expect(model.requests).toHaveLength(5);
    expect(model.shown(4)).toMatch(/this session's changes bring in.*bus\.ts/s);
  });

  test("works in a linked worktree, with a tracked .mcp.json and a home of Precedent's own", async () => {
    const box = adopted({
      before({ git, repo, root, env }) {
        env.PRECEDENT_HOME = join(root, "team's home");
        writeFile(join(repo, ".mcp.json"), '{"mcpServers": {}}');
        git(["add", "."]);
        git(["commit", "-m", "Start"]);
      },
    });
    await prepare(box);
    box.git(["worktree", "add", "../spike"]);
    const model = await converse(ask, { ...box.place, cwd: join(box.root, "spike") }, CONFLICT, [
      call("propose_decision", PROPOSAL),
    ]);
    expect(model.shown(0)).toContain(REASON);
    expect(box.titles()).toContain(PROPOSAL.title);
  });
});

describe("Claude Code", () => {
  const { ask } = drivers["Claude Code"];
  const toolsIn = (request) => request.tools.map(({ name }) => name);

  test("sees the tools and skills, and starts a role that is briefed and cannot write", async () => {
    const { place } = adopted({ flags: ["--with-skills", "--with-subagents"] });
    const input = { subagent_type: "precedent-planner", description: "Plan", prompt: "Plan it" };
    const model = await converse(ask, place, "/precedent-ship-task tidy up", [{ tool: "Agent", input }]);
    expect(toolsIn(model.requests[0])).toContain(`${namespace}__check_decision`);
    expect(model.shown(0)).toContain("You coordinate four roles");
    const planner = model.requests.findIndex(({ system }) => JSON.stringify(system).includes("You plan one change"));
    expect(model.shown(planner)).toContain("Precedent keeps the decisions of the project");
    expect(toolsIn(model.requests[planner])).toContain(`${namespace}__check_decision`);
    expect(toolsIn(model.requests[planner])).not.toContain("Write");
  });

  test("has the server, once, in a worktree that was added after adopt", async () => {
    const { place, git, root } = adopted();
    git(["commit", "--allow-empty", "-m", "Start"]);
    git(["worktree", "add", "../spike"]);
    for (const cwd of [place.cwd, join(root, "spike")]) {
      const { requests } = await converse(ask, { ...place, cwd }, "Carry on");
      expect(toolsIn(requests[0]).filter((name) => name.endsWith("check_decision"))).toHaveLength(1);
    }
  });

  test("needs no approval of the server in a folder that is trusted", async () => {
    const { place } = adopted();
    const file = join(place.home, ".claude.json");
    const config = JSON.parse(readFileSync(file, "utf8"));
    config.projects[place.cwd].hasTrustDialogAccepted = true;
    writeFile(file, JSON.stringify(config));
    const listed = await claude(place, await scriptedModel(), "mcp", "list");
    expect(listed).toMatch(/precedent: .* Connected/);
    expect(listed).not.toMatch(/warning|conflict/i);
  });

  test("is told a decision once in a session, and again after compaction", async () => {
    const { place } = adopted();
    const continued = (where, model, prompt) => claude(where, model, "-p", "--continue", prompt);
    const timesTold = (model) => model.shown().split(REASON).length - 1;
    await converse(ask, place, CONFLICT);
    expect(timesTold(await converse(continued, place, CONFLICT))).toBe(1);
    await converse(continued, place, "/compact");
    const afterwards = await converse(continued, place, "Fix the typo in the footer");
    expect(afterwards.shown()).toContain("Precedent keeps the decisions of the project");
    expect(timesTold(await converse(continued, place, CONFLICT))).toBe(timesTold(afterwards) + 1);
  });

  test("validates, installs and runs the plugin", async () => {
    const box = adopted({ flags: ["--no-setup-and-skills"] });
    const [folder, bin] = [join(box.root, "market"), join(box.root, "bin")];
    box.run(["setup", "plugin", folder]);
    mkdirSync(bin);
    symlinkSync(EXECUTABLE, join(bin, "precedent"));
    const place = { ...box.place, bin };
    const model = await scriptedModel();
    for (const path of [folder, join(folder, "precedent")]) {
      expect(await claude(place, model, "plugin", "validate", "--strict", path)).toContain("Validation passed");
    }
    await claude(place, model, "plugin", "marketplace", "add", folder);
    await claude(place, model, "plugin", "install", "precedent");
    await ask(place, model, CONFLICT);
    for (const text of [REASON, "precedent:precedent-planner", "precedent:precedent-ship-task"])
      expect(model.shown()).toContain(text);
    expect(toolsIn(model.requests[0]).join()).toContain("__check_decision");
  });
});

describe("Codex", () => {
  test("runs no hook until it is trusted, as doctor says", async () => {
    const box = adopted();
    expect((await converse(drivers.Codex.ask, box.place, CONFLICT)).shown()).not.toContain(REASON);
    expect(box.run(["doctor"])).toContain("until you trust them");
    const file = join(box.userHome, ".codex/hooks.json");
    writeFile(file, readFileSync(file, "utf8").replace('"timeout"', '"additionalContextLimit": 5000, $&'));
    await trustInCodex(box.place, await scriptedModel());
    expect(box.run(["doctor"])).toContain("No problems found.");
    box.run(["adopt", "--remove"]);
    expect(readFileSync(join(box.userHome, ".codex/config.toml"), "utf8")).toMatch(/^(?!.*mcp_servers).*trust_level/s);
  });

  test("loads the skills and roles", async () => {
    const { place } = adopted({ flags: ["--with-skills", "--with-subagents"] });
    const shown = (await converse(drivers.Codex.ask, place, "$precedent-ship-task tidy up")).shown();
    expect(shown).toContain("You coordinate four roles");
    expect(shown).toContain("Plans a change and rates it");
  });
});
