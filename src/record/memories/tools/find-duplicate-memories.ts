import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { LIMIT } from "../arguments.ts";
import { MEMORIES } from "../kinds.ts";
import { sourcesOf, viewOf } from "../sources.ts";
import { entryGlimpse, listText } from "../text.ts";

const MAX_IN_GROUP = 10;

export default defineTool({
  description: "Find groups of memories in one scope that say much the same. It changes nothing; merge_memories does.",
  input: v.object({
    threshold: v.optional(
      described(
        v.pipe(v.number(), v.minValue(0.1), v.maxValue(1)),
        "The part of their words that they share; 0.5 unless given",
      ),
    ),
    limit: v.optional(LIMIT, 20),
  }),
  examples: ["", "--threshold 1"],
  effect: "read",
  permission: "memory:read",
  worksAnywhere: true,
  async run({ threshold, limit }, context) {
    const { ALIKE, duplicatesOn } = await import("../similar.ts");
    const all = (await sourcesOf(context, MEMORIES)).flatMap((source) => duplicatesOn(source, threshold ?? ALIKE));
    const groups = all
      .slice(0, limit)
      .map((group) => ({ size: group.length, memories: group.slice(0, MAX_IN_GROUP).map(viewOf) }));
    return { groups, total: all.length };
  },
  text({ groups, total }) {
    const texts = groups.map(({ size, memories }) =>
      [`${size} alike:`, ...memories.map((memory) => entryGlimpse(memory, 160))].join("\n"),
    );
    return total === 0
      ? "No duplicates."
      : listText(texts, total - groups.length, () => "merge these, or raise `limit`");
  },
});
