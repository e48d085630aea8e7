import { writeFileSync } from "node:fs";
import * as v from "valibot";
import { RECORD_IN_REPO } from "../../../core/projects/pointer.ts";
import { described } from "../../../core/tools/arguments.ts";
import { hasCode } from "../../../lib/errors.ts";
import { Git } from "../../../lib/git.ts";
import { oneLine } from "../../../lib/text.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { mapSides, type Sides } from "../../../record/merge/lines.ts";
import { mergeDocument } from "../../../record/merge/merge-document.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Merge two versions of a document of the record. Git runs this, once `init --in-repo` has set it up.",
  input: v.object({
    base: described(v.string(), "The file with the version that both started from"),
    ours: described(v.string(), "The file with our version, which takes the result"),
    theirs: described(v.string(), "The file with their version"),
    path: described(v.string(), "The document's path in the repository"),
  }),
  positional: ["base", "ours", "theirs", "path"],
  takesNoProject: true,
  examples: ["%O %A %B %P"],
  async run({ path, ...files }) {
    const document = path.split(`${RECORD_IN_REPO}/`).at(-1) ?? path;
    const conflict = mergeFiles(document, files);
    if (conflict)
      return {
        text: `Both sides changed ${oneLine(document)}. Choose between the markers.`,
        json: { path, conflict },
        failed: true,
      };
    return undefined;
  },
});

/** Returns whether the result holds a conflict. */
function mergeFiles(document: string, files: Sides): boolean {
  try {
    const { text = "", conflict } = mergeDocument(
      document,
      mapSides(files, (file) => readTextFile(file)),
    );
    writeFileSync(files.ours, text);
    return conflict;
  } catch (error) {
    if (!hasCode(error, "unreadable")) throw error;
    // Git takes a failure for a conflict, and would show our side alone, with no marker.
    const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
    return new Git(".").attempt(["merge-file", ...labels, "--", files.ours, files.base, files.theirs]) === undefined;
  }
}
