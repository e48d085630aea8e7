import { HOOK_COMMAND } from "../hook-command.ts";
import { HOST_TIMEOUT_SECONDS } from "../hook-events.ts";
import type { HookProtocol } from "../hook-protocol.ts";

/** The one hook of a supervised run, for a host that nests its hooks as Claude Code does. */
export function guardHook({ events }: HookProtocol, words: string[]) {
  const [{ name = "", matcher = "" } = {}] = [events["pre-tool-use"] ?? []].flat();
  const fields = { type: "command", ...HOOK_COMMAND.posix(words), timeout: HOST_TIMEOUT_SECONDS };
  return { event: name, matcher, fields };
}
