import * as v from "valibot";
import { integer } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { LIMIT } from "../arguments.ts";
import { STATUSES } from "../entry.ts";
import { acceptorOf, FILTERS, sourcesIn } from "../filters.ts";
import { browseEntries } from "../search.ts";
import { viewOf } from "../sources.ts";
import { entryLine, listText } from "../text.ts";

export default defineTool({
  description: "List memories, pinned first, then the newest.",
  input: v.object({
    limit: v.optional(LIMIT, 50),
    offset: v.optional(integer(0), 0),
    status: v.optional(v.picklist(STATUSES)),
    ...FILTERS.entries,
  }),
  examples: ["", "--scope personal", "--status proposed"],
  effect: "read",
  permission: "memory:read",
  worksAnywhere: true,
  async run({ limit, offset, ...filters }, context) {
    const selection = { limit: offset + limit, accept: acceptorOf(filters) };
    const { found, total } = browseEntries(await sourcesIn(context, filters.scope), selection);
    return { memories: found.slice(offset).map(viewOf), total };
  },
  text: ({ memories, total }, { offset }) =>
    memories.length === 0
      ? "No memories to list."
      : listText(
          memories.map(entryLine),
          total - offset - memories.length,
          (shown) => `call again with offset ${offset + shown}`,
        ),
});
