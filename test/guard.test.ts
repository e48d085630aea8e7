import { appendFileSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { HitLog } from "../src/agents/hooks/hit-log.ts";
import { decisionText, filesUnder, project, writeFile } from "./support/sandbox.ts";

const REASON = "Nobody here can run a broker at night.";
const IMPORT = 'import { Kafka } from "kafkajs";\n';

const shell = (command) => ({ tool_name: "Bash", tool_input: { command } });
const write = (file_path, content) => ({ tool_name: "Write", tool_input: { file_path, content } });
const plan = (text) => ({ tool_name: "ExitPlanMode", tool_input: { plan: text } });
const inCodex = (event) => ({ ...event, turn_id: "turn" });

function guarded({ mode, triggers = "" } = {}) {
  const box = project({ env: { PRECEDENT_HOOK_DEADLINE_MS: "9000" } });
  const body = `Jobs go in a table.\n\n## Rejected Alternatives\n\n### Kafka\n\n${REASON}`;
  box.write("decisions/001-queue.md", decisionText(1, "Queue jobs in PostgreSQL", { body, more: triggers }));
  if (mode) writeFileSync(join(box.home, "config.json"), JSON.stringify({ hooks: { guard: mode } }));
  function hook(event, fields = {}) {
    const input = JSON.stringify({ cwd: box.repo, session_id: "one", ...fields });
    const { status, stdout, stderr } = box.attempt(["hook", event], { input });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).not.toContain('"allow"');
    return JSON.parse(stdout || "{}");
  }
  function before(event, more = {}) {
    const { hookSpecificOutput: output = {}, systemMessage } = hook("pre-tool-use", { ...event, ...more });
    const { permissionDecision: verdict, permissionDecisionReason: reason, additionalContext: advice } = output;
    return { verdict, reason, advice, shown: systemMessage };
  }
  return { ...box, hook, before, save: (path, text) => writeFile(join(box.repo, path), text) };
}

