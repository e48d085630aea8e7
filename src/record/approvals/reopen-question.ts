import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { QUESTIONS_PATH, withReopened } from "../decisions/questions.ts";
import { VERDICT_TOOL } from "../decisions/verdicts.ts";

export default defineTool({
  ...VERDICT_TOOL,
  description: "Open a question again that was resolved or dismissed.",
  input: v.object({ id: described(text(40), "Such as Q7") }),
  positional: ["id"],
  examples: ["Q7"],
  refersTo: ({ id }) => ({ questions: [id] }),
  run: ({ id: wanted }, context) =>
    context.transact(async (draft) => {
      const { file, id } = withReopened(await context.store.read(QUESTIONS_PATH), wanted);
      draft.write(QUESTIONS_PATH, file);
      draft.summary = `Reopened ${id}`;
      return { status: "ok", reopened: id, assessment: `${draft.summary}.` };
    }),
});
