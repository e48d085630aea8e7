import { isAbsolute } from "node:path";
import { type HookProtocol, textIn } from "../hook-protocol.ts";

/** The events that hosts which follow this protocol have too. */
export const COMMON_EVENT_NAMES = `SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest
  SubagentStart SubagentStop Stop PreCompact PostCompact`.split(/\s+/);

/** Other hosts have copied much of this protocol, so their adapters start from it. */
export const claudeHooks: HookProtocol = {
  events: {
    "session-start": { name: "SessionStart" },
    "subagent-start": { name: "SubagentStart" },
    "user-prompt-submit": { name: "UserPromptSubmit" },
    "pre-tool-use": { name: "PreToolUse", matcher: "Edit|Write|NotebookEdit" },
    "pre-compact": { name: "PreCompact" },
    "subagent-stop": { name: "SubagentStop" },
    stop: { name: "Stop" },
  },

  readInput(payload) {
    const cwd = textIn(payload, "cwd") ?? "";
    const file = ["file_path", "notebook_path", "path"].map((key) => textIn(payload.tool_input, key)).find(Boolean);
    return {
      cwd: isAbsolute(cwd) ? cwd : process.cwd(),
      sessionId: textIn(payload, "session_id"),
      subagentId: textIn(payload, "agent_id"),
      subagentType: textIn(payload, "agent_type"),
      lostContext: payload.source === "compact" || payload.source === "clear",
      mayRepeat: false,
      prompt: textIn(payload, "prompt"),
      editedFiles: file ? [file] : [],
      lastMessage: textIn(payload, "last_assistant_message"),
      wasKeptGoing: Boolean(payload.stop_hook_active),
      readTranscript: async () =>
        (await import("../transcript.ts")).readTranscript(textIn(payload, "transcript_path") ?? ""),
    };
  },

  writeAnswer({ kind, text }, event) {
    if (kind === "keep-going") return { decision: "block", reason: text };
    const hookEventName = event.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
    return { hookSpecificOutput: { hookEventName, additionalContext: text } };
  },
};
