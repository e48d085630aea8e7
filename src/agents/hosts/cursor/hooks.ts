import { isAbsolute } from "node:path";
import { claudeHooks } from "../claude-code/hooks.ts";
import { type HookPayload, type HookProtocol, textIn } from "../hook-protocol.ts";
import { isInside } from "../inside.ts";

/** Cursor runs the hooks that are wired for Claude Code as well as its own, and sends both the same payload. */
export const cursorHooks: HookProtocol = {
  events: {
    "session-start": { name: "sessionStart" },
    "post-tool-use": { name: "postToolUse", matcher: "Write|Delete" },
  },

  // It takes any output on these for a verdict, and may block the action.
  silentOn: ["subagent-start", "pre-tool-use"],

  recognizes: (payload) => Boolean(payload.conversation_id),

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    const folder = workingFolder(payload, input.editedFiles[0] ?? "");
    return {
      ...input,
      cwd: isAbsolute(folder) ? folder : process.cwd(),
      sessionId: input.sessionId ?? textIn(payload, "conversation_id"),
      mayRepeat: true,
    };
  },

  writeAnswer: (answer, event) =>
    answer.kind === "context" ? { additional_context: answer.text } : claudeHooks.writeAnswer(answer, event),
};

/** Cursor gives its window's folders instead of `cwd`, on Windows as `/c:/…`. Of several, the file's own counts. */
function workingFolder(payload: HookPayload, file: string): string {
  const given: unknown[] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  const roots = given.map((root) => String(root).replace(/^\/(?=[a-z]:)/i, ""));
  const holder = isAbsolute(file) ? roots.find((root) => isInside(root, file)) : undefined;
  return holder ?? textIn(payload, "cwd") ?? roots[0] ?? "";
}
