import { SearchIndex } from "../../core/search/search-index.ts";
import type { SearchResult, ToolContext } from "../../core/tools/context.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import { Database } from "../../lib/sqlite.ts";
import { oneLine } from "../../lib/text.ts";
import { questionLine } from "./question-text.ts";
import { QUESTIONS_PATH, type Standing, standingQuestions } from "./questions.ts";

/** The questions that match, by their words or their id. They are few, so they are indexed for each search. */
export async function questionResults(context: ToolContext, query: string, limit: number): Promise<SearchResult[]> {
  const questions = (await context.readIfAble(QUESTIONS_PATH, standingQuestions)) ?? [];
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
      const question = questions[ids.indexOf(match.id)] as Standing;
      const { id, text, status } = question;
      return {
        id,
        title: oneLine(text, 300),
        question_status: status,
        score: Number(match.score.toFixed(3)),
        strength: match.strong ? "strong" : "weak",
        text: questionLine(question, !match.strong),
      };
    });
  } finally {
    database.close();
  }
}
