import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { withLock } from "../src/lib/lock.ts";
import { Database } from "../src/lib/sqlite.ts";
import { decisionText, EXECUTABLE, project, sandbox, writeFile } from "./support/sandbox.ts";

const KAFKA = "Send the order emails through Kafka";

function hooked(box = project({ initArgs: ["--demo"] })) {
  // A busy test machine must not run into the deadline, except where a test sets one.
  const attempt = (event, fields, env = {}) =>
    box.attempt(["hook", event], {
      input: typeof fields === "string" ? fields : JSON.stringify({ cwd: box.repo, session_id: "one", ...fields }),
      env: { PRECEDENT_HOOK_DEADLINE_MS: "9000", ...env },
    });
  function told(event, fields = {}) {
    const { status, stdout, stderr } = attempt(event, fields);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  }
  return {
    ...box,
    hook: attempt,
    told,
    asked: (prompt, more) => told("user-prompt-submit", { prompt, ...more }),
    edited: (file_path, more) => told("pre-tool-use", { tool_name: "Edit", tool_input: { file_path }, ...more }),
  };
}

const hitsIn = (text) => [...text.matchAll(/^- D0*(\d+) {2}/gm)].map(([, number]) => Number(number));

describe("on a prompt", () => {
  test("a conflict is told once a session, and again after compaction", () => {
    const { asked, told } = hooked();
    expect(asked(KAFKA)).toMatch(/Rejected “.*Kafka/);
    expect(asked(KAFKA)).toBe("");
    expect(asked(KAFKA, { session_id: "../../two" })).toContain("Kafka");
    told("session-start", { source: "resume" });
    expect(asked(KAFKA)).toBe("");
    told("session-start", { source: "compact" });
    expect(asked(KAFKA)).toContain("Kafka");
  });

  test.each(["Fix the typo in the footer", "thanks", "", 42])("nothing is said for %j", (prompt) => {
    expect(hooked().asked(prompt)).toBe("");
  });

  test("there are three hits at most, fewer or none if the settings say so", () => {
    const { asked, write, run } = hooked();
    for (let number = 101; number <= 105; number++) {
      write(`decisions/${number}-q.md`, decisionText(number, `Quokka ledger sharding, part ${number}`));
    }
    const hits = (session_id) => hitsIn(asked("Change the quokka ledger sharding", { session_id })).length;
    expect(hits("a")).toBe(3);
    run(["config", "set", "hooks.prompt_hits", "1"]);
    expect(hits("b")).toBe(1);
    run(["config", "set", "hooks.enabled", "false"]);
    expect(hits("c")).toBe(0);
  });

  test("a request at the end of a huge paste is still read", () => {
    expect(hooked().asked(`${"at frame 0x7f3a\n".repeat(200_000)}\n${KAFKA}`)).toContain("Kafka");
  });

  test("a file that cannot be read is named, once", () => {
    const { asked, write } = hooked();
    write("decisions/099-broken.md", Buffer.from([0xff, 0xfe, 0x41]));
    expect(asked("thanks")).toContain("099-broken.md");
    expect(asked("thanks")).toBe("");
  });

  test("a subfolder of a linked worktree finds the same project", () => {
    const { asked, git, root } = hooked();
    git(["commit", "--allow-empty", "-m", "Start"]);
    git(["worktree", "add", "../elsewhere"]);
    git(["init", "-q", "--bare", "../elsewhere/deep"]);
    expect(asked(KAFKA, { cwd: join(root, "elsewhere/deep") })).toContain("Kafka");
  });
});

