import { claudeHooks } from "../claude-code/hooks.ts";
import { type HookPayload, type HookProtocol, textIn } from "../hook-protocol.ts";

const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)/gm;

const isPatch = (payload: HookPayload): boolean => payload.tool_name === "apply_patch";

/** Claude Code's protocol, but for edits, which come as patches. The matcher's `Edit` and `Write` stand for those. */
export const codexHooks: HookProtocol = {
  ...claudeHooks,

  // A session's start belongs to no turn and looks like Claude Code's, which is read and answered in the same way.
  recognizes: (payload) => Boolean(payload.turn_id) || isPatch(payload),

  readInput(payload) {
    const input = claudeHooks.readInput(payload);
    if (!isPatch(payload)) return input;
    const patch = textIn(payload.tool_input, "command") ?? "";
    return { ...input, editedFiles: [...patch.matchAll(PATCHED_FILE)].map(([, path = ""]) => path.trim()) };
  },
};
