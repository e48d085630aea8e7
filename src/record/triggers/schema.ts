import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";

function list(maxEntries: number, maxLength: number, description: string) {
  return v.optional(v.pipe(v.array(text(maxLength)), v.maxLength(maxEntries), v.description(description)));
}

/** The triggers as arguments, with their limits. */
export const TRIGGERS = v.object({
  rule: v.optional(described(text(400), "One sentence: do or don't")),
  applies_when: list(30, 200, "5-7 everyday requests it bears on"),
  avoid: list(50, 200, "Names it rules out"),
  files_affected: list(200, 500, "Narrow globs it governs"),
  files_added: list(50, 500, "Globs for new files only"),
});
