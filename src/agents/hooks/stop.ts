import { reportsFinding } from "./finding.ts";
import type { Hook } from "./hook.ts";

const SAVING_CALL = /store[_-]memory|(?:propose|record)[_-]decision/;
const REMINDER =
  "Precedent: nothing from this session has been saved. If it taught something that a later session would otherwise " +
  "have to find out again, save that with store_memory. If not, just stop. You will not be asked again.";

/** Asks once, and only an agent that has reported a finding and saved nothing. */
const stop: Hook = async (input) => {
  // Without a session id, "once" could not be kept.
  if (input.wasKeptGoing || !input.sessionId) return { notes: [] };
  const { messages, calls } = await input.readTranscript();
  const isDue =
    reportsFinding(input.lastMessage ?? messages.at(-1) ?? "") && !calls.some((call) => SAVING_CALL.test(call));
  return { notes: isDue ? [{ key: "reminder", text: REMINDER }] : [] };
};

export default stop;
