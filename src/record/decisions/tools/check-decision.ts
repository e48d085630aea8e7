import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { hitText } from "../hit-text.ts";
import { type Hit, hitFields, relatedDecisions, shownHits } from "../related.ts";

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
    const hits = await relatedDecisions(context, `${approach}\n${around}`, {
      files,
      embeddingBudget: EMBEDDING_BUDGETS.asked,
    });
    return { assessment: assessmentOf(hits), related_decisions: shownHits(hits).map(hitFields) };
  },
  text: ({ assessment, related_decisions: hits }) => [assessment, ...hits.map(hitText)].join("\n"),
});

function assessmentOf(hits: Hit[]): string {
  const strong = hits.filter((hit) => hit.strong);
  if (strong.length === 0) return "No decision clearly bears on this.";
  return strong.some(({ decision }) => decision.status === "active")
    ? "These decisions bear on the approach. Follow those in force, or tell the user why one should be superseded."
    : "No decision in force clearly bears on this, but it has come up before.";
}
