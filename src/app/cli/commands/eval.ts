import * as v from "valibot";
import { scorePromptHook } from "../../../agents/hooks/prompt-score.ts";
import { described, filledText, integer, parseInput } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { EMBEDDING_BUDGETS } from "../../../core/tools/embedding-budget.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { searcherOf } from "../../../core/tools/search.ts";
import { messageOf, PrecedentError, UsageError } from "../../../lib/errors.ts";
import { recentCommits } from "../../../lib/git-commits.ts";
import { plural, withRest } from "../../../lib/text.ts";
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
const MAX_COMMITS = 5000;
const EXAMPLE = '{"query": "Send the emails through Kafka", "relevant": ["D4"]}';

const Reference = v.union([v.string(), v.number()]);
const Line = v.object({ query: filledText(20_000), relevant: v.union([Reference, v.array(Reference)]) });

const MEANINGS: Record<string, string> = {
  caught: "an expected decision is in the reply",
  first: "it is the first hit",
  caught_strong: "it is a strong hit",
  quiet_when_unrelated: "a query that expects nothing gets no strong hit",
  wrong_strong_per_reply: "strong hits that were not expected",
  silent: "the hook says nothing",
  hits_per_commit: "decisions and conventions that it pushes",
  confirmed_by_files: "a pushed decision that names files governs one that the commit changed",
  caught_governing: "a commit to governed files draws a decision that governs them",
};

export default defineProjectCommand({
  description:
    "Score how well check_decision finds this project's decisions, or the prompt hook on recent commits. " +
    "Without a file, the title of each superseded decision has to find its successor unaided.",
  input: v.object({
    file: v.optional(described(v.string(), `Your own queries, one a line: ${EXAMPLE}`)),
    commits: v.optional(described(integer(1, MAX_COMMITS), "Give the prompt hook the messages of this many commits")),
  }),
  positional: ["file"],
  streams: ["file"],
  examples: ["", "queries.jsonl --json", "--commits 200"],
  operation: "eval",
  async run({ file, commits }, context) {
    if (commits !== undefined && file !== undefined) throw new UsageError("Give a file or --commits, not both.");
    if (commits !== undefined) return scoreCommits(context, commits);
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
    const lines = [
      `${plural(trials.length, "query", "queries")} from ${file ?? "the supersession history"}.`,
      scoresText(scores),
      ...misses.slice(0, MAX_MISSES_IN_TEXT).map(missLine),
      ...(misses.length > MAX_MISSES_IN_TEXT ? [`--json lists all ${misses.length} misses.`] : []),
    ];
    return { text: lines.join("\n"), json: { queries: trials.length, ...scores, misses } };
  },
});

async function scoreCommits(context: ToolContext, count: number) {
  const { checkout } = context.call;
  const commits = checkout ? recentCommits(checkout.root, count) : [];
  if (commits.length === 0) {
    throw new PrecedentError("nothing_to_score", "There are no commits here to score.", {
      guidance: "Run it in the project's repository. Merges and the first commit do not count.",
    });
  }
  // The hook itself embeds only a few decisions at a time, so the first commits would be scored without the rest.
  await searcherOf(context, await context.collection(DECISIONS), EMBEDDING_BUDGETS.unlimited);
  const { scores, spoken } = await scorePromptHook(context, commits);
  const hits = spoken.slice(0, MAX_MISSES_IN_TEXT).map(({ commit, subject, pushed }) => {
    const drawn = pushed.map(({ id, title }) => `\n  ${id} ${quoteLine(title, 80)}`);
    return `${commit} ${quoteLine(subject, 80)}${drawn.join("")}`;
  });
  const lines = [
    `The prompt hook, on the messages of ${plural(commits.length, "commit")}.`,
    scoresText(scores),
    ...withRest(hits, spoken.length, (rest) => `${rest}, which --json lists.`),
  ];
  return { text: lines.join("\n"), json: { commits: commits.length, ...scores, spoken } };
}

function scoresText(scores: Record<string, number | undefined>): string {
  return table(
    Object.entries(scores).flatMap(([name, score]) =>
      score === undefined ? [] : [[name, `${score.toFixed(2)}  ${MEANINGS[name]}`]],
    ),
  );
}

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
