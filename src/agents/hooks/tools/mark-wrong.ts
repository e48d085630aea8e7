import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { withLock } from "../../../lib/lock.ts";
import { oneLine } from "../../../lib/text.ts";
import { writeJsonFile } from "../../../lib/write-file.ts";
import type { Hit } from "../hook.ts";
import { evidenceText, hitIdOf, hitLogOf } from "./hits.ts";

export default defineTool({
  description:
    "Mark a hook's hit as wrong, so that it does not come back for that cause. " +
    "It holds for this project on this machine, and changes no decision.",
  input: v.object({
    hit: described(v.string(), "Its id, as `precedent why` lists it"),
    undo: flag("Take the mark back"),
  }),
  positional: ["hit"],
  examples: ["3fa91c", "3fa91c --undo"],
  effect: "write",
  permission: "record:write",
  localOnly: true,
  peopleOnly: true,
  async run({ hit: given, undo }, context) {
    const id = given.trim().toLowerCase();
    const { home } = await context.settings();
    return withLock(home.lockFile(`marks-${context.call.project.id}`), async () => {
      const log = await hitLogOf(context);
      const found = [...log.marks, ...log.read()].find((hit) => hitIdOf(hit) === id);
      if (!found) {
        throw new PrecedentError(
          "not_found",
          `There is no hit ${JSON.stringify(oneLine(given, 40))} in this project's log.`,
          {
            guidance: "`precedent why` lists the hits, each with its id.",
          },
        );
      }
      const { subject, evidence, matched } = found as Hit;
      const others = log.marks.filter((mark) => hitIdOf(mark) !== id);
      writeJsonFile(log.marksFile, { wrong: undo ? others : [...others, { subject, evidence, matched }] });
      return { id, subject, evidence, matched, is_wrong: !undo };
    });
  },
  text: (hit) =>
    `${oneLine(hit.subject ?? "")} ${hit.is_wrong ? "will no longer" : "may again"} come up for ${evidenceText(hit)}.`,
});
