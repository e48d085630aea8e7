import { resolve } from "node:path";
import { actOf, claudeHooks } from "../claude-code/hooks.ts";
import { type Act, type HookPayload, type HookProtocol, listIn, openSteps, textIn } from "../hook-protocol.ts";
import { editsInPatch } from "../patch.ts";

const CLAUDE_TOOL_NAMES = new Map([
  ["bash", "Bash"],
  ["write", "Write"],
  ["edit", "Edit"],
  ["read", "Read"],
]);
const matcher = [...CLAUDE_TOOL_NAMES.keys(), "apply_patch", "todowrite"].join("|");

/**
 * OpenCode has plugins in place of hooks, so this is what `assets/opencode/precedent.js` sends and takes: Claude Code's
 * fields around OpenCode's tools. A plugin cannot ask the user, nor keep the agent from stopping.
 */
export const opencodeHooks: HookProtocol = {
  events: {
    "session-start": { name: "session" },
    "subagent-start": { name: "subagent" },
    "user-prompt-submit": { name: "prompt" },
    "pre-tool-use": { name: "tool", matcher },
  },

  recognizes: ({ host }) => host === "opencode",

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    return {
      ...input,
      cwd: resolve(input.cwd, textIn(payload.tool_input, "workdir") ?? ""),
      act: ownActIn(payload),
      canAsk: false,
      readsAgentsFile: async () => true,
    };
  },

  writeAnswer: (answer) => answer,
};

function ownActIn(payload: HookPayload): Act | undefined {
  const [tool = "", input] = [textIn(payload, "tool"), (payload.tool_input ?? {}) as HookPayload];
  if (tool === "apply_patch") return { kind: "edit", files: editsInPatch(textIn(input, "patchText") ?? "") };
  if (tool === "todowrite") return { kind: "plan", text: openSteps(listIn(input, "todos"), "content") };
  const { filePath: file_path, oldString: old_string, newString: new_string, replaceAll: replace_all } = input;
  return actOf(CLAUDE_TOOL_NAMES.get(tool) ?? "", { ...input, file_path, old_string, new_string, replace_all });
}
