import * as v from "valibot";
import { described, filledText, integer } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { oneLine } from "../../../lib/text.ts";
import { governedText, openLookup, withDecisions } from "../lookup.ts";
import { findPassages } from "../passages.ts";

export default defineTool({
  description:
    "Find the files of this checkout that deal with something, and the decisions that govern them. Shows no code.",
  input: v.object({
    query: described(filledText(2000), "Words or identifiers"),
    limit: v.optional(integer(1, 50), 5),
  }),
  positional: ["query"],
  examples: ['"expire seat holds"'],
  effect: "read",
  permission: "code:read",
  localOnly: true,
  async run({ query, limit }, context) {
    const lookup = await openLookup(context);
    const passages = await findPassages(lookup, query, limit);
    const results = passages
      .filter(({ source }, place) => passages.findIndex((other) => other.source === source) === place)
      .map(({ source, chunk, score }) => ({
        file_path: source.path,
        top_symbol: chunk.symbol?.name ?? null,
        line: chunk.start,
        score: Number(score.toFixed(3)),
      }));
    return { results: await withDecisions(lookup, results) };
  },
  text: ({ results }) =>
    results
      .map(({ file_path: path, line, top_symbol: symbol, decisions }) => {
        return `- ${oneLine(`${path}:${line} ${symbol ?? ""}`)}${governedText(decisions)}`;
      })
      .join("\n") || "No code matches.",
});
