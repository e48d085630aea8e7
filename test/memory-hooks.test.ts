import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, project, writeFile } from "./support/sandbox.ts";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const FINDING =
  "The root cause is that the scanner clock drifts at night, so signed tickets look expired. I fixed it by allowing skew.";

const LINES = {
  "Claude Code": {
    said: (text) => ({ type: "assistant", message: { role: "assistant", content: [{ type: "text", text }] } }),
    typed: (content) => ({ type: "user", message: { role: "user", content } }),
    saved: { message: { role: "assistant", content: [{ type: "tool_use", name: "mcp__precedent__store_memory" }] } },
  },
  Codex: {
    said: (text) => ({ payload: { type: "message", role: "assistant", content: [{ type: "output_text", text }] } }),
    typed: (text) => ({ payload: { type: "message", role: "user", content: [{ type: "input_text", text }] } }),
    saved: {
      payload: { type: "custom_tool_call", name: "exec", input: "await tools.mcp__precedent__store_memory({})" },
    },
  },
};

function hooked(...settings) {
  const box = project();
  for (const setting of settings) box.run(["config", "set", `hooks.${setting}`, "true"]);
  const transcript_path = join(box.root, "transcript.jsonl");
  function hook(event, fields = {}, lines = []) {
    writeFile(transcript_path, `${lines.map((line) => JSON.stringify(line)).join("\n")}\n{"cut off`);
    const input = JSON.stringify({ cwd: box.repo, session_id: "one", transcript_path, ...fields });
    const { stdout, stderr } = box.attempt(["hook", event], { input, env: { PRECEDENT_HOOK_DEADLINE_MS: "9000" } });
    expect(stderr).toBe("");
    return stdout;
  }
  return { ...box, hook, memories: () => box.json(["list-memories"]).memories };
}

test("the prompt hook pushes a strong memory once, and nothing for another subject", () => {
  const { hook, run } = hooked();
  run(["store-memory", FINDING, "--title", "Scanner clock drift expires signed tickets"]);
  const asked = (prompt, session_id = "one") => hook("user-prompt-submit", { prompt, session_id });

  expect(asked("Why do signed tickets expire on the scanner?")).toContain("allowing skew");
  expect(asked("Why do signed tickets expire on the scanner?")).toBe("");
  expect(asked("Fix the typo in the footer at night", "two")).toBe("");
  run(["config", "set", "hooks.prompt_memories", "0"]);
  expect(asked("Why do signed tickets expire on the scanner?", "two")).toBe("");
});

test("one word in common with a brief prompt does not push a memory", () => {
  const { hook, run } = hooked();
  run(["store-memory", "The README's setup section is out of date: the seed script moved to scripts/seed.ts"]);
  const asked = (prompt) => hook("user-prompt-submit", { prompt });
  expect(asked("update the README")).toBe("");
  expect(asked("Where is the seed script?")).toContain("scripts/seed.ts");
});

test("a session is told each memory's title and nothing more", () => {
  const { hook, run } = hooked();
  run(["store-memory", FINDING, "--title", "Scanner clock drift"]);
  expect(JSON.parse(hook("session-start")).hookSpecificOutput.additionalContext).toMatch(
    /“Scanner clock drift” \(.*\)$/,
  );
});

test("the capture hooks are neither wired nor run until they are asked for", () => {
  const box = hooked();
  const wired = () => {
    box.run(["setup", "claude-code"]);
    return readFileSync(join(box.repo, ".claude/settings.local.json"), "utf8");
  };
  for (const event of ["pre-compact", "subagent-stop", "stop"])
    expect(box.hook(event, { agent_type: "a", last_assistant_message: FINDING }, [LINES.Codex.said(FINDING)])).toBe("");
  expect(existsSync(join(box.home, "personal"))).toBe(false);
  expect(wired()).not.toMatch(/PreCompact|SubagentStop/);

  box.run(["config", "set", "hooks.capture_compaction", "true"]);
  expect(wired()).toMatch(/^(?!.*SubagentStop).*PreCompact/s);
});

test.each(Object.entries(LINES))(
  "what %s said before compaction becomes one personal memory, masked",
  (_, { said, typed }) => {
    const box = hooked("capture_compaction");
    const lines = [typed("private words"), said("Looking."), said(`${FINDING} I used ${TOKEN}`)];

    expect(box.hook("pre-compact", {}, lines)).toBe("");
    box.hook("pre-compact", {}, [...lines, said("Now the tests.")]);

    const content = expect.stringMatching(/^Looking.*\[REDACTED\].*Now the tests.*Masked/s);
    expect(box.memories()).toMatchObject([{ scope: "personal", type: "session_summary", revision_count: 2, content }]);
    expect(
      [...filesUnder(box.home).values()].some((bytes) => bytes.includes(TOKEN) || bytes.includes("private words")),
    ).toBe(false);
    expect(box.text(["get-context"])).toContain("[captured]");
    mkdirSync(join(box.root, "other"));
    box.run(["init", "other"], { cwd: join(box.root, "other") });
    expect(box.text(["get-context", "--project", "other"])).not.toContain("[captured]");
  },
);

test("a subagent's finding is kept once, is not pushed, and its small talk is not kept", () => {
  const box = hooked("capture_subagents");
  const reports = [
    ["Explore", FINDING],
    ["Explore", FINDING],
    ["Explore", "Here are the files that you asked for. ".repeat(5)],
    ["", `A summary for compaction. ${FINDING}`],
  ];
  for (const [agent_type, message] of reports)
    expect(box.hook("subagent-stop", { agent_type, last_assistant_message: message })).toBe("");

  expect(box.memories()).toMatchObject([{ scope: "personal", type: "discovery", content: FINDING }]);
  expect(box.hook("user-prompt-submit", { prompt: FINDING })).toBe("");
});

test.each(Object.entries(LINES))(
  "%s is reminded once at Stop, if it found something and saved nothing",
  (_, { saved }) => {
    const { hook, write } = hooked("remind_at_stop");
    write("decisions/001-broken.md", "---\nnot closed");
    const fields = { last_assistant_message: FINDING };

    expect(hook("stop", { last_assistant_message: "Done." })).toBe("");
    expect(hook("stop", { ...fields, stop_hook_active: true })).toBe("");
    expect(hook("stop", fields, [saved])).toBe("");
    expect(JSON.parse(hook("stop", fields))).toEqual({
      decision: "block",
      reason: expect.stringContaining("store_memory"),
    });
    expect(hook("stop", fields)).toBe("");
  },
);
