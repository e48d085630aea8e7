import { formBeingSent, keepOpenFor } from "../ui/drafts.ts";
import { callWithKey, HubError, type InputOf, type ResultOf, readAgain, request, type ToolName } from "./client.ts";
import { SERVER_NAME } from "./local.ts";
import { forgetClicks, type KeySlot, slotOfClick, slotOfDraft, slotOfForm } from "./retry-keys.ts";

const RETRY_PAUSES_MS = [300, 1200];
const TIMEOUT_MS = 20_000;
const ASKING_PAUSE_MS = 1500;
/** A write that is slow to arrive may be saved after the first of them. */
const DENIALS_BELIEVED = 5;

const pause = (milliseconds = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

export interface WriteOptions {
  /** The name given to `useDraft`, if the write sends that text. */
  draft?: string;
}

/** Sends a write so that it happens once, however often its reply is lost and it is tried again. */
export function sendWrite<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  { draft }: WriteOptions = {},
): Promise<ResultOf<Name>> {
  const form = formBeingSent();
  const slot = draft ? slotOfDraft(draft) : form ? slotOfForm(form, name, input) : slotOfClick(name, input);
  return keepOpenFor(sendWithKey(name, input, slot));
}

// `randomUUID` is missing on a hub without TLS.
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function sendWithKey<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  slot: KeySlot,
): Promise<ResultOf<Name>> {
  const key = slot.earlier ?? newKey();
  const send = (given: InputOf<Name>) => callWithKey(name, given, key, AbortSignal.timeout(TIMEOUT_MS));
  if (slot.isStored) slot.keep(key);
  for (let tries = 0; ; tries++) {
    try {
      const { envelope, repeated } = await send(input).catch((error: HubError) => {
        if (error.code !== "operation_id_reused" || !slot.earlierInput) throw error;
        return send(slot.earlierInput as InputOf<Name>);
      });
      if (repeated && slot.isFromOtherForm && tries === 0) throw new HubError({ code: "repeated", reason: "" }, 0);
      slot.forget();
      forgetClicks();
      return envelope;
    } catch (error) {
      if (!(error instanceof HubError)) throw error;
      if (!error.isPassing) {
        const wasTried = Boolean(slot.earlier) || tries > 0;
        const outcome = wasTried && AFTER_ALL[error.code];
        // Any other refusal leaves open whether an earlier try went through.
        if (outcome || !wasTried) slot.forget();
        throw outcome ? new HubError({ code: error.code, ...outcome }, 0) : error;
      }
      if (!slot.isStored) slot.keep(key);
      if (error.code !== "unreachable") throw error;
      if (tries === RETRY_PAUSES_MS.length)
        throw Object.assign(new HubError(UNANSWERED, 0), { whenSaved: () => turnsOutSaved(key, slot.forget) });
      await pause(RETRY_PAUSES_MS[tries]);
    }
  }
}

/** Undefined if this gets no answer either. */
export async function isSaved(key: string): Promise<boolean | undefined> {
  return (await request<{ saved: boolean }>(`/api/writes/${key}`).catch(() => undefined))?.saved;
}

/**
 * Only asks, since sending the write again could do it after its writer has given it up. It outlasts any outage: a key
 * that stayed would have the same click, made much later, answered with the old result.
 */
export async function turnsOutSaved(key: string, onSaved: () => void): Promise<boolean> {
  for (let denials = 0; denials < DENIALS_BELIEVED; await pause(ASKING_PAUSE_MS)) {
    const answer = await isSaved(key);
    if (answer === false) denials++;
    if (!answer) continue;
    await readAgain();
    onSaved();
    return true;
  }
  return false;
}

const UNANSWERED = {
  code: "unreachable",
  reason: `${SERVER_NAME} did not answer, so this may or may not be saved.`,
  guidance: "Try again: it will not be done twice.",
};

/** What these answers mean after a try that got no answer. */
const AFTER_ALL: Record<string, { reason: string; guidance: string }> = {
  repeated: {
    reason: "You sent this before, and it was saved although no reply came.",
    guidance: "Leave it at that, or send again to save it a second time.",
  },
  operation_id_reused: {
    reason: "Your earlier try was saved after all, without anything that you changed since.",
    guidance: "Leave it at that, or send again to save this as well.",
  },
  not_found: {
    reason: "It is no longer there, so your earlier try may well have gone through.",
    guidance: "The list shows how things stand.",
  },
  already_done: {
    reason: "This was done, but the reply with its secret was lost on the way.",
    guidance: "Make a new link or token. A lost token can be revoked under Tokens.",
  },
};
