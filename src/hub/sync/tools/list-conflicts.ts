import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { linesWithin, oneLine, plural } from "../../../lib/text.ts";
import type { Conflict } from "../../../record/replicas/conflicts.ts";
import { defineHubTool } from "../../data/hub-tool.ts";

interface Shown extends Omit<Conflict, "base"> {
  /** The text in force. With the other texts, only for a conflict that was asked for by its id. */
  hub?: string;
  /** What taking the pushed side would make of it. This is what `diff` leads to. */
  if_taken?: string;
  diff?: string;
}

export default defineHubTool({
  description: "List the pushed changes that could not be merged. With an id, show both sides of one.",
  input: v.object({ id: v.optional(described(text(40), "Such as cfl-3f9a1c07be")) }),
  positional: ["id"],
  examples: ["", "cfl-3f9a1c07be"],
  effect: "read",
  permission: "record:read",
  scope: "record",
  async run({ id }, context): Promise<{ conflicts: Shown[] }> {
    const { store } = context.record(await context.project());
    const { listConflicts, requireConflict } = await import("../../../record/replicas/conflicts.ts");
    if (id === undefined) return { conflicts: await listConflicts(store) };
    const conflict = await requireConflict(store, id);
    const hub = await store.read(conflict.path);
    const taken = (await import("../resolve.ts")).ifPushedWins(conflict, hub);
    const { createTwoFilesPatch } = await import("diff");
    const diff = createTwoFilesPatch("hub", "pushed", hub ?? "", taken ?? "", "", "", { timeout: 1000 });
    const { base: _base, ...shown } = conflict;
    return { conflicts: [{ ...shown, hub, if_taken: taken, diff: diff?.replace(/^=+\n/, "") }] };
  },
  text({ conflicts }, { id }) {
    const all = conflicts.map(
      ({ id, path, author = "", reason }) =>
        `- ${id} ${oneLine(path)}, pushed by ${quoteLine(author)}. ${oneLine(reason)}`,
    );
    if (all.length === 0) return "No conflicts.";
    const lines = linesWithin(all, MAX_REPLY_LENGTH - 200);
    if (lines.length < all.length) lines.push(`${plural(all.length - lines.length, "more conflict")} follow these.`);
    const cut = { maxLength: MAX_REPLY_LENGTH - 2000, rest: () => "the JSON reply has both texts whole" };
    const sides = id === undefined ? [] : [quoteBlock(conflicts[0]?.diff ?? conflicts[0]?.pushed ?? "", cut)];
    const next = `A person settles it with \`precedent resolve-conflict ${id ?? "<id>"} --keep hub\`, \`--keep pushed\` or \`--text\`.`;
    return [...lines, ...sides, next].join("\n");
  },
});
