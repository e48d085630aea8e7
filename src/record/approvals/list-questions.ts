import * as v from "valibot";
import { defineTool } from "../../core/tools/tool.ts";
import { questionLine } from "../decisions/question-text.ts";
import { QUESTIONS_PATH, standingQuestions } from "../decisions/questions.ts";

export default defineTool({
  description: "List every question, with whether it is open, resolved or dismissed, and why.",
  input: v.object({}),
  examples: [""],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  run: async (_input, context) => ({ questions: (await context.readIfAble(QUESTIONS_PATH, standingQuestions)) ?? [] }),
  text: ({ questions }) => questions.map((one) => questionLine(one)).join("\n") || "No questions.",
});
