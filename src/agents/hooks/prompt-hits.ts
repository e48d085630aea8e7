import type { ToolContext } from "../../core/tools/context.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { hitText } from "../../record/decisions/hit-text.ts";
import { hitFields, relatedDecisions } from "../../record/decisions/related.ts";
import { conventionHitText, relatedConventions } from "../../record/memories/related-conventions.ts";
import { wordsHit } from "./hit-log.ts";
import type { Note } from "./hook.ts";

const MAX_PROMPT_LENGTH = 20_000;

/** The strong hits for a prompt, up to `limit` of each kind. */
export async function pushedFor(context: ToolContext, text: string, limit: number) {
  const asked = shortened(text);
  const decisions = (await relatedDecisions(context, asked)).filter(({ strong }) => strong);
  const conventions = (await relatedConventions(context, asked)).filter(({ strength }) => strength === "strong");
  return { decisions: decisions.slice(0, limit), conventions: conventions.slice(0, limit) };
}

/** Those hits, as the model is told them. */
export async function notesOnPrompt(
  context: ToolContext,
  text: string,
  limit: number,
): Promise<Record<"decisions" | "conventions", Note[]>> {
  const { decisions, conventions } = await pushedFor(context, text, limit);
  return {
    decisions: decisions.map((hit) => ({
      ...keysOf(
        `${context.call.project.id} D${hit.decision.number}.${hit.decision.version}`,
        hit.alternative ?? hit.formerAlternative,
      ),
      text: hitText(hitFields(hit)),
      hit: wordsHit(labelOf(hit.decision.number), hit.words),
    })),
    conventions: conventions.map((hit) => ({
      ...keysOf(`${hit.id}.${hit.revision_count}`, hit.ruled_out),
      text: conventionHitText(hit),
      hit: wordsHit(hit.id, hit.matched_words),
    })),
  };
}

/** Why an option was rejected is news even to a session that has seen the decision. */
function keysOf(key: string, rejected?: { name: string }): Pick<Note, "key" | "includes"> {
  return rejected ? { key: `${key} rejected ${rejected.name}`, includes: key } : { key };
}

/** A long prompt is mostly pasted text, with the request before or after it. */
export function shortened(text: string): string {
  const half = MAX_PROMPT_LENGTH / 2;
  return text.length > MAX_PROMPT_LENGTH ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}
