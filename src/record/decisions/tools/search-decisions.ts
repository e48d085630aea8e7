import * as v from "valibot";
import { excerpt } from "../../../core/search/excerpt.ts";
import { filledText, flag, integer } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { searcherOf } from "../../../core/tools/search.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { splitFrontMatter } from "../../../lib/markdown.ts";
import { normalized } from "../../../lib/text-file.ts";
import { labelOf } from "../decision.ts";
import { cautionFor, type DecisionSummary, latestOf } from "../decisions.ts";
import { DECISIONS } from "../kind.ts";
import { namedIn } from "../related.ts";
import { rowFields, rowsText, rowText } from "../rows.ts";

const SNIPPET_LENGTH = 200;

export default defineTool({
  description: "Search decisions by keyword or id.",
  input: v.object({
    query: filledText(5000),
    limit: v.optional(integer(1, 1000), 10),
    include_superseded: flag("Not just their successors"),
  }),
  positional: ["query"],
  examples: ['"rate limit"', "redis --include-superseded"],
  effect: "read",
  permission: "record:read",
  async run({ query, limit, include_superseded: asWritten }, context) {
    const decisions = await context.collection(DECISIONS);
    const searcher = await searcherOf(context, decisions, EMBEDDING_BUDGETS.asked);
    const shownFor = (item: DecisionSummary) => (asWritten ? item : (latestOf(decisions, item) ?? item));
    // Every match is counted for the total, and only those that will be shown are taken.
    const counted = new Set<string>();
    const accept = (item: DecisionSummary): boolean =>
      counted.size < counted.add(shownFor(item).path).size && counted.size <= limit;
    const named = namedIn(decisions, query).filter(({ item }) => accept(item));

    const results = [];
    for (const { item, match } of [
      ...named,
      ...searcher.rank(query, { limit: Number.POSITIVE_INFINITY, accept, completes: true }),
    ]) {
      const shown = shownFor(item);
      const prose = shown.path === item.path ? await context.readIfAble(item.path, proseOf) : shown.lede;
      const caution = cautionFor(decisions, shown);
      if (caution) context.warn(caution);
      results.push({
        ...rowFields(shown),
        relevance_snippet: excerpt(prose ?? "", match.words, SNIPPET_LENGTH, searcher.aliases),
        score: Number(match.score.toFixed(3)),
        strength: match.strong ? "strong" : "weak",
        matched_words: match.words,
        matched_predecessor: shown.path === item.path ? undefined : { number: item.number, title: item.title },
      });
    }
    return { results, total: counted.size };
  },
  text({ results, total }) {
    const rows = results.map(({ matched_predecessor: old, ...row }) => {
      const replaces = old ? `, replaces ${labelOf(old.number)} ${quoteLine(old.title, 80)}, which was superseded` : "";
      return `${rowText(row)}${row.strength === "weak" ? " [weak]" : ""}${replaces}\n  ${quoteLine(row.relevance_snippet)}`;
    });
    return total === 0 ? "No decision matches." : rowsText(rows, total, () => "Raise `limit` for more.");
  },
});

/** What follows the title, without the marks of headings. The full parser would slow the command's start. */
function proseOf(file: string): string {
  const { body } = splitFrontMatter(normalized(file));
  return body.replace(/^# .*|^## decision$/gim, "").replace(/^#+ (.*)/gm, "$1:");
}
