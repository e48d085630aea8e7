import { isAbsolute } from "node:path";
import { type Act, type HookPayload, type HookProtocol, listIn, type Replacement, textIn } from "../hook-protocol.ts";

/** The events that hosts which follow this protocol have too. */
export const COMMON_EVENT_NAMES = `SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest
  SubagentStart SubagentStop Stop PreCompact PostCompact`.split(/\s+/);

/** Other hosts have copied much of this protocol, so their adapters start from it. */
export const claudeHooks: HookProtocol = {
  events: {
    "session-start": { name: "SessionStart" },
    "subagent-start": { name: "SubagentStart" },
    "user-prompt-submit": { name: "UserPromptSubmit" },
    "pre-tool-use": {
      name: "PreToolUse",
      matcher: "Edit|Write|NotebookEdit|Read|Bash|PowerShell|Monitor|ExitPlanMode",
    },
    "pre-compact": { name: "PreCompact" },
    "subagent-stop": { name: "SubagentStop" },
    stop: { name: "Stop" },
  },

  readInput(payload) {
    const given = textIn(payload, "cwd") ?? "";
    const cwd = isAbsolute(given) ? given : process.cwd();
    return {
      cwd,
      sessionId: textIn(payload, "session_id"),
      subagentId: textIn(payload, "agent_id"),
      subagentType: textIn(payload, "agent_type"),
      lostContext: payload.source === "compact" || payload.source === "clear",
      mayRepeat: false,
      prompt: textIn(payload, "prompt"),
      act: actOf(textIn(payload, "tool_name") ?? "", payload.tool_input),
      actId: textIn(payload, "tool_use_id"),
      canAsk: true,
      lastMessage: textIn(payload, "last_assistant_message"),
      wasKeptGoing: Boolean(payload.stop_hook_active),
      readsAgentsFile: async (repo) => (await import("./agents-file.ts")).readsAgentsFile(repo, cwd),
      readTranscript: async () =>
        (await import("../transcript.ts")).readTranscript(textIn(payload, "transcript_path") ?? ""),
    };
  },

  writeAnswer({ kind, text, userLine: systemMessage }, event) {
    if (kind === "keep-going") return { decision: "block", reason: text, systemMessage };
    const hookEventName = event.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
    const output =
      kind === "context" ? { additionalContext: text } : { permissionDecision: kind, permissionDecisionReason: text };
    return { hookSpecificOutput: text ? { hookEventName, ...output } : undefined, systemMessage };
  },
};

/** Any other tool does nothing that a hook looks at, whatever its arguments are called. */
export function actOf(tool: string, input: unknown): Act | undefined {
  const [command, plan] = [textIn(input, "command"), textIn(input, "plan")];
  if (/^(?:Bash|PowerShell|Monitor|Shell)$/.test(tool)) return command ? { kind: "command", command } : undefined;
  if (tool === "ExitPlanMode") return plan ? { kind: "plan", text: plan } : undefined;

  const path = textIn(input, "file_path") ?? textIn(input, "notebook_path") ?? textIn(input, "path");
  if (!path) return undefined;
  if (tool === "Read") return { kind: "read", paths: [path] };
  if (!/^(?:Write|Delete|StrReplace|(?:Multi|Notebook)?Edit)$/.test(tool)) return undefined;
  const replacements = [input, ...listIn(input, "edits")].flatMap(replacementIn);
  const cell = textIn(input, "cell_type") === "markdown" ? undefined : textIn(input, "new_source");
  if (cell) replacements.push({ before: "", after: cell });
  return {
    kind: "edit",
    files: [{ path, content: textIn(input, "content"), replacements, isDeleted: tool === "Delete" }],
  };
}

function replacementIn(edit: unknown): Replacement[] {
  const [before = "", after = ""] = [textIn(edit, "old_string"), textIn(edit, "new_string")];
  return before || after ? [{ before, after, isGlobal: (edit as HookPayload).replace_all === true }] : [];
}
