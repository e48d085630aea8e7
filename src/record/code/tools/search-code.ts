import * as v from "valibot";
import { described, filledText, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { excerptOf, excerptText } from "../excerpts.ts";
import { governedText, openLookup, withDecisions } from "../lookup.ts";
import { findPassages, nearBest } from "../passages.ts";

export default defineTool({
  description:
    "Search this checkout's code. Shows the best functions and passages, and the decisions that govern them.",
  input: v.object({
    query: described(filledText(2000), "Words or identifiers"),
    limit: v.optional(integer(1, 20), 10),
  }),
  positional: ["query"],
  examples: ['"retry with backoff" --limit 3'],
  effect: "read",
  permission: "code:read",
  localOnly: true,
  async run({ query, limit }, context) {
    const lookup = await openLookup(context);
    const results = nearBest(await findPassages(lookup, query, limit))
      .slice(0, limit)
      .map(({ source, chunk, score }) => ({ ...excerptOf(source, chunk), score: Number(score.toFixed(3)) }));
    return { results: await withDecisions(lookup, results) };
  },
  text({ results }) {
    const share = MAX_REPLY_LENGTH / 2 / results.length;
    return (
      results.map((one) => excerptText(one, share, governedText(one.decisions))).join("\n\n") || "No code matches."
    );
  },
});
