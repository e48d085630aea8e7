import type { HookInput } from "../hosts/hook-protocol.ts";
import { conflictsAtFinish } from "./guard/finish.ts";
import type { Hook } from "./hook.ts";
import { isWorthSaving } from "./worth-saving.ts";

const SAVING_CALL = /store[_-]memory|(?:propose|record)[_-]decision/;
const REMINDER =
  "Precedent: nothing from this session has been saved. If it taught something that a later session would otherwise " +
  "have to find out again, save that with store_memory. If not, just stop. You will not be asked again.";

/** Checks what the session changed and, if asked to, reminds an agent once to save what it found. */
const stop: Hook = async (input, context, reminds) => {
  // Without a session id, "once" could not be kept.
  if (input.wasKeptGoing || !input.sessionId) return { notes: [] };
  const isGuarded = (await context.settings()).get("hooks.guard") !== "off";
  return {
    notes: reminds && (await hasUnsavedLesson(input)) ? [{ key: "reminder", text: REMINDER }] : [],
    conflicts: isGuarded ? await conflictsAtFinish(input, context) : [],
  };
};

async function hasUnsavedLesson(input: HookInput): Promise<boolean> {
  const { messages, calls } = await input.readTranscript();
  return isWorthSaving(input.lastMessage ?? messages.at(-1) ?? "") && !calls.some((call) => SAVING_CALL.test(call));
}

export default stop;
