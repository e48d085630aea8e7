import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { actOf, claudeHooks } from "../claude-code/hooks.ts";
import { type Act, type HookPayload, type HookProtocol, isOwnPrompt, listIn, textIn } from "../hook-protocol.ts";
import { editsInPatch } from "../patch.ts";

/** Set for the hooks in Copilot's own file, which are otherwise called just as Claude Code's are. */
export const OWN_HOOK_VARIABLE = "PRECEDENT_COPILOT_HOOK";

export function copilotFiles(userHome: string, env: NodeJS.ProcessEnv): { folder: string; hooksFile: string } {
  const folder = env.COPILOT_HOME || join(userHome, ".copilot");
  return { folder, hooksFile: join(folder, "hooks", "precedent.json") };
}

/** Under Claude Code's names for events, Copilot sends much the same payloads. It runs a repository's Claude Code hooks too. */
export const copilotHooks: HookProtocol = {
  events: { ...claudeHooks.events, "pre-tool-use": { name: "PreToolUse", matcher: "Edit|Write|Read|Bash" } },

  // Another host that was started from its shell has the variable too, and Gemini CLI sends a timestamp as well.
  recognizes: ({ timestamp }) => Boolean(timestamp && process.env.COPILOT_CLI && !process.env.GEMINI_SESSION_ID),

  isSilentOn(event, payload) {
    if (isOwnPrompt(event, payload)) return true;
    // It sends these for a subagent too, with our opening as part of the prompt.
    if (payload.agent_id && (event === "user-prompt-submit" || event === "stop")) return true;
    return !process.env[OWN_HOOK_VARIABLE] && existsSync(copilotFiles(homedir(), process.env).hooksFile);
  },

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    return {
      ...input,
      // A subagent has a session of its own.
      sessionId: textIn(payload, "parent_agent_id") ?? input.sessionId ?? textIn(payload, "sessionId"),
      act: ownActIn(payload),
      lastMessage: input.lastMessage ?? textIn(payload, "response"),
      readsAgentsFile: async () => true,
      async readTranscript() {
        const { readTranscript, turnParts } = await import("../transcript.ts");
        return readTranscript(textIn(payload, "transcript_path") ?? "", (record) => {
          const data = textIn(record, "type") === "assistant.message" && (record as HookPayload).data;
          return turnParts(textIn(data, "content"), listIn(data, "toolRequests"), "arguments");
        });
      },
    };
  },

  writeAnswer({ kind, text }) {
    if (kind === "keep-going") return { decision: "block", reason: text };
    if (kind === "context") return text ? { additionalContext: text } : undefined;
    return { permissionDecision: kind, permissionDecisionReason: text };
  },
};

/** Its tools come under Claude Code's names, but with their own arguments. */
function ownActIn(payload: HookPayload): Act | undefined {
  const [tool = "", input] = [textIn(payload, "tool_name"), payload.tool_input];
  if (typeof input === "string") return tool === "Edit" ? { kind: "edit", files: editsInPatch(input) } : undefined;
  const { file_text: content, old_str: old_string, new_str: new_string, ...rest } = (input ?? {}) as HookPayload;
  // One tool, `str_replace_editor`, both shows and edits.
  return actOf(tool === "Edit" && rest.command === "view" ? "Read" : tool, {
    content,
    old_string,
    new_string,
    ...rest,
  });
}
