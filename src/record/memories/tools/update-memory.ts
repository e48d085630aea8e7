import * as v from "valibot";
import { described, parseInput } from "../../../core/tools/arguments.ts";
import { checkNotGarbled } from "../../../core/tools/garbled-call.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { CONTENT, ID, lineGiven, METADATA, TAGS, TITLE, tagsGiven } from "../arguments.ts";
import { MEMORY_TYPES } from "../entry.ts";
import { MEMORIES } from "../kinds.ts";
import { savedOf, savedText } from "../saved.ts";
import { requireEntry } from "../sources.ts";

export default defineTool({
  description: "Change a memory. History keeps the earlier text.",
  input: v.object({
    id: ID,
    content: v.optional(CONTENT),
    title: v.optional(TITLE),
    type: v.optional(v.picklist(MEMORY_TYPES)),
    tags: v.optional(described(TAGS, "Replace its tags")),
    metadata: v.optional(described(METADATA, "Merged into its metadata")),
  }),
  positional: ["id", "content"],
  examples: ['mem-7k3x9q2ab1 "Staging is now reset every night"', "mem-7k3x9q2ab1 --tags staging --tags database"],
  effect: "write",
  overwrites: true,
  permission: "memory:write",
  worksAnywhere: true,
  writes: ({ id }) => ({ entries: [id] }),
  async run({ id, content, title, type, tags, metadata }, context) {
    checkNotGarbled({ content, title });
    const { given, updateEntry } = await import("../writing.ts");
    const changes = given({ content, title: lineGiven(title), type, tags: tagsGiven(tags), metadata });
    if (Object.keys(changes).length === 0) throw new UsageError("Give content, title, type, tags or metadata.");
    const written = await updateEntry(context, await requireEntry(context, MEMORIES, id), (current) => {
      if (!metadata) return changes;
      return {
        ...changes,
        ...parseInput(v.object({ metadata: METADATA }), { metadata: { ...current.metadata, ...metadata } }),
      };
    });
    return savedOf(written);
  },
  text: (saved) => savedText(saved),
});
