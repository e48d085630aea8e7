import { resolve } from "node:path";
import { claudeHooks } from "../claude-code/hooks.ts";
import { type Act, type HookPayload, type HookProtocol, listIn, openSteps, textIn } from "../hook-protocol.ts";
import { editsInPatch } from "../patch.ts";

const SESSION_LOG = /[/\\]rollout-[^/\\]*$/;
/** Codex also applies a patch that the model gives to the shell. */
const PATCH_IN_SHELL = /^\s*(?:cd (["']?)(?<folder>[^"'&\n]+?)\1 *&& *)?apply_?patch\s/;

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
    const folder = PATCH_IN_SHELL.exec(textIn(payload.tool_input, "command") ?? "")?.groups?.folder;
    return {
      ...input,
      cwd: resolve(input.cwd, folder ?? ""),
      act: ownActIn(payload) ?? input.act,
      // It takes "ask" for a failure of the hook, and runs the tool.
      canAsk: false,
      readsAgentsFile: async (repo) => (await import("./agents-file.ts")).readsAgentsFile(repo),
    };
  },
};

function ownActIn({ tool_name: tool, tool_input: input }: HookPayload): Act | undefined {
  const command = textIn(input, "command") ?? "";
  if (tool === "apply_patch" || PATCH_IN_SHELL.test(command)) return { kind: "edit", files: editsInPatch(command) };
  if (tool !== "update_plan") return undefined;
  return { kind: "plan", text: `${textIn(input, "explanation") ?? ""}\n${openSteps(listIn(input, "plan"), "step")}` };
}
