import { sha256 } from "../../../lib/hash.ts";
import type { HookHandler } from "../hooks-entry.ts";

const DEFAULT_CONTEXT_LIMIT = 2500;

export const snakeCase = (name: string) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** What Codex records when a person trusts a hook. For their own files, granting trust is theirs to do. */
export function trustHash({ event, matcher, fields }: Pick<HookHandler, "event" | "matcher" | "fields">): string {
  const { additionalContextLimit: limit, async = false, command, statusMessage, timeout = 600, type } = fields;
  const additionalContextLimit = limit === DEFAULT_CONTEXT_LIMIT ? undefined : limit;
  const hooks = [{ additionalContextLimit, async, command, statusMessage, timeout, type }];
  return `sha256:${sha256(JSON.stringify({ event_name: snakeCase(event), hooks, matcher }))}`;
}
