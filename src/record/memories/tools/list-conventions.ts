import * as v from "valibot";
import { flag, integer, text } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { CATEGORY, LIMIT, lineGiven } from "../arguments.ts";
import { type Convention, STATUSES } from "../entry.ts";
import { CONVENTIONS } from "../kinds.ts";
import { browseEntries, rankEntries } from "../search.ts";
import { sourcesOf, viewOf, wholeOf } from "../sources.ts";
import { conventionText, entryLine, listText } from "../text.ts";

export default defineTool({
  description: "List the conventions of this project and of all projects, heaviest first.",
  input: v.object({
    category: v.optional(CATEGORY),
    query: v.optional(text(5000)),
    status: v.optional(v.picklist(STATUSES), "active"),
    include_archived: v.optional(v.boolean()),
    compact: flag("One line each"),
    limit: v.optional(LIMIT, 200),
    offset: v.optional(integer(0), 0),
  }),
  positional: ["query"],
  examples: ["", "--category testing", "--status proposed"],
  effect: "read",
  permission: "convention:read",
  worksAnywhere: true,
  async run({ query, status, include_archived: withArchived, limit, offset, ...input }, context) {
    const category = lineGiven(input.category)?.toLowerCase();
    const accept = (convention: Convention): boolean =>
      convention.status === status &&
      (withArchived || !convention.archived_at) &&
      (!category || convention.category === category);
    const sources = await sourcesOf(context, CONVENTIONS);
    const selection = { limit: Number.POSITIVE_INFINITY, accept };
    const found = query?.trim()
      ? await rankEntries(context, sources, query, { ...selection, completes: true }, EMBEDDING_BUDGETS.asked)
      : browseEntries(sources, selection).found;
    const shown = await Promise.all(found.slice(offset, offset + limit).map(wholeOf));
    return { conventions: shown.map(viewOf), total: found.length };
  },
  text({ conventions, total }, { compact, offset }) {
    if (conventions.length === 0) return "No conventions to list.";
    const texts = conventions.map((convention) => (compact ? entryLine(convention) : conventionText(convention, 4000)));
    return listText(texts, total - offset - conventions.length, (shown) => `call again with offset ${offset + shown}`);
  },
});
