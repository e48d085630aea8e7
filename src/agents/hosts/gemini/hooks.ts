import { basename, join, resolve } from "node:path";
import { readTextFile } from "../../../lib/text-file.ts";
import { actOf, claudeHooks } from "../claude-code/hooks.ts";
import {
  type Act,
  type HookPayload,
  type HookProtocol,
  isOwnPrompt,
  listIn,
  openSteps,
  textIn,
} from "../hook-protocol.ts";

const CLAUDE_TOOL_NAMES = new Map([
  ["run_shell_command", "Bash"],
  ["write_file", "Write"],
  ["replace", "Edit"],
  ["read_file", "Read"],
]);
const matcher = [...CLAUDE_TOOL_NAMES.keys(), "write_todos", "exit_plan_mode"].join("|");

/** A headless run has the opening before its prompt. Within the tag, every `<` is escaped. */
const HOOK_CONTEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;

/** Its event for compaction comes before every request, whether or not anything is then compacted, so it is not wired. */
export const geminiHooks: HookProtocol = {
  events: {
    "session-start": { name: "SessionStart" },
    "user-prompt-submit": { name: "BeforeAgent" },
    "pre-tool-use": { name: "BeforeTool", matcher },
    "post-tool-use": { name: "AfterTool", matcher },
    stop: { name: "AfterAgent" },
  },
  advisesAfterAct: true,
  isSilentOn: isOwnPrompt,

  recognizes: ({ timestamp }) => Boolean(timestamp && process.env.GEMINI_SESSION_ID),

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    return {
      ...input,
      cwd: resolve(input.cwd, textIn(payload.tool_input, "dir_path") ?? ""),
      prompt: input.prompt?.replace(HOOK_CONTEXT, ""),
      act: ownActIn(payload),
      canAsk: false,
      lastMessage: textIn(payload, "prompt_response"),
      // It reads GEMINI.md, unless its settings name other files.
      readsAgentsFile: async () => false,
      async readTranscript() {
        const { readTranscript, turnParts } = await import("../transcript.ts");
        return readTranscript(textIn(payload, "transcript_path") ?? "", (record) =>
          textIn(record, "type") === "gemini"
            ? turnParts(textIn(record, "content"), listIn(record, "toolCalls"), "args")
            : [],
        );
      },
    };
  },

  writeAnswer({ kind, text, userLine: systemMessage }) {
    if (kind !== "context") return { decision: "deny", reason: text, systemMessage };
    return { hookSpecificOutput: text ? { additionalContext: text } : undefined, systemMessage };
  },
};

function ownActIn(payload: HookPayload): Act | undefined {
  const [tool = "", input] = [textIn(payload, "tool_name"), (payload.tool_input ?? {}) as HookPayload];
  if (tool === "write_todos") return { kind: "plan", text: openSteps(listIn(input, "todos"), "description") };
  if (tool === "exit_plan_mode") return planIn(textIn(input, "plan_filename") ?? "");
  return actOf(CLAUDE_TOOL_NAMES.get(tool) ?? "", { ...input, replace_all: input.allow_multiple });
}

/** The call only names the plan, which is a file in a folder of the session's. */
function planIn(name: string): Act | undefined {
  const folder = process.env.GEMINI_PLANS_DIR;
  try {
    const text = folder && readTextFile(join(folder, basename(name)));
    return text ? { kind: "plan", text } : undefined;
  } catch {
    return undefined;
  }
}
