import * as v from "valibot";
import { excerpt } from "../../../core/search/excerpt.ts";
import { filledText, integer } from "../../../core/tools/arguments.ts";
import type { SearchResult, ToolContext } from "../../../core/tools/context.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { searcherOf } from "../../../core/tools/search.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { latestOf } from "../../decisions/decisions.ts";
import { hitText } from "../../decisions/hit-text.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import { hitFields } from "../../decisions/related.ts";
import type { Entry, EntryKind } from "../../memories/entry.ts";
import { CONVENTIONS, MEMORIES } from "../../memories/kinds.ts";
import { hitViews, rankEntries } from "../../memories/search.ts";
import { sourcesOf } from "../../memories/sources.ts";
import { entryLine, listText } from "../../memories/text.ts";
import { SPECS } from "../../specs/kind.ts";
import { labelOf } from "../../specs/specs.ts";

type Source = (context: ToolContext, query: string, limit: number) => Promise<SearchResult[]>;

const SOURCES = {
  decision: decisionResults,
  question: async (...asked) => (await import("../../decisions/search-questions.ts")).questionResults(...asked),
  convention: entryResults(CONVENTIONS),
  spec: specResults,
  memory: entryResults(MEMORIES),
  task: async ({ call }, query, limit) => (await call.searchTasks?.(query, limit)) ?? [],
} satisfies Record<string, Source>;

const KINDS = Object.keys(SOURCES) as (keyof typeof SOURCES)[];

export default defineTool({
  description: "Search decisions, questions, conventions, specs, memories and, on a hub, tasks at once.",
  input: v.object({
    query: filledText(5000),
    kinds: v.optional(v.array(v.picklist(KINDS))),
    limit: v.optional(integer(1, 200), 10),
  }),
  positional: ["query"],
  examples: ['"seat hold expiry"', "retries --kinds memory --kinds convention"],
  effect: "read",
  permission: "record:read",
  async run({ query, kinds, limit }, context) {
    const results = [];
    for (const kind of KINDS.filter((one) => !kinds?.length || kinds.includes(one)))
      results.push(...(await SOURCES[kind](context, query, limit + 1)).map((result) => ({ kind, ...result })));
    return { results: results.sort((a, b) => b.score - a.score).slice(0, limit), more: results.length > limit };
  },
  text: ({ results, more }) =>
    results.length === 0
      ? "Nothing matches."
      : listText(
          results.map(({ text }) => text),
          more,
          () => "raise `limit` or name `kinds`",
        ),
});

/** A superseded decision that matches is shown as its successor. */
async function decisionResults(context: ToolContext, query: string, limit: number): Promise<SearchResult[]> {
  const decisions = await context.collection(DECISIONS);
  const searcher = await searcherOf(context, decisions, EMBEDDING_BUDGETS.asked);
  const results = new Map<string, SearchResult>();
  for (const { item, match } of searcher.rank(query, {
    limit: 2 * limit,
    completes: true,
    accept: ({ isSeed }) => !isSeed,
  })) {
    const decision = latestOf(decisions, item) ?? item;
    const hit = hitFields({ ...match, decision, via: decision.path === item.path ? undefined : item });
    if (!results.has(decision.path)) results.set(decision.path, { ...hit, text: hitText(hit) });
  }
  return [...results.values()];
}

function entryResults(kind: EntryKind<Entry>): Source {
  return async (context, query, limit) => {
    const hits = await rankEntries(
      context,
      await sourcesOf(context, kind),
      query,
      { limit, completes: true },
      EMBEDDING_BUDGETS.asked,
    );
    return (await hitViews(hits)).map((hit) => ({ ...hit, text: entryLine(hit) }));
  };
}

async function specResults(context: ToolContext, query: string, limit: number): Promise<SearchResult[]> {
  const searcher = await searcherOf(context, await context.collection(SPECS), EMBEDDING_BUDGETS.asked);
  const results = [];
  for (const { item, match } of searcher.rank(query, {
    limit,
    completes: true,
    accept: ({ type }) => type !== "change",
  })) {
    if (item.type === "change") continue;
    const { parseSpecFile } = await import("../../specs/format.ts");
    const snippet = excerpt((await context.readIfAble(item.path, parseSpecFile))?.content ?? "", match.words, 200);
    results.push({
      id: item.id,
      title: item.title,
      ...(item.type === "artifact" && { change_name: item.change }),
      score: Number(match.score.toFixed(3)),
      strength: match.strong ? "strong" : "weak",
      snippet,
      text: `- spec ${labelOf(item)}${match.strong ? "" : " [weak]"}\n  ${quoteLine(snippet)}`,
    });
  }
  return results;
}
