import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { hitText } from "../../decisions/hit-text.ts";
import { type Hit, hitFields, relatedDecisions, shownHits } from "../../decisions/related.ts";
import { findingsNamedIn } from "../../discovery/reminders.ts";
import { reminderText } from "../../discovery/text.ts";
import { conventionHitText, relatedConventions } from "../../memories/related-conventions.ts";

export default defineTool({
  description: "Find what the team decided or ruled out. Call before any technical change.",
  input: v.object({
    proposed_approach: described(filledText(20_000), "Your next step or whole plan"),
    context: v.optional(described(text(20_000), "The wider task")),
    files: v.optional(described(v.pipe(v.array(text(4096)), v.maxLength(1000)), "Repo paths you will touch")),
  }),
  positional: ["proposed_approach"],
  examples: ['"Send the emails through Kafka"', '"Add a retry" --files src/jobs/worker.ts'],
  effect: "read",
  permission: "record:read",
  async run({ proposed_approach: approach, context: around = "", files }, context) {
    const asked = [context, `${approach}\n${around}`, { files, embeddingBudget: EMBEDDING_BUDGETS.asked }] as const;
    const hits = await relatedDecisions(...asked);
    const conventions = await relatedConventions(...asked);
    const history = await findingsNamedIn(context, `${approach}\n${around}`);
    return {
      assessment: assessmentOf(
        hits,
        conventions.some(({ strength }) => strength === "strong"),
      ),
      related_decisions: shownHits(hits).map(hitFields),
      related_conventions: conventions.length > 0 ? conventions : undefined,
      history: history.length > 0 ? history : undefined,
    };
  },
  text({ assessment, related_decisions: decisions, related_conventions: conventions = [], history = [] }) {
    const texts = (strength: string) => [
      ...decisions.filter((hit) => hit.strength === strength).map(hitText),
      ...conventions.filter((hit) => hit.strength === strength).map(conventionHitText),
    ];
    return [assessment, ...texts("strong"), ...history.map(reminderText), ...texts("weak")].join("\n");
  },
});

function assessmentOf(hits: Hit[], hasConvention: boolean): string {
  const strong = hits.filter((hit) => hit.strong);
  if (strong.some(({ decision }) => decision.status === "active")) {
    const kinds = hasConvention ? "decisions and conventions" : "decisions";
    return `These ${kinds} bear on the approach. Follow those in force, or tell the user why one should be superseded.`;
  }
  if (hasConvention) return "A convention bears on the approach. Follow it, or tell the user why it should change.";
  return strong.length === 0
    ? "No decision clearly bears on this."
    : "No decision in force clearly bears on this, but it has come up before.";
}
