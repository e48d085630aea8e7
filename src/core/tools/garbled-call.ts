import { Refusal } from "../../lib/errors.ts";

const CALL_MARKUP = /<\/(?:question|rationale|context|parameter|invoke)>|<(?:parameter|invoke) name=/;

/** A model that garbles a tool call leaves pieces of the call's markup in an argument, and loses the later ones. */
export function checkNotGarbled(texts: Record<string, string | undefined>): void {
  for (const [name, text] of Object.entries(texts)) {
    const found = text && CALL_MARKUP.exec(text)?.[0];
    if (!found) continue;
    throw new Refusal("tool_call_debris", `${name} holds ${found}, which looks like part of a garbled tool call.`, {
      guidance: "Send the call again with each argument on its own.",
    });
  }
}
