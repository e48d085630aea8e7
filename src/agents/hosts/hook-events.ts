import type { SettingKey } from "../../core/projects/settings.ts";

export type HookEventName =
  | "session-start"
  | "subagent-start"
  | "user-prompt-submit"
  | "pre-tool-use"
  | "post-tool-use"
  | "pre-compact"
  | "subagent-stop"
  | "stop";

/** An event of `precedent hook`. Each host's adapter says whether it has the event, and under which name. */
export interface HookEvent {
  name: HookEventName;
  /** The hook runs while any of these is on. The first is its limit. */
  settings: [SettingKey, ...SettingKey[]];
  /** The model starts with nothing here, so what the session was told before no longer counts. */
  startsAfresh?: boolean;
  /** It is wired only while its setting is on. */
  isOptional?: boolean;
  /** How its notes reach the model, if not as context. With `none` it has no notes. */
  output?: "keep-going" | "none";
  /** The file in `hooks/` that answers it. */
  hook: "opening" | "prompt" | "act" | "pre-compact" | "subagent-stop" | "stop";
}

/** A hook gives up by itself before this. Changing it voids the trust that people gave in Codex. */
export const HOST_TIMEOUT_SECONDS = 10;

export const HOOK_EVENTS: HookEvent[] = [
  {
    name: "session-start",
    settings: ["hooks.session_chars", "hooks.guard"],
    startsAfresh: true,
    hook: "opening",
  },
  {
    name: "subagent-start",
    settings: ["hooks.subagent_chars"],
    hook: "opening",
  },
  {
    name: "user-prompt-submit",
    settings: ["hooks.prompt_hits"],
    hook: "prompt",
  },
  {
    name: "pre-tool-use",
    settings: ["hooks.edit_hits", "hooks.guard"],
    hook: "act",
  },
  {
    name: "post-tool-use",
    settings: ["hooks.edit_hits", "hooks.guard"],
    hook: "act",
  },
  {
    name: "pre-compact",
    settings: ["hooks.capture_compaction"],
    isOptional: true,
    output: "none",
    hook: "pre-compact",
  },
  {
    name: "subagent-stop",
    settings: ["hooks.capture_subagents"],
    isOptional: true,
    output: "none",
    hook: "subagent-stop",
  },
  {
    name: "stop",
    settings: ["hooks.remind_at_stop", "hooks.guard"],
    output: "keep-going",
    hook: "stop",
  },
];
