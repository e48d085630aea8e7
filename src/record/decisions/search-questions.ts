import { SearchIndex } from "../../core/search/search-index.ts";
import type { SearchResult, ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import { Database } from "../../lib/sqlite.ts";
import { oneLine } from "../../lib/text.ts";
import { openQuestions, QUESTIONS_PATH, type Question } from "./questions.ts";

/** The open questions that match, by their words or their id. They are few, so they are indexed for each search. */
export async function questionResults(context: ToolContext, query: string, limit: number): Promise<SearchResult[]> {
  const questions = (await context.readIfAble(QUESTIONS_PATH, openQuestions)) ?? [];
  if (questions.length === 0) return [];
  const aliases = await aliasesOf(context);
  const database = new Database(":memory:");
  try {
    database.exec(SearchIndex.SCHEMA);
    const index = new SearchIndex(database, "questions");
    const ids = database.write(() =>
      index.add(questions.map(({ id, text }) => ({ title: text, keys: [id], body: "" }))),
    );
    return index.rank(query, { limit, aliases, completes: true }).map((match) => {
      const { id, text } = questions[ids.indexOf(match.id)] as Question;
      return {
        id,
        title: oneLine(text, 300),
        score: Number(match.score.toFixed(3)),
        strength: match.strong ? "strong" : "weak",
        text: `- open question ${id}${match.strong ? "" : " [weak]"} ${quoteLine(text, 300)}`,
      };
    });
  } finally {
    database.close();
  }
}
