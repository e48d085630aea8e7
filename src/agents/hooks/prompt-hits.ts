import type { ToolContext } from "../../core/tools/context.ts";
import { relatedDecisions } from "../../record/decisions/related.ts";
import { relatedConventions } from "../../record/memories/related-conventions.ts";

const MAX_PROMPT_LENGTH = 20_000;

/** The strong hits for a prompt, up to `limit` of each kind. */
export async function pushedFor(context: ToolContext, text: string, limit: number) {
  const asked = shortened(text);
  const decisions = (await relatedDecisions(context, asked)).filter(({ strong }) => strong);
  const conventions = (await relatedConventions(context, asked)).filter(({ strength }) => strength === "strong");
  return { decisions: decisions.slice(0, limit), conventions: conventions.slice(0, limit) };
}

/** A long prompt is mostly pasted text, with the request before or after it. */
export function shortened(text: string): string {
  const half = MAX_PROMPT_LENGTH / 2;
  return text.length > MAX_PROMPT_LENGTH ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}
