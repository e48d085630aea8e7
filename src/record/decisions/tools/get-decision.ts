import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { labelOf, padded } from "../decision.ts";
import { cautionFor, type DecisionSummary, latestOf, requireDecision } from "../decisions.ts";
import { DECISIONS } from "../kind.ts";

export default defineTool({
  description: "Read a decision.",
  input: v.object({
    number: v.union([v.pipe(v.number(), v.integer()), v.string()]),
    mode: v.optional(described(v.picklist(["full", "header"]), "header: a summary"), "full"),
  }),
  positional: ["number"],
  examples: ["42", "D42 --mode header"],
  effect: "read",
  permission: "record:read",
  async run({ number, mode }, context) {
    const decisions = await context.collection(DECISIONS);
    const decision = requireDecision(decisions, number);
    const caution = cautionFor(decisions, decision);
    if (caution) context.warn(caution);
    const latest = decision.supersededBy === undefined ? undefined : latestOf(decisions, decision)?.number;
    const content = mode === "header" ? headerOf(decision) : ((await context.store.read(decision.path)) ?? "");
    return {
      content,
      number: decision.number,
      path: decision.path,
      standing: decision.status,
      author: decision.author,
      latest,
    };
  },
  text({ content, number, path, standing, author, latest }) {
    const by = author ? ` by ${quoteLine(author, 60)}` : "";
    const now = latest === undefined ? "" : ` ${labelOf(latest)} has taken its place.`;
    const rest = (offset: number): string => `get_raw_file with path ${path} and offset ${offset}`;
    return `${labelOf(number)} [${standing}]${by}, quoted from the record.${now}\n${quoteBlock(content, { maxLength: MAX_REPLY_LENGTH, rest })}`;
  },
});

function headerOf(decision: DecisionSummary): string {
  const { status, supersedes, supersededBy, date, decisionType, confidence } = decision;
  const fields = Object.entries({
    status,
    supersedes,
    superseded_by: supersededBy,
    date,
    decision_type: decisionType,
    confidence,
  });
  const lines = fields.filter(([, value]) => value !== undefined).map(([key, value]) => `${key}: ${value}`);
  return `${lines.join("\n")}\n\n# ${padded(decision.number)} — ${decision.title}\n\n${decision.lede}`;
}
