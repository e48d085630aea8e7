import * as v from "valibot";
import { described, filledText, parseInput } from "../../../core/tools/arguments.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { searcherOf } from "../../../core/tools/search.ts";
import { messageOf, PrecedentError } from "../../../lib/errors.ts";
import { plural } from "../../../lib/text.ts";
import { normalized } from "../../../lib/text-file.ts";
import { labelOf } from "../../../record/decisions/decision.ts";
import { type Decisions, LABELS, latestOf, requireDecision } from "../../../record/decisions/decisions.ts";
import {
  type Case,
  casesFromHistory,
  isMiss,
  scoresOf,
  type Trial,
  tryCase,
} from "../../../record/decisions/evaluation.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { defineProjectCommand } from "../project-command.ts";
import { table } from "../table.ts";
import { readInput } from "../terminal.ts";

const MAX_MISSES_IN_TEXT = 20;
const EXAMPLE = '{"query": "Send the emails through Kafka", "relevant": ["D4"]}';

const Reference = v.union([v.string(), v.number()]);
const Line = v.object({ query: filledText(20_000), relevant: v.union([Reference, v.array(Reference)]) });

const MEANINGS: Record<string, string> = {
  caught: "an expected decision is in the reply",
  first: "it is the first hit",
  caught_strong: "it is a strong hit",
  quiet_when_unrelated: "a query that expects nothing gets no strong hit",
  wrong_strong_per_reply: "strong hits that were not expected",
};

export default defineProjectCommand({
  description:
    "Score how well check_decision finds this project's decisions. " +
    "Without a file, the title of each superseded decision has to find its successor unaided.",
  input: v.object({ file: v.optional(described(v.string(), `Your own queries, one a line: ${EXAMPLE}`)) }),
  positional: ["file"],
  streams: ["file"],
  examples: ["", "queries.jsonl --json"],
  operation: "eval",
  async run({ file }, context) {
    const decisions = await context.collection(DECISIONS);
    const cases = file === undefined ? casesFromHistory(decisions) : casesIn(file, decisions);
    if (cases.length === 0) {
      throw new PrecedentError(
        "nothing_to_score",
        file ? `${file} holds no queries.` : "No decision has been superseded yet.",
        {
          guidance: `Give a file with lines such as ${EXAMPLE}.`,
        },
      );
    }
    const searcher = await searcherOf(context, decisions, EMBEDDING_BUDGETS.unlimited);
    // Left in, the old decision would match its own title and lead to the answer every time.
    const withoutLabel = file === undefined ? LABELS.status("superseded") : undefined;
    const trials = cases.map((asked, done) => {
      context.call.progress?.("Asking", done + 1, cases.length);
      return tryCase(decisions, searcher, asked, withoutLabel);
    });
    const scores = scoresOf(trials);
    const misses = trials.filter(isMiss);
    const rows = Object.entries(scores).flatMap(([name, score]) =>
      score === undefined ? [] : [[name, `${score.toFixed(2)}  ${MEANINGS[name]}`]],
    );
    const lines = [
      `${plural(trials.length, "query", "queries")} from ${file ?? "the supersession history"}.`,
      table(rows),
      ...misses.slice(0, MAX_MISSES_IN_TEXT).map(missLine),
      ...(misses.length > MAX_MISSES_IN_TEXT ? [`--json lists all ${misses.length} misses.`] : []),
    ];
    return { text: lines.join("\n"), json: { queries: trials.length, ...scores, misses } };
  },
});

function casesIn(file: string, decisions: Decisions): Case[] {
  return normalized(readInput(file, "The queries"))
    .split("\n")
    .flatMap((line, index) => {
      if (!line.trim()) return [];
      try {
        const { query, relevant } = parseInput(Line, JSON.parse(line) ?? {});
        const named = [relevant].flat().map((reference) => requireDecision(decisions, reference));
        return { query, expected: named.map((decision) => (latestOf(decisions, decision) ?? decision).number) };
      } catch (cause) {
        throw new PrecedentError("invalid_queries", `${file}, line ${index + 1}: ${messageOf(cause)}`, {
          guidance: `Each line is like ${EXAMPLE}, with [] where nothing should be found.`,
          cause,
        });
      }
    });
}

function missLine({ query, expected, hits }: Trial): string {
  const got = hits.map(({ number, strong }) => labelOf(number) + (strong ? "" : " (weak)")).join(", ");
  return `Miss: ${quoteLine(query, 80)} expected ${expected.map(labelOf).join(" or ") || "nothing"}, got ${got || "nothing"}`;
}
