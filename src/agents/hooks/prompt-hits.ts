import type { ToolContext } from "../../core/tools/context.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { hitText } from "../../record/decisions/hit-text.ts";
import { type Hit, hitFields, relatedDecisions } from "../../record/decisions/related.ts";
import { conventionHitText, relatedConventions } from "../../record/memories/related-conventions.ts";
import { wordsHit } from "./hit-log.ts";
import { governsKey, type Note } from "./hook.ts";
import { withoutNameParts } from "./name-parts.ts";

const MAX_PROMPT_LENGTH = 20_000;

/** The strong hits for a prompt, up to `limit` of each kind. */
export async function pushedFor(context: ToolContext, text: string, limit: number) {
  const asked = shortened(text);
  const strongFor = async (request: string) =>
    (await relatedDecisions(context, request)).filter(({ strong }) => strong);
  const decisions: Hit[] = [];
  for (const hit of await strongFor(asked)) {
    const rest = withoutNameParts(asked, hit.decision);
    if (rest === asked || (await strongFor(rest)).some(({ decision }) => decision.path === hit.decision.path))
      decisions.push(hit);
  }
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
  const projectId = context.call.project.id;
  return {
    decisions: decisions.map((hit) => ({
      ...keysOf(
        `${projectId} D${hit.decision.number}.${hit.decision.version}`,
        hit.alternative ?? hit.formerAlternative,
      ),
      includesThisTurn:
        hit.decision.triggers.rule && governsKey(projectId, labelOf(hit.decision.number), hit.decision.version),
      text: hitText(hitFields(hit)),
      hit: wordsHit(labelOf(hit.decision.number), hit.words),
    })),
    conventions: conventions.map((hit) => ({
      ...keysOf(`${hit.id}.${hit.revision_count}`, hit.ruled_out),
      includesThisTurn: governsKey(projectId, hit.id, hit.revision_count),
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
