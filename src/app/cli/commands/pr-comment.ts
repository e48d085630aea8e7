import * as v from "valibot";
import { FORGE_FLAGS } from "../../../agents/forges/flags.ts";
import { described, integer } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { clip } from "../../../lib/text.ts";
import { defineCommand } from "../command.ts";
import { readInput } from "../terminal.ts";

/** GitHub takes 65,536 characters. */
const MAX_COMMENT = 65_000;

export default defineCommand({
  description: "Put the result of check-diff on a pull request, as one comment that is updated in place.",
  input: v.object({
    number: described(integer(1), "The pull request's"),
    file: described(v.string(), "Markdown, from check-diff --format markdown"),
    ...FORGE_FLAGS.entries,
  }),
  positional: ["number", "file"],
  streams: ["file"],
  takesNoProject: true,
  examples: ["12 report.md"],
  async run({ number, file, ...flags }, { cwd }) {
    const text = clip(readInput(file, "The comment"), MAX_COMMENT);
    // A check that failed prints nothing, and must not wipe out the last one's findings.
    if (!text.trim()) throw new UsageError("The comment is empty.");
    const [{ COMMAND_PATIENCE_MS, retrying }, { forgeFor, repositoryOf }, { setComment }] = await Promise.all([
      import("../../../agents/forges/api.ts"),
      import("../../../agents/forges/find-forge.ts"),
      import("../../../agents/forges/pull-requests.ts"),
    ]);
    const forge = forgeFor(await repositoryOf(cwd, flags));
    const comment = await retrying(COMMAND_PATIENCE_MS, () => setComment(forge, number, text));
    return { text: `The comment on pull request ${number} is ${comment}.`, json: { number, comment } };
  },
});
