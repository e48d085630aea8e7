import * as v from "valibot";
import { text } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { LIMIT } from "../arguments.ts";
import { isInForce, type Memory } from "../entry.ts";
import { acceptorOf, FILTERS, sourcesIn } from "../filters.ts";
import { browseEntries, hitViews, rankEntries } from "../search.ts";
import { type View, viewOf } from "../sources.ts";
import { entryLine, listText } from "../text.ts";

export default defineTool({
  description: "Search or browse memories.",
  input: v.object({
    query: v.optional(text(5000)),
    limit: v.optional(LIMIT, 20),
    ...FILTERS.entries,
    sort: v.optional(v.picklist(["created_at"])),
  }),
  positional: ["query"],
  examples: ['"flaky checkout test"', "--type bugfix --tags redis --since 2026-01-01"],
  effect: "read",
  permission: "memory:search",
  worksAnywhere: true,
  async run({ query, limit, sort, ...filters }, context): Promise<{ memories: View<Memory>[]; more: boolean }> {
    const accept = acceptorOf(filters);
    const sources = await sourcesIn(context, filters.scope);
    const sorted = <One extends { item: Memory }>(found: One[]): One[] =>
      sort
        ? found.sort((a, b) => (Date.parse(b.item.created_at ?? "") || 0) - (Date.parse(a.item.created_at ?? "") || 0))
        : found;
    if (query?.trim()) {
      const hits = await rankEntries(
        context,
        sources,
        query,
        { limit: limit + 1, accept, completes: true },
        EMBEDDING_BUDGETS.asked,
      );
      return { memories: await hitViews(sorted(hits.slice(0, limit))), more: hits.length > limit };
    }
    const everything = { limit: Number.POSITIVE_INFINITY, accept: accept ?? isInForce };
    const { found, total } = browseEntries(sources, sort ? everything : { limit, accept });
    return { memories: sorted(found).slice(0, limit).map(viewOf), more: total > limit };
  },
  text: ({ memories, more }) =>
    memories.length === 0
      ? "No memory matches."
      : listText(memories.map(entryLine), more, () => "raise `limit` or add a filter"),
});
