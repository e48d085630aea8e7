import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import { oneLine } from "../../../lib/text.ts";
import { labelOf } from "../../../record/decisions/decision.ts";
import { openQuestions, parseQuestions, QUESTIONS_PATH } from "../../../record/decisions/questions.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "List the open questions.",
  input: v.object({ all: flag("Also resolved ones, and pointers to briefs") }),
  examples: ["", "--all"],
  operation: "questions",
  async run({ all }, { store }) {
    const questions = (all ? parseQuestions : openQuestions)((await store.read(QUESTIONS_PATH)) ?? "");
    const lines = questions.map(({ id, text, resolvedBy }) => {
      return `${id.padEnd(4)} ${oneLine(text)}${resolvedBy === undefined ? "" : ` (resolved by ${labelOf(resolvedBy)})`}`;
    });
    return {
      text: lines.join("\n") || "No open questions.",
      json: questions.map(({ id, text, resolvedBy }) => ({ id, text, resolved_by: resolvedBy?.toString() })),
    };
  },
});
