import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copilot, gemini, opencode } from "../support/real-hosts.ts";
import { decisionText, EXECUTABLE, sandbox, writeFile } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

const REASON = "Nobody here can run a broker at night.";
const OPENING = "Precedent keeps the decisions of the project";
const CONFLICT = "Send the order emails through Kafka";
const IMPORT = 'import { Kafka } from "kafkajs";\n';

const HOSTS = {
  copilot: {
    folder: ".copilot",
    hooksFile: "hooks/precedent.json",
    // As in a folder that the user trusts, it runs the hooks that adopt wired for Claude Code too.
    env: { GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true" },
    ask: (place, model, prompt) => copilot(place, model, "-p", prompt, "--allow-all-tools"),
    call: (tool, input) => ({ tool: `precedent-${tool}`, input }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
    edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
    delegate: (agent_type) => ({
      tool: "task",
      input: { agent_type, name: "plan", description: "Plan", prompt: "Go" },
    }),
    patch: { env: { COPILOT_MODEL: "gpt-5.3-codex", COPILOT_PROVIDER_WIRE_API: "completions" }, key: "input" },
  },
  gemini: {
    folder: ".gemini",
    hooksFile: "settings.json",
    ask: (place, model, prompt) => gemini(place, model, "-p", prompt, "--yolo"),
    call: (tool, input) => ({ tool: `mcp_precedent_${tool}`, input }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({
      tool: "replace",
      input: { file_path, old_string, new_string, instruction: "Change it" },
    }),
    plan: (description) => ({ tool: "write_todos", input: { todos: [{ description, status: "pending" }] } }),
  },
  opencode: {
    folder: ".config/opencode",
    hooksFile: "precedent-hooks.json",
    // With no title, it would first ask the model for one.
    ask: (place, model, prompt, ...args) => opencode(place, model, "run", "--title", "Test", ...args, prompt),
    call: (tool, input) => ({ tool: `precedent_${tool}`, input }),
    shell: (command) => ({ tool: "bash", input: { command } }),
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
    delegate: (subagent_type) => ({ tool: "task", input: { subagent_type, description: "Plan", prompt: "Go" } }),
    plan: (content) => ({ tool: "todowrite", input: { todos: [{ content, status: "pending", priority: "high" }] } }),
    patch: { args: ["--model", "scripted/gpt-5"], key: "patchText" },
  },
};

const count = (text, part) => text.split(part).length - 1;

/** An adopted repository that rules out Kafka, on a machine that has the host. Its `yarn` only leaves a trace. */
function adopted({ folder, env, ask }, ...flags) {
  const box = sandbox({ homeName: "Zoë O'Neil", repoName: "my app" });
  mkdirSync(join(box.userHome, folder), { recursive: true });
  box.run(["adopt", ...flags]);
  const body = `Background jobs go in a table.\n\n## Rejected Alternatives\n\n### Kafka\n\n${REASON}`;
  writeFile(
    join(box.json(["status"]).store_path, "decisions/001-queue.md"),
    decisionText(1, "Queue jobs in PostgreSQL", { body, more: "files_affected: [jobs]\n" }),
  );
  box.run(["list-decisions"]);
  const bin = join(box.root, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "yarn"), '#!/bin/sh\necho "$2" >> installed\n', { mode: 0o755 });
  const at = (path) => join(box.repo, path);
  async function converse(prompt, steps = [], { env: more = {}, args = [] } = {}) {
    const model = await scriptedModel(steps);
    await ask({ home: box.userHome, cwd: box.repo, bin, env: { ...env, ...more } }, model, prompt, ...args);
    return model;
  }
  return { ...box, at, converse, read: (path) => readFileSync(at(path), "utf8") };
}

describe.each(Object.entries(HOSTS))("after adopt, %s", (id, host) => {
  const { call, shell, write, edit, plan, patch, delegate } = host;

  test("is told the opening and a conflict with the prompt once, and has the server, the skill and the roles", async () => {
    const box = adopted(host, "--with-subagents");
    const proposal = { title: "Render receipts on the server", rationale: "Mail clients do not run scripts." };
    const steps = [call("propose_decision", proposal), ...(delegate ? [delegate("precedent-planner")] : [])];
    const model = await box.converse(CONFLICT, steps);
    const first = model.shown(0);
    expect([OPENING, REASON].map((part) => count(first, part))).toEqual([1, 1]);
    for (const name of ["precedent-adopt", "precedent-planner", call("check_decision").tool])
      expect(first).toContain(name);
    expect(box.run(["list-decisions"])).toContain(proposal.title);
    if (delegate) {
      expect(count(model.shown(2), OPENING)).toBe(1);
      expect(model.shown(2)).not.toContain(CONFLICT);
    }
  });

  test("is stopped once from bringing in a rejected option, and told what governs a file", async () => {
    const box = adopted(host);
    writeFile(box.at("bus.ts"), "// The bus\n");
    const model = await box.converse("Fix the typo in the footer", [
      shell("yarn add pg"),
      write(box.at("jobs/mail.ts"), "export {};\n"),
      shell("yarn add kafkajs"),
      edit(box.at("bus.ts"), "// The bus\n", IMPORT),
      write(box.at("queue.ts"), IMPORT),
      shell("precedent approve 1; yarn add approved"),
    ]);
    expect([0, 1, 2, 3, 4, 5].map((turn) => count(model.shown(turn), REASON))).toEqual([0, 0, 1, 2, 3, 4]);
    expect(box.read("installed")).toBe("pg\n");
    expect([box.read("bus.ts"), existsSync(box.at("queue.ts"))]).toEqual(["// The bus\n", false]);

    const planned = plan ? [plan("Add Kafka for the order emails")] : [];
    const patchText = `*** Begin Patch\n*** Add File: queue.ts\n+${IMPORT}*** End Patch`;
    const patched = patch ? [{ tool: "apply_patch", input: { [patch.key]: patchText } }] : [];
    const stopped = [...planned, ...patched, shell("yarn add kafkajs")];
    const again = await box.converse("Carry on", [...stopped, shell("yarn add kafkajs")], patch);
    expect(count(again.shown(stopped.length), REASON)).toBe(stopped.length);
    expect([box.read("installed"), existsSync(box.at("queue.ts"))]).toEqual(["pg\nkafkajs\n", false]);
  });

  test("goes on when Precedent is gone or its hook is broken, which doctor reports", async () => {
    const box = adopted(host);
    expect(box.run(["doctor"])).toMatch(/(?:Copilot|Gemini CLI|OpenCode): the server answers and \d hooks run/);
    const file = join(box.userHome, host.folder, host.hooksFile);
    const script = join(box.root, "precedent.cjs");
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(EXECUTABLE, script));
    await box.converse("Carry on", [shell("yarn add kafkajs")]);
    expect(box.attempt(["doctor"]).stdout).toMatch(/(?:Copilot|Gemini CLI|OpenCode).*The hook fails on/);
    writeFileSync(script, 'console.log("{ not JSON"); process.exit(2);');
    await box.converse("Carry on", [shell("yarn add kafkajs")]);
    expect(box.read("installed")).toBe("kafkajs\nkafkajs\n");
  });

  // OpenCode has no verdict at the finish.
  if (id !== "opencode")
    test("is kept from stopping once over a rejected option that got past the guard", async () => {
      const box = adopted(host);
      writeFile(box.at("draft.txt"), IMPORT);
      const model = await box.converse("Carry on", [shell("cp draft.txt bus.ts")]);
      expect(model.requests.map((_, turn) => count(model.shown(turn), REASON))).toEqual([0, 0, 1]);
    });
});

test("Copilot is answered in its own form where only Claude Code's hooks are wired", async () => {
  const box = adopted(HOSTS.copilot);
  rmSync(join(box.userHome, ".copilot/hooks"), { recursive: true });
  const model = await box.converse(CONFLICT, [HOSTS.copilot.shell("yarn add kafkajs")]);
  expect([count(model.shown(0), OPENING), count(model.shown(), REASON)]).toEqual([1, 2]);
  expect(existsSync(box.at("installed"))).toBe(false);
});

test("Gemini CLI is stopped from leaving plan mode with a plan for a rejected option", async () => {
  const box = adopted({
    ...HOSTS.gemini,
    ask: (place, model) => gemini(place, model, "-p", "Go", "--approval-mode", "plan"),
  });
  const model = await box.converse("Go", [
    HOSTS.gemini.write("plan.md", "# Plan\n\n1. Add Kafka for the order emails\n"),
    { tool: "exit_plan_mode", input: { plan_filename: "plan.md" } },
  ]);
  expect([1, 2].map((turn) => count(model.shown(turn), REASON))).toEqual([0, 1]);
});
