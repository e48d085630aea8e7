import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { defineTool } from "../../core/tools/tool.ts";
import { oneLine } from "../../lib/text.ts";
import { QUESTIONS_PATH, withDismissed } from "../decisions/questions.ts";
import { VERDICT_TOOL } from "../decisions/verdicts.ts";

export default defineTool({
  ...VERDICT_TOOL,
  description: "Close a question that needs no decision, such as one asked by mistake. Its words are kept.",
  input: v.object({
    targets: described(v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(100)), "Ids such as Q7"),
    reason: v.optional(text(2000)),
  }),
  positional: ["targets"],
  examples: ['Q7 --reason "It was meant for another project"'],
  refersTo: ({ targets }) => ({ questions: targets }),
  run: ({ targets, reason = "" }, context) =>
    context.transact(async (draft) => {
      const note = oneLine(`Dismissed on ${context.today}. ${reason}`);
      const { file, ids } = withDismissed(await context.store.read(QUESTIONS_PATH), targets, note);
      draft.write(QUESTIONS_PATH, file);
      draft.summary = `Dismissed ${ids.join(", ")}`;
      return { status: "ok", dismissed: ids, assessment: `${draft.summary}.` };
    }),
});
