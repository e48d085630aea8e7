import { expect, test } from "vitest";
import { codexHooks } from "./codex/hooks.ts";
import { copilotHooks } from "./copilot/hooks.ts";
import { cursorHooks } from "./cursor/hooks.ts";

test.each([
  ["apply_patch", "/app"],
  ["applypatch", "/app"],
  ["cd web && apply_patch", "/app/web"],
  ["cd '/app/my web' && apply_patch", "/app/my web"],
])("Codex's command %j is an edit in %s", (start, cwd) => {
  const command = `${start} <<'EOF'\n*** Begin Patch\n*** Add File: a.ts\n+x\n*** End Patch\nEOF`;

  expect(codexHooks.readInput({ cwd: "/app", tool_name: "Bash", tool_input: { command } })).toMatchObject({
    cwd,
    act: { kind: "edit", files: [{ path: "a.ts", content: "x\n" }] },
  });
});

test("Copilot's editor only reads when it is told to view", () => {
  const { act } = copilotHooks.readInput({ tool_name: "Edit", tool_input: { command: "view", path: "a.ts" } });

  expect(act).toEqual({ kind: "read", paths: ["a.ts"] });
});

test("Cursor's agent is sent back to work only if it stopped by itself", () => {
  const statuses = ["completed", "aborted", "error"];

  expect(statuses.filter((status) => !cursorHooks.isSilentOn("stop", { status }))).toEqual(["completed"]);
});
