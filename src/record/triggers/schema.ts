import * as v from "valibot";
import { described, text } from "../../core/tools/arguments.ts";
import { isMachinePath, NOT_RELATIVE } from "./machine-path.ts";

function list(maxEntries: number, entry: v.GenericSchema<string>, description: string) {
  return v.optional(v.pipe(v.array(entry), v.maxLength(maxEntries), v.description(description)));
}

function paths(maxEntries: number, description: string) {
  const path = v.pipe(
    text(500),
    v.check((entry) => !isMachinePath(entry), NOT_RELATIVE),
  );
  return list(maxEntries, path, description);
}

/** The triggers as arguments, with their limits. */
export const TRIGGERS = v.object({
  rule: v.optional(described(text(400), "One sentence: do or don't")),
  applies_when: list(30, text(200), "5-7 everyday requests it bears on"),
  avoid: list(50, text(200), "Names it rules out"),
  files_affected: paths(200, "Narrow globs it governs"),
  files_added: paths(50, "Globs for new files only"),
});
