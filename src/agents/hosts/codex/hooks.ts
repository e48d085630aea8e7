import { claudeHooks } from "../claude-code/hooks.ts";
import { type Act, type HookPayload, type HookProtocol, listIn, openSteps, textIn } from "../hook-protocol.ts";
import { editsInPatch } from "../patch.ts";

const SESSION_LOG = /[/\\]rollout-[^/\\]*$/;

/** Claude Code's protocol, but for edits and plans. The matcher's `Edit` and `Write` stand for patches. */
export const codexHooks: HookProtocol = {
  ...claudeHooks,
  events: { ...claudeHooks.events, "pre-tool-use": { name: "PreToolUse", matcher: "Edit|Write|Bash|update_plan" } },
  readsThroughShell: true,

  // A session's start belongs to no turn and only the name of its log tells it from Claude Code's.
  recognizes: ({ turn_id, tool_name, transcript_path }) =>
    Boolean(turn_id) ||
    SESSION_LOG.test(String(transcript_path)) ||
    tool_name === "apply_patch" ||
    tool_name === "update_plan",

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    return {
      ...input,
      act: ownActIn(payload) ?? input.act,
      // It takes "ask" for a failure of the hook, and runs the tool.
      canAsk: false,
      readsAgentsFile: async (repo) => (await import("./agents-file.ts")).readsAgentsFile(repo),
    };
  },
};

function ownActIn({ tool_name: tool, tool_input: input }: HookPayload): Act | undefined {
  const command = textIn(input, "command") ?? "";
  // Codex also applies a patch that the model gives to the shell.
  if (tool === "apply_patch" || /^\s*apply_patch\s/.test(command))
    return { kind: "edit", files: editsInPatch(command) };
  if (tool !== "update_plan") return undefined;
  return { kind: "plan", text: `${textIn(input, "explanation") ?? ""}\n${openSteps(listIn(input, "plan"), "step")}` };
}
