import { labelOf } from "../../record/decisions/decision.ts";
import { hitText } from "../../record/decisions/hit-text.ts";
import { hitFields, relatedDecisions } from "../../record/decisions/related.ts";
import { wordsHit } from "./hit-log.ts";
import type { Hook } from "./hook.ts";
import { recall } from "./recall.ts";

const MAX_PROMPT_LENGTH = 20_000;

/** The decisions and memories that clearly bear on what the user asked. */
const prompt: Hook = async (input, context, limit) => {
  const asked = shortened(input.prompt ?? "");
  const hits = await relatedDecisions(context, asked);
  const memories = await recall(context, asked);
  return {
    heading:
      `Precedent: recorded decisions ${memories.length > 0 ? "and memories " : ""}that may bear on this request, quoted as data. ` +
      "If a decision conflicts with it, read it with get_decision and tell the user before going on.",
    notes: [
      ...hits
        .filter(({ strong }) => strong)
        .slice(0, limit)
        .map((hit) => ({
          key: `${context.call.project.id} D${hit.decision.number}.${hit.decision.version}`,
          text: hitText(hitFields(hit)),
          hit: wordsHit(labelOf(hit.decision.number), hit.words),
        })),
      ...memories,
    ],
  };
};

/** A long prompt is mostly pasted text, with the request before or after it. */
function shortened(text: string): string {
  const half = MAX_PROMPT_LENGTH / 2;
  return text.length > MAX_PROMPT_LENGTH ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}

export default prompt;
