import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";

export default defineHubTool({
  description: "Settle a conflict: keep the hub's side, take the pushed one, or give the text that should stand.",
  input: v.object({
    id: described(text(40), "From list-conflicts or status"),
    keep: v.optional(described(v.picklist(["hub", "pushed"]), "The side that wins where they differ")),
    text: v.optional(described(text(1 << 20), "The whole document instead; `-` reads standard input")),
    base: v.optional(described(text(1 << 20), "The hub's text that yours was written from. Later edits are then kept")),
  }),
  positional: ["id"],
  examples: ["cfl-3f9a1c07be --keep pushed", "cfl-3f9a1c07be --text - < merged.md"],
  effect: "write",
  permission: "record:approve",
  scope: "record",
  peopleOnly: true,
  quotes: "base",
  async run({ id, keep, text, base }, context) {
    const choice = text === undefined ? keep : { text, base };
    if (!choice || (keep && text !== undefined)) throw new UsageError("Give either keep or text.");
    const { resolveConflict } = await import("../resolve.ts");
    const project = await context.project();
    const resolved = await resolveConflict(context.record(project, { asStored: !project.copy?.in_repo }), id, choice);
    context.target = resolved.id;
    return resolved;
  },
  text: ({ assessment }) => assessment,
});
