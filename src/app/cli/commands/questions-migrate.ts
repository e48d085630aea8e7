import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import { plural } from "../../../lib/text.ts";
import { QUESTIONS_PATH, withNumberedIds } from "../../../record/decisions/questions.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "Number the questions that have a timestamp for an id.",
  input: v.object({ dry_run: flag("Show what would change") }),
  examples: ["--dry-run", ""],
  operation: "questions_migrate",
  run: ({ dry_run: dryRun }, context) =>
    context.transact(async (draft) => {
      const { file, renamed } = withNumberedIds((await context.store.read(QUESTIONS_PATH)) ?? "");
      if (renamed.length > 0 && !dryRun) draft.write(QUESTIONS_PATH, file);
      draft.summary = plural(renamed.length, "question");
      const lines = renamed.map(({ from, to }) => `[${from}] ${dryRun ? "would become" : "is now"} ${to}`);
      return { text: lines.join("\n") || "Every question has a number.", json: renamed };
    }),
});
