import * as v from "valibot";
import { excerpt } from "../../../core/search/excerpt.ts";
import { filledText, integer } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { searcherOf } from "../../../core/tools/search.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { parseSpecFile } from "../format.ts";
import { SPECS } from "../kind.ts";
import { labelOf } from "../specs.ts";
import { textFields } from "../texts.ts";

export default defineTool({
  description: "Search the living specs and the documents of changes, at their latest revisions.",
  input: v.object({ query: filledText(5000), limit: v.optional(integer(1, 50), 20) }),
  positional: ["query"],
  examples: ['"expired seat hold"'],
  effect: "read",
  permission: "sdd:read",
  async run({ query, limit }, context) {
    const results = [];
    const searcher = await searcherOf(context, await context.collection(SPECS), EMBEDDING_BUDGETS.asked);
    for (const { item, match } of searcher.rank(query, { limit, completes: true })) {
      if (item.type === "change") continue;
      const content = (await context.readIfAble(item.path, parseSpecFile))?.content ?? "";
      const snippet = excerpt(content, match.words, 200, searcher.aliases);
      results.push({ ...textFields(item), label: labelOf(item), snippet, score: Number(match.score.toFixed(3)) });
    }
    return { results };
  },
  text: ({ results }) =>
    results.map(({ label, snippet }) => `- ${label}\n  ${quoteLine(snippet)}`).join("\n") || "No spec matches.",
});