describe("an act that brings in a rejected option", () => {
  test("is stopped once with the reason; the repeat passes, the user is shown it, and the session is not stopped again", () => {
    const { before } = guarded();
    const reason = expect.stringMatching(new RegExp(`D001.*${REASON}.*ask the user`, "s"));
    expect(before(shell("yarn add kafkajs"))).toMatchObject({ verdict: "deny", reason });
    expect(before(shell("npm i kafkajs")).verdict).toBe("deny");
    expect(before(shell("yarn  add kafkajs"))).toEqual({
      advice: expect.stringContaining("Tell the user"),
      shown: expect.stringContaining("went against D001"),
    });
    expect(before(write("src/bus.ts", IMPORT))).toEqual({});
    expect(before(write("src/bus.ts", IMPORT), { session_id: "two" }).verdict).toBe("deny");
  });

  test("is always stopped with block, only advised on with advise, and not looked at with off", () => {
    const twice = (mode) => {
      const { before } = guarded({ mode });
      return [1, 2].map(() => before(shell("yarn add kafkajs")));
    };
    expect(twice("block")).toMatchObject([{ verdict: "deny" }, { verdict: "deny" }]);
    expect(twice("advise")).toEqual([{ advice: expect.stringContaining(REASON) }, {}]);
    expect(twice("off")).toEqual([{}, {}]);
  });

  test("is judged by what an edit or a patch changes, whatever the file's line endings", () => {
    const { before, save } = guarded();
    save("package.json", '\uFEFF{\r\n  "dependencies": {\r\n    "pg": "8"\r\n  }\r\n}\r\n');
    save("old.ts", `${IMPORT}new Kafka(a);\n`);
    const edit = (file_path, old_string, new_string) => ({
      tool_name: "Edit",
      tool_input: { file_path, old_string, new_string },
    });
    const patch = (...lines) => ({
      tool_name: "apply_patch",
      tool_input: { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
    });
    expect(before(edit("package.json", '{\n    "pg"', '{\n    "kafkajs": "2",\n    "pg"')).reason).toContain("line 3");
    expect(before(edit("old.ts", "(a)", "(b)"))).toEqual({});
    expect(
      before(patch("*** Update File: old.ts", "*** Move to: new.ts", "@@", "-new Kafka(a);", "+new Kafka(b);")),
    ).toEqual({});
    const added = patch("*** Update File: package.json", "@@", ' "dependencies": {', '+    "kafkajs": "2",');
    expect(before(added, { session_id: "two" }).verdict).toBe("deny");
  });

  test("is stopped in a plan that takes it up, advised on in one that might, and passed in one that does not", () => {
    const { before } = guarded();
    expect(before(plan("Keep the jobs in a table, not in Kafka."))).toEqual({});
    expect(before(plan("We might add Kafka later."))).toEqual({ advice: expect.stringContaining(REASON) });
    expect(before(plan("Send each order to Kafka.")).verdict).toBe("deny");
    expect(before(plan("As agreed, send each order to Kafka.")).shown).toContain("went against");
    const steps = (status) => ({ tool_name: "update_plan", tool_input: { plan: [{ step: "Set up Kafka", status }] } });
    expect(before(steps("completed"), { session_id: "two" })).toEqual({});
    expect(before(steps("pending"), { session_id: "two" }).verdict).toBe("deny");
  });

  test("counts for a convention, and only while it or the decision is in force", () => {
    const { before, json, run } = guarded();
    const { id } = json(["store-convention", "--title", "Dates", "--content", "Use Temporal.", "--avoid", "dayjs"]);
    expect(before(shell("pnpm add dayjs")).reason).toContain(id);
    run(["archive-convention", "--id", id]);
    run(["retire", "1"]);
    expect(before(shell("pnpm add dayjs kafkajs"))).toEqual({});
  });

  test("is only advised on where a repeat could not be told from the first", () => {
    const { before, home } = guarded();
    writeFile(join(home, "hooks/sessions"), "no folder");
    expect(before(shell("yarn add kafkajs"))).toEqual({ advice: expect.stringContaining(REASON) });
  });

  test("gets one answer from both of Cursor's hooks, and advice only after the tool", () => {
    const { hook } = guarded();
    const call = (event, id) => ({ ...event, conversation_id: "c", tool_use_id: id });
    const denial = {
      permission: "deny",
      agent_message: expect.stringContaining(REASON),
      user_message: expect.any(String),
    };
    for (const _ of [1, 2]) expect(hook("pre-tool-use", call(write("a.ts", IMPORT), "first"))).toEqual(denial);
    const install = { hook_event_name: "beforeShellExecution", command: "yarn add kafkajs" };
    expect(hook("pre-tool-use", call(install))).toEqual(denial);
    expect(hook("pre-tool-use", call(install))).toEqual({});
    const ran = call({ tool_name: "Shell", tool_input: { command: "ls" } });
    expect(hook("post-tool-use", ran)).toEqual({ additional_context: expect.stringContaining("Tell the user") });
    expect(hook("post-tool-use", ran)).toEqual({});
  });
});

test("what only a person should decide is asked, or stopped once where the host cannot ask", () => {
  const { before, home } = guarded();
  expect(before(shell("precedent purge hunter2"))).toEqual({
    verdict: "ask",
    reason: expect.stringContaining("erase"),
  });
  expect(before(write(join(home, "config.json"), "{}")).verdict).toBe("ask");
  expect(before(inCodex(shell("precedent approve 4")))).toEqual({
    verdict: "deny",
    reason: expect.stringContaining("Ask the user"),
  });
  expect(before(inCodex(shell("precedent approve 4")))).toEqual({ shown: expect.stringContaining("approve") });
  expect(Buffer.concat([...filesUnder(home).values()]).includes("hunter2")).toBe(false);
});

test("a path's rule comes as a line when the file is first read, and a rule for new files when one is made", () => {
  const rule = "Take the row's lock first.";
  const { before, save, write: record } = guarded({ triggers: `rule: ${rule}\nfiles_affected: [jobs]\n` });
  record(
    "decisions/002-m.md",
    decisionText(2, "Migrations", { more: "rule: Give it a down step.\nfiles_added: [db/*.sql]\n" }),
  );
  for (const path of ["jobs/a.ts", "db/1.sql"]) save(path, "x");
  const read = (file_path) => ({ tool_name: "Read", tool_input: { file_path } });
  expect(before(read("jobs/a.ts")).advice.split("\n").slice(1)).toEqual([`- D001  governs “jobs/a.ts”: “${rule}”`]);
  expect(before(write("jobs/a.ts", "y"))).toEqual({});
  expect(before(inCodex(shell("sed -n 1,80p jobs/a.ts")), { session_id: "two" }).advice).toContain(rule);
  expect(before(write("db/1.sql", "y"))).toEqual({});
  expect(before(write("db/2.sql", "y")).advice).toContain("down step");
});

test("a file does not repeat the rule that this turn's prompt brought up, but does in a later turn", () => {
  const { hook, before } = guarded({ triggers: "rule: Take the row's lock first.\nfiles_affected: [jobs]\n" });
  for (const session_id of ["same", "later"]) {
    hook("session-start", { session_id });
    const told = hook("user-prompt-submit", { session_id, prompt: "Queue jobs in Kafka" });
    expect(told.hookSpecificOutput.additionalContext).toContain("lock first");
  }
  expect(before(write("jobs/a.ts", "y"), { session_id: "same" })).toEqual({});
  hook("stop", { session_id: "later" });
  expect(before(write("jobs/a.ts", "y"), { session_id: "later" }).advice).toContain("lock first");
});

describe("when the agent finishes", () => {
  function working(options) {
    const box = guarded(options);
    const commit = (cwd = box.repo) => {
      box.git(["add", "-A"], cwd);
      box.git(["commit", "-qm", "Work"], cwd);
    };
    box.save("README.md", "App\n");
    commit();
    const finish = (more) => box.hook("stop", more);
    const filesNamed = () => [...(finish().reason ?? "").matchAll(/ in “(.*?)”/g)].map(([, path]) => path);
    return { ...box, commit, finish, filesNamed };
  }

  test("its changes are checked once, and what was dirty before is not", () => {
    const { hook, save, finish, repo, home } = working();
    save("dirty.ts", `${IMPORT}const password = "hunter2";\n`);
    save("draft.rb", 'require "kafka"\n');
    hook("session-start", { source: "startup" });
    expect(Buffer.concat([...filesUnder(home).values()]).includes("hunter2")).toBe(false);
    renameSync(join(repo, "draft.rb"), join(repo, "moved.rb"));
    appendFileSync(join(repo, "dirty.ts"), "export {};\n");
    expect(finish()).toEqual({});
    save("bus.py", "import kafka\n");
    hook("session-start", { source: "compact" });
    expect(finish({ stop_hook_active: true })).toEqual({});
    const { decision, reason, systemMessage } = finish();
    expect([decision, reason, systemMessage]).toEqual([
      "block",
      expect.stringContaining("bus.py"),
      expect.stringContaining("D001"),
    ]);
    expect(reason).not.toContain("dirty.ts");
    appendFileSync(join(repo, "bus.py"), "print(1)\n");
    expect(finish()).toEqual({});
  });

  test.each(["--rebase", "--no-rebase"])("its commits count, and those of a pull with %s do not", (how) => {
    const { hook, save, commit, git, root, repo, filesNamed } = working();
    save("shared.ts", `${"export {};\n".repeat(9)}`);
    commit();
    const other = join(root, "other");
    git(["clone", "-q", repo, other]);
    writeFile(join(other, "theirs.go"), 'import "github.com/segmentio/kafka-go"\n');
    writeFile(join(other, "shared.ts"), IMPORT + "export {};\n".repeat(9));
    commit(other);

    hook("session-start");
    save("mine.py", "import kafka\n");
    appendFileSync(join(repo, "shared.ts"), "export const mine = 1;\n");
    commit();
    git(["pull", "-q", "--no-edit", how, other, "main"]);
    expect(filesNamed()).toEqual(["mine.py"]);
  });

  test("a moved file, the user's edit between turns and what was let pass are not held against it", () => {
    const { hook, save, commit, before, filesNamed, repo } = working();
    save("old.ts", IMPORT);
    commit();
    hook("session-start");
    renameSync(join(repo, "old.ts"), join(repo, "new.ts"));
    expect(filesNamed()).toEqual([]);
    save("users.py", "import kafka\n");
    hook("user-prompt-submit", { prompt: "Go on" });
    expect(filesNamed()).toEqual([]);
    for (const _ of [1, 2]) before(write("bus.rb", 'require "kafka"\n'));
    save("bus.rb", 'require "kafka"\n');
    expect(filesNamed()).toEqual([]);
  });

  test("with advise only the user is told, and a session whose start was not seen is not checked", () => {
    const { hook, save, finish } = working({ mode: "advise" });
    hook("session-start");
    save("bus.ts", IMPORT);
    expect(finish({ session_id: "unseen" })).toEqual({});
    expect(finish()).toEqual({ systemMessage: expect.stringContaining("D001") });
  });
});

describe("why", () => {
  test("lists what was said, stopped and overridden, and a hit that is marked wrong does not come back", () => {
    const { hook, before, json, text, run, home, attempt } = guarded();
    const prompt = "For Ms Featherstonehaugh, queue the jobs through Kafka";
    expect(JSON.stringify(hook("user-prompt-submit", { prompt }))).toContain(REASON);
    for (const _ of [1, 2]) before(shell("TOKEN=hunter2 yarn add kafkajs"));
    const { counts, hits } = json(["why", "1"]);
    expect(counts).toEqual({ told: 1, advised: 0, stopped: 1, overridden: 1, asked: 0 });
    expect(text(["why"])).toMatch(/stopped +command +D001 “Queue jobs in PostgreSQL”, on the use of “kafkajs”/);
    expect(Buffer.concat([...filesUnder(home).values()]).toString()).not.toMatch(/featherstone|hunter2/i);

    for (const { id } of hits) run(["mark-wrong", id]);
    const later = { session_id: "two" };
    expect(hook("user-prompt-submit", { prompt, ...later })).toEqual({});
    expect(before(shell("yarn add kafkajs"), later)).toEqual({});
    expect(before(shell("cargo add rdkafka"), later).verdict).toBe("deny");
    run(["mark-wrong", hits[0].id, "--undo"]);
    expect(before(shell("yarn add kafkajs"), later).verdict).toBe("deny");
    expect(attempt(["mark-wrong", "nothing"]).status).toBe(1);
  });

  test("its log is bounded, and a line that was cut short spoils no other", () => {
    const folder = join(project().root, "state");
    mkdirSync(folder);
    const log = new HitLog(folder);
    const hit = (time) => ({ time: String(time), moment: "read", outcome: "told", matched: ["x".repeat(200)] });
    for (let batch = 0; batch < 50; batch++) log.add(Array.from({ length: 100 }, () => hit(batch)));
    appendFileSync(join(folder, "hooks/log.jsonl"), '\n{"time":"cut');
    log.add([hit("last")]);
    expect(log.read().slice(-2)).toEqual([hit(49), hit("last")]);
    expect(Buffer.concat([...filesUnder(folder).values()]).length).toBeLessThan(600_000);
  });
});
