import * as v from "valibot";
import { checkNotGarbled } from "../../../core/tools/garbled-call.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { CONTENT, CONVENTION_FIELDS, conventionGiven, ID } from "../arguments.ts";
import { CONVENTIONS } from "../kinds.ts";
import { savedOf, savedText } from "../saved.ts";
import { requireEntry } from "../sources.ts";

export default defineTool({
  description: "Change a convention. An empty category clears it. History keeps the earlier text.",
  input: v.object({ id: ID, ...CONVENTION_FIELDS.entries, content: v.optional(CONTENT) }),
  positional: ["id", "content"],
  examples: ["con-7k3x9q2ab1 --weight 999"],
  effect: "write",
  overwrites: true,
  permission: "convention:write",
  worksAnywhere: true,
  writes: ({ id }) => ({ entries: [id] }),
  async run({ id, ...fields }, context) {
    checkNotGarbled({ content: fields.content, title: fields.title });
    const { given, updateEntry } = await import("../writing.ts");
    const changes = {
      ...(fields.category !== undefined && { category: undefined }),
      ...given(conventionGiven(fields)),
    };
    if (Object.keys(changes).length === 0)
      throw new UsageError("Give content, title, category, weight, tags or triggers.");
    return savedOf(await updateEntry(context, await requireEntry(context, CONVENTIONS, id), () => changes));
  },
  text: (saved) => savedText(saved),
});