describe("at the start", () => {
  test("sessions and subagents get the protocol and the summary", () => {
    const { told, run, repo } = hooked();
    rmSync(join(repo, "AGENTS.md"));
    for (const event of ["session-start", "subagent-start"])
      expect(told(event)).toMatch(/check_decision.*Rules in Force.*Current State/s);
    run(["config", "set", "hooks.subagent_chars", "400"]);
    expect(told("subagent-start")).toMatch(/^.{200,400}$/);
    run(["config", "set", "hooks.session_chars", "0"]);
    expect(told("session-start")).toBe("");
  });

  test("every rule in force has a line, its title if it has no rule, and what does not fit is counted", () => {
    const { told, write, run } = hooked(project());
    write("decisions/001-a.md", decisionText(1, "Queues", { more: "rule: Queue jobs in PostgreSQL.\n" }));
    write("decisions/002-a.md", decisionText(2, "Bill monthly", { status: "superseded" }));
    for (let number = 3; number <= 90; number++)
      write(`decisions/${number}-a.md`, decisionText(number, `Keep the ledger of region ${number} apart`));
    write(
      "conventions/con-0123456789.md",
      "---\ntitle: Arrays\nrule: Use no enum arrays.\n---\n\nThey cannot shrink.\n",
    );
    const text = told("session-start");
    expect(text.match(/^- (D\d+|con-\w+) “.*”$/gm)).toHaveLength(90);
    expect(text).toMatch(
      /con-0123456789 “Use no enum arrays.”\n- D090 “Keep the ledger.*D001 “Queue jobs in PostgreSQL.”$/s,
    );
    expect(text).not.toContain("Bill monthly");

    run(["config", "set", "hooks.session_chars", "3500"]);
    const cut = told("session-start");
    const left = 89 - cut.match(/^- D\d+ /gm).length;
    expect(cut).toContain(`(${left} more: the oldest ${left} decisions in list_decisions)`);
    expect(cut.length).toBeLessThanOrEqual(3500);
  });

  test("what the host has read in AGENTS.md is not said again, unless it is out of date or the reader is a subagent", () => {
    const { told, write, repo, run } = hooked();
    // AGENTS.md has the titles, so only a decision without a rule has been read there.
    run(["annotate-decision", "12", "--rule", ""]);
    const text = told("session-start");
    expect(text).toContain("## Rules in Force, besides 1 in AGENTS.md\n- D011 “Store an event's time");
    expect(text).not.toMatch(/check_decision|Current State|D012 /);
    expect(told("subagent-start", { agent_id: "a" })).toMatch(/check_decision.*D012 /s);
    write("state_current.md", "# State\n\nRefunds are half built.\n");
    expect(told("session-start")).toContain("Refunds are half built.");

    writeFileSync(join(repo, "CLAUDE.local.md"), "Be brief.");
    expect(told("session-start")).toMatch(/check_decision.*D012 /s);
    expect(told("session-start", { transcript_path: "/logs/rollout-1.jsonl" })).not.toContain("D012 ");
  });

  test("the text stays within what hosts pass on, in any script", () => {
    const { told, write, run } = hooked();
    write("project.md", `# App\n\n${"订单服务改用消息队列。\n".repeat(5000)}`);
    run(["config", "set", "hooks.session_chars", "50000"]);
    const text = told("session-start");
    expect(text).toMatch(/订单.*Current State/s);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(9000);
  });

  test("Cursor gets its own form, once, though it may run two hooks", () => {
    const { hook, repo } = hooked();
    const input = JSON.stringify({ conversation_id: "c", workspace_roots: [repo], hook_event_name: "sessionStart" });
    expect(JSON.parse(hook("session-start", input).stdout)).toEqual({
      additional_context: expect.stringContaining("check_decision"),
    });
    expect(hook("session-start", input).stdout).toBe("");
  });

  test("Cursor drops context for a prompt, so it is given none and nothing counts as told", () => {
    const { hook, repo } = hooked();
    const event = { session_id: "c", cwd: repo, prompt: "Send the order emails through Kafka" };
    expect(hook("user-prompt-submit", JSON.stringify({ ...event, conversation_id: "c" })).stdout).toBe("");
    expect(hook("user-prompt-submit", JSON.stringify(event)).stdout).toContain("Kafka");
  });
});

describe("on an edit", () => {
  function governed() {
    const box = hooked(project());
    box.decide("Keep SQL in the store", {
      rejected: { "An ORM": "It hid slow queries." },
      args: ["--files-affected", "src/db/**"],
    });
    return box;
  }

  test("the governing decision is told once, and once more to a subagent", () => {
    const { edited, repo } = governed();
    expect(edited(join(repo, "src/ui/page.ts"))).toBe("");
    expect(edited(join(repo, "src/db/pool.ts"))).toContain("It hid slow queries.");
    expect(edited(join(repo, "src/db/query.ts"))).toBe("");
    expect(hitsIn(edited(join(repo, "src/db/query.ts"), { agent_id: "helper" }))).toEqual([1]);
  });

  test("paths are found in a patch, and through a linked folder", () => {
    const { told, edited, root, repo } = governed();
    const command = "*** Begin Patch\r\n*** Update File: a.ts\r\n*** Move to: src/db/a.ts\r\n*** End Patch";
    expect(hitsIn(told("pre-tool-use", { tool_name: "apply_patch", tool_input: { command } }))).toEqual([1]);
    symlinkSync(repo, join(root, "link"));
    expect(hitsIn(edited(join(root, "link/src/db/a.ts"), { cwd: join(root, "link"), session_id: "two" }))).toEqual([1]);
  });

  test("a session that moves to another project is told that one's decision of the same number", () => {
    const { edited, asked, root, json } = governed();
    const cwd = join(root, "other");
    mkdirSync(cwd);
    const { store_path: folder } = json(["init"], { cwd });
    const text = decisionText(1, "Keep SQL in views", { more: "files_affected: [src]\n" });
    writeFile(join(folder, "decisions/001-a.md"), text);

    expect(edited("src/db/a.ts") + asked("Keep SQL in the store")).toMatch(/in the store.*in the store/s);
    expect(edited("src/db/a.ts", { cwd })).toContain("in views");
    expect(asked("Keep SQL in views", { cwd })).toContain("in views");
  });

  test("Cursor is told after the edit and not before, by the project of the window's folder that holds the file", () => {
    const { hook, repo, userHome } = governed();
    const tool_input = { file_path: join(repo, "src/db/a.ts") };
    const event = { conversation_id: "c", cwd: "", workspace_roots: [userHome, repo], tool_name: "Write", tool_input };
    // On Windows it sends a byte order mark.
    const input = `\uFEFF${JSON.stringify(event)}`;

    expect(hook("pre-tool-use", input)).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(JSON.parse(hook("post-tool-use", input).stdout).additional_context).toContain("It hid slow queries.");
  });

  test("decisions past the limit are told at the next edit", () => {
    const { edited, write } = hooked(project());
    for (const number of [1, 2, 3, 4])
      write(`decisions/00${number}-a.md`, decisionText(number, "A rule", { more: "files_affected: [src]\n" }));
    expect([edited("src/a.ts"), edited("src/b.ts"), edited("src/c.ts")].map((text) => hitsIn(text).length)).toEqual([
      3, 1, 0,
    ]);
  });
});

