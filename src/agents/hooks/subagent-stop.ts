import type { Hook } from "./hook.ts";
import { isWorthSaving } from "./worth-saving.ts";

/** Keeps what a subagent found, which is otherwise gone with its context. */
const subagentStop: Hook = async (input, context) => {
  const message = input.lastMessage ?? "";
  // Compaction fires this event too, with no type of agent.
  if (input.subagentType && isWorthSaving(message)) {
    const { capture } = await import("../../record/memories/capture.ts");
    await capture(context, [message], { type: "discovery", session_id: input.sessionId });
  }
  return { notes: [] };
};

export default subagentStop;
