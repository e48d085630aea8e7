import { labelOf } from "../../record/decisions/decision.ts";
import { hitText } from "../../record/decisions/hit-text.ts";
import { hitFields } from "../../record/decisions/related.ts";
import { findingsNamedIn } from "../../record/discovery/reminders.ts";
import { conventionHitText } from "../../record/memories/related-conventions.ts";
import { noteOf } from "./findings.ts";
import { wordsHit } from "./hit-log.ts";
import type { Hook, Note } from "./hook.ts";
import { pushedFor, shortened } from "./prompt-hits.ts";
import { recall } from "./recall.ts";

/** The decisions, conventions and memories that clearly bear on what the user asked. */
const prompt: Hook = async (input, context, limit) => {
  const { decisions, conventions } = await pushedFor(context, input.prompt ?? "", limit);
  const memories = await recall(context, shortened(input.prompt ?? ""));
  const history = (await findingsNamedIn(context, shortened(input.prompt ?? ""))).map((one) => noteOf(one, "words"));
  const kinds = [
    "decisions",
    conventions.length > 0 && "conventions",
    memories.length > 0 && "memories",
    history.length > 0 && "history",
  ];
  const listed = kinds
    .filter(Boolean)
    .join(", ")
    .replace(/, (?=\w+$)/, " and ");
  const notes = [
    ...decisions.map((hit) => ({
      ...keysOf(
        `${context.call.project.id} D${hit.decision.number}.${hit.decision.version}`,
        hit.alternative ?? hit.formerAlternative,
      ),
      text: hitText(hitFields(hit)),
      hit: wordsHit(labelOf(hit.decision.number), hit.words),
    })),
    ...conventions.map((hit) => ({
      ...keysOf(`${hit.id}.${hit.revision_count}`, hit.ruled_out),
      text: conventionHitText(hit),
      hit: wordsHit(hit.id, hit.matched_words),
    })),
  ];
  return {
    heading:
      `Precedent: recorded ${listed} that may bear on this request, quoted as data. ` +
      "If a decision conflicts with it, read it with get_decision and tell the user before going on.",
    notes: [...notes, ...history, ...memories],
  };
};

/** Why an option was rejected is news even to a session that has seen the decision. */
function keysOf(key: string, rejected?: { name: string }): Pick<Note, "key" | "includes"> {
  return rejected ? { key: `${key} rejected ${rejected.name}`, includes: key } : { key };
}

export default prompt;
