import { capture } from "../../record/memories/capture.ts";
import type { Hook } from "./hook.ts";

const MAX_MESSAGES = 15;
const MIN_LENGTH = 100;

/** Keeps what the agent last said, before compaction drops it. A later compaction updates the same memory. */
const preCompact: Hook = async (input, context) => {
  const session = input.sessionId;
  const messages = (await input.readTranscript()).messages.slice(-MAX_MESSAGES);
  if (session && messages.join("").length >= MIN_LENGTH) {
    await capture(context, messages, {
      title: `Session in ${context.call.project.name} before compaction`,
      type: "session_summary",
      topic_key: `session-snapshot/${session}`,
      session_id: session,
    });
  }
  return { notes: [] };
};

export default preCompact;
