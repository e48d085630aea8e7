import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { failureReply, type Reply } from "../../core/tools/reply.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { sha256 } from "../../lib/hash.ts";
import { oneLine } from "../../lib/text.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import { callTool } from "../catalog/call-tool.ts";
import { HUB_TOOL_NAMES, loadTool, TOOL_NAMES } from "../catalog/catalog.ts";
import { REMEMBERED_WRITES, SavedKeys } from "./saved-keys.ts";

export const LOCAL_TOOL_NAMES = TOOL_NAMES.filter((name) => !HUB_TOOL_NAMES.includes(name));

interface Caller {
  call(name: string, input: object, retryKey: string | undefined, signal: AbortSignal): Promise<Reply>;
  isSaved(retryKey: string): Promise<boolean>;
}

/** Calls tools on the project at `place` and no other. A write that is sent again under its key happens once. */
export async function callerAt(session: LocalSession, place: Place): Promise<Caller> {
  const { project, project_id, cwd } = place;
  const writes = new LRUCache<string, { payload: string; reply: Promise<Reply> }>({ max: REMEMBERED_WRITES });
  const saved = new SavedKeys(join(session.home.stateFolder((await session.locate(place)).project.id), "ui-writes"));
  const call: Caller["call"] = async (name, given, retryKey, signal) => {
    const tool = LOCAL_TOOL_NAMES.includes(name) ? await loadTool(name) : undefined;
    if (!tool || tool.needsHub)
      return failureReply(new PrecedentError("not_found", `There is no tool ${oneLine(name, 100)} without a hub.`));
    const input = { ...given, project, project_id, cwd };
    if (tool.effect === "read") return callTool(session, name, tool, input, { signal });

    const payload = sha256(JSON.stringify([name, given]));
    const earlier = retryKey ? writes.get(retryKey) : undefined;
    if (earlier?.payload === payload) return { ...(await earlier.reply), isRepeat: true };
    const taken = earlier?.payload ?? (retryKey && saved.payloadOf(retryKey));
    if (taken === payload) return failureReply(new Refusal("repeated", "This was saved before a restart."));
    if (taken) return failureReply(new Refusal("operation_id_reused", "This key was used for a different write."));
    const reply = callTool(session, name, tool, input);
    if (retryKey) writes.set(retryKey, { payload, reply });
    const { outcome, settle } = await reply;
    if (retryKey && outcome !== "ok") writes.delete(retryKey);
    if (retryKey && outcome === "ok") saved.add(retryKey, payload);
    settle?.(outcome === "ok");
    return reply;
  };
  return {
    call,
    isSaved: async (retryKey) =>
      (await writes.get(retryKey)?.reply)?.outcome === "ok" || saved.payloadOf(retryKey) !== undefined,
  };
}
