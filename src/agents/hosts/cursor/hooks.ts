import { isAbsolute } from "node:path";
import { claudeHooks } from "../claude-code/hooks.ts";
import { type HookPayload, type HookProtocol, listIn, textIn } from "../hook-protocol.ts";
import { isInside } from "../inside.ts";

/** Cursor runs the hooks that are wired for Claude Code as well as its own, and sends both the same payload. */
export const cursorHooks: HookProtocol = {
  events: {
    "session-start": { name: "sessionStart" },
    // Only the event for the shell can ask the user.
    "pre-tool-use": [{ name: "preToolUse", matcher: "Write" }, { name: "beforeShellExecution" }],
    "post-tool-use": { name: "postToolUse", matcher: "Write|Delete|Read|Shell" },
    stop: { name: "stop" },
  },

  isSilentOn(event, { status }) {
    // It also comes when the user has cut the agent short, who does not want it to go on.
    if (event === "stop") return status === "aborted" || status === "error";
    // It takes any output on the first for a verdict, and drops context for a prompt, which would then count as told.
    return event === "subagent-start" || event === "user-prompt-submit";
  },
  advisesAfterAct: true,

  recognizes: (payload) => Boolean(payload.conversation_id),

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    const command = payload.hook_event_name === "beforeShellExecution" ? textIn(payload, "command") : undefined;
    const folder = workingFolder(payload);
    return {
      ...input,
      cwd: isAbsolute(folder) ? folder : process.cwd(),
      sessionId: input.sessionId ?? textIn(payload, "conversation_id"),
      mayRepeat: true,
      act: command ? { kind: "command", command } : input.act,
      canAsk: command !== undefined,
      wasKeptGoing: input.wasKeptGoing || Number(payload.loop_count) > 0,
      // Its documentation says that it does, but that has not been seen.
      readsAgentsFile: async () => false,
    };
  },

  writeAnswer({ kind, text, userLine }) {
    if (kind === "keep-going") return { followup_message: text };
    if (kind === "context") return text ? { additional_context: text } : undefined;
    return { permission: kind, agent_message: text, user_message: userLine ?? text };
  },
};

/** Cursor gives its window's folders instead of `cwd`, on Windows as `/c:/…`. Of several, the file's own counts. */
function workingFolder(payload: HookPayload): string {
  const roots = listIn(payload, "workspace_roots").map((root) => String(root).replace(/^\/(?=[a-z]:)/i, ""));
  const file = textIn(payload.tool_input, "file_path") ?? textIn(payload.tool_input, "path") ?? "";
  const holder = isAbsolute(file) ? roots.find((root) => isInside(root, file)) : undefined;
  return holder ?? textIn(payload, "cwd") ?? roots[0] ?? "";
}