describe("a hook never stops the host", () => {
  const silent = (reason) => ({ status: 0, stdout: "", stderr: expect.stringContaining(reason) });
  const lockOf = ({ home, id }) => join(home, "locks", `${id}.lock`);
  const indexOf = ({ home }) =>
    join(
      home,
      readdirSync(home, { recursive: true }).find((path) => path.endsWith("index.db")),
    );

  test("outside a project it says and writes nothing", () => {
    const { asked, told, userHome } = hooked(sandbox());
    expect(asked(KAFKA) + told("session-start")).toBe("");
    expect(readdirSync(userHome)).toEqual([]);
  });

  test("bad input, an unknown event and broken settings exit 0", () => {
    const { hook, home } = hooked();
    expect(hook("user-prompt-submit", "not json")).toEqual(silent("not a JSON object"));
    expect(hook("no-such-event", {})).toEqual(silent("no such event"));
    writeFileSync(join(home, "config.json"), "{");
    expect(hook("user-prompt-submit", { prompt: KAFKA })).toEqual(silent("config.json"));
  });

  test("input that never ends is given up on, and doctor says so", async () => {
    const { env, repo, run } = hooked();
    const child = spawn(process.execPath, [EXECUTABLE, "hook", "user-prompt-submit"], {
      cwd: repo,
      env: { ...env, PRECEDENT_HOOK_DEADLINE_MS: "200" },
    });
    child.stdin.write('{"prompt": "');
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(run(["doctor"])).toContain("waiting for its input to end");
    expect(run(["doctor"])).toContain("No problems");
  });

  test("a missing record is mentioned at the start only", () => {
    const { asked, told, folder } = hooked();
    rmSync(folder, { recursive: true });
    expect(asked(KAFKA)).toBe("");
    expect(told("session-start")).toContain("precedent reconnect");
  });

  test("a corrupt index is rebuilt", () => {
    const box = hooked();
    writeFileSync(indexOf(box), "rubbish".repeat(1000));
    expect(box.asked(KAFKA)).toContain("Kafka");
  });

  test.each([
    ["record", lockOf],
    ["index", indexOf],
  ])("a locked %s is read if it is current, and otherwise given up on without losing the hit", (_, fileOf) => {
    const box = hooked();
    box.run(["status"]);
    const holder = new Database(fileOf(box));
    onTestFinished(() => holder.close());
    holder.exec("BEGIN IMMEDIATE");
    expect(box.asked(KAFKA)).toContain("Kafka");

    box.write("decisions/100-q.md", decisionText(100, "Shard the quokka ledger"));
    const prompt = "Shard the quokka ledger";
    expect(box.hook("user-prompt-submit", { prompt }, { PRECEDENT_HOOK_DEADLINE_MS: "1000" })).toEqual(
      silent("locked"),
    );
    holder.exec("ROLLBACK");
    expect(hitsIn(box.asked(prompt))).toContain(100);
  });

  test("a record too big to index in time goes on being indexed after the hook has given up", async () => {
    const box = hooked(project());
    for (let number = 1; number <= 300; number++)
      box.write(`decisions/${number}-a.md`, decisionText(number, `Rule r${number}`));
    // The lock makes sure that the hook runs out of time, however fast this machine is.
    const holder = new Database(lockOf(box));
    holder.exec("BEGIN IMMEDIATE");
    expect(box.hook("user-prompt-submit", { prompt: "r7" }, { PRECEDENT_HOOK_DEADLINE_MS: "1000" })).toEqual(
      silent("gave up"),
    );
    holder.close();
    const index = new Database(indexOf(box));
    onTestFinished(() => index.close());
    await expect
      .poll(() => index.get("SELECT count(*) AS n FROM items").n, { timeout: 100_000, interval: 200 })
      .toBe(300);
    // The worker holds this to its end, and must not write while the folder is being removed.
    await withLock(join(box.home, "locks", `hooks-${box.id}.lock`), () => {});
  });
});
