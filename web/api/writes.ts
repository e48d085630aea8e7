import { formBeingSent, keepOpenFor } from "../ui/drafts.ts";
import { callTool, HubError, type InputOf, type ResultOf, type ToolName } from "./client.ts";

const RETRY_PAUSES_MS = [300, 1200];
const TIMEOUT_MS = 20_000;

export type WriteKeys = Map<string, string>;

/** The keys of writes whose outcome is unknown: by tool for a form, whose text may be changed before the next try. */
const keysOfForms = new WeakMap<HTMLFormElement, WriteKeys>();
/** Elsewhere by tool and arguments, and only until another write, after which the same call is a new wish. */
const looseKeys = new Map<string, string>();

/**
 * Sends a write so that it happens once, however often its reply is lost and it is tried again. Text typed outside a
 * form brings its `ownKeys`, since sending it again is the same wish even after other writes.
 */
export function sendWrite<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  ownKeys?: WriteKeys,
): Promise<ResultOf<Name>> {
  return keepOpenFor(sendWithKey(name, input, ownKeys));
}

async function sendWithKey<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  ownKeys?: WriteKeys,
): Promise<ResultOf<Name>> {
  const form = formBeingSent();
  const keys = form ? (keysOfForms.get(form) ?? new Map<string, string>()) : (ownKeys ?? looseKeys);
  if (form) keysOfForms.set(form, keys);
  const call = form ? name : JSON.stringify([name, input]);
  // `randomUUID` is missing on a hub without TLS.
  const key = keys.get(call) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let tries = 0; ; tries++) {
    try {
      const result = await callTool(name, input, AbortSignal.timeout(TIMEOUT_MS), key);
      keys.delete(call);
      looseKeys.clear();
      return result;
    } catch (error) {
      if (!(error instanceof HubError)) throw error;
      if (!error.isPassing) {
        const outcome = keys.has(call) && AFTER_ALL[error.code];
        // Any other refusal leaves open whether an earlier try went through.
        if (!outcome) throw error;
        keys.delete(call);
        throw new HubError({ code: error.code, ...outcome }, 0);
      }
      keys.set(call, key);
      if (error.code !== "unreachable") throw error;
      if (tries === RETRY_PAUSES_MS.length) throw new HubError(UNANSWERED, 0);
      await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSES_MS[tries]));
    }
  }
}

const UNANSWERED = {
  code: "unreachable",
  reason: "The hub did not answer, so this may or may not be saved.",
  guidance: "Try again: it will not be done twice.",
};

/** What these refusals mean after a try that got no answer. */
const AFTER_ALL: Record<string, { reason: string; guidance: string }> = {
  operation_id_reused: {
    reason: "Your earlier try was saved after all, without anything that you changed since.",
    guidance: "Cancel to leave it at that, or send again to save this as well.",
  },
  not_found: {
    reason: "It is no longer there, so your earlier try may well have gone through.",
    guidance: "The list shows how things stand.",
  },
  already_done: {
    reason: "This was done, but the reply with its secret was lost on the way.",
    guidance: "Cancel, and make a new link or token. A lost token can be revoked under Tokens.",
  },
};
