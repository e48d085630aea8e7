import * as v from "valibot";
import { described, filledText, flag, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { ask, flaggedText } from "../ask.ts";
import { CONFIDENCES, stemOf } from "../decision.ts";

const MAX_TITLE = 300;

export default defineTool({
  description: "Jot down a decision, or a question if the text ends in a question mark.",
  input: v.object({
    text: described(filledText(2000), "The decision's title, or the question"),
    question: flag("Record a question, whatever the text ends in"),
    decision: flag("Record a decision, whatever the text ends in"),
    rationale: v.optional(described(text(10_000), "Why; for a question, its context")),
    confidence: v.optional(v.picklist(CONFIDENCES)),
  }),
  positional: ["text"],
  short: { question: "q", decision: "d", rationale: "r", confidence: "c" },
  examples: ['"No deploys on Fridays" -r "Nobody is on call at the weekend"', '"Do we need a second region?"'],
  effect: "write",
  permission: "record:write",
  peopleOnly: true,
  refersTo: () => ({ decisions: [] }),
  async run({ text: title, question, decision, rationale, confidence }, context) {
    if (question || (!decision && /[?？]\s*$/.test(title))) {
      const flagged = await ask(context, title, rationale);
      return { ...flagged, assessment: flaggedText(flagged) };
    }
    if (title.length > MAX_TITLE) {
      throw new Refusal("invalid_argument", `A title may have at most ${MAX_TITLE} characters.`, {
        guidance: "Put the rest in --rationale.",
      });
    }
    const { propose } = await import("../propose.ts");
    const noted = { title, rationale: rationale?.trim() || title, confidence, source: "manual" as const };
    const { inForce, path, assessment } = await propose(context, { operation: "add", decision: noted });
    return { status: inForce ? "confirmed" : "proposed", decision_id: stemOf(path), assessment };
  },
  text: ({ assessment }) => assessment,
});
