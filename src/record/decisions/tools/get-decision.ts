import * as v from "valibot";
import type { ToolContext } from "../../../core/tools/context.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { outdatedText, triggerLines } from "../../triggers/text.ts";
import { labelOf, padded } from "../decision.ts";
import { cautionFor, type DecisionSummary, latestOf, requireDecision } from "../decisions.ts";
import { formOf } from "../form-of.ts";
import { DECISIONS } from "../kind.ts";

export default defineTool({
  description: "Read a decision.",
  input: v.object({
    number: v.union([v.pipe(v.number(), v.integer()), v.string()]),
    mode: v.optional(v.picklist(["full", "header"]), "full"),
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
    const content = mode === "header" ? headerOf(decision) : await fileOf(context, decision);
    if (decision.triggers_outdated) context.warn(outdatedText(labelOf(decision.number)));
    return {
      content,
      number: decision.number,
      path: decision.path,
      standing: decision.status,
      author: decision.author,
      latest,
      triggers: decision.triggers,
      log: decision.inLog?.log,
    };
  },
  text({ content, number, path, standing, author, latest, log, triggers }, { mode }) {
    const by = author ? ` by ${quoteLine(author, 60)}` : "";
    const now = latest === undefined ? "" : ` ${labelOf(latest)} has taken its place.`;
    const rest = (offset: number): string => `get_raw_file with path ${path} and offset ${offset}`;
    return [
      `${labelOf(number)} [${standing}]${by}, quoted from ${log ? quoteLine(path, 300) : "the record"}.${now}`,
      // An ADR's own text does not hold them.
      ...(log && mode === "full" ? triggerLines(triggers) : []),
      quoteBlock(content, { maxLength: MAX_REPLY_LENGTH, rest }),
    ].join("\n");
  },
});

/** Proposed triggers are left out: until a person approves them, they tell no agent anything. */
async function fileOf(context: ToolContext, decision: DecisionSummary): Promise<string> {
  const { path, proposedTriggers, inLog } = decision;
  if (inLog) return (await (await formOf(context, decision)).read(decision)).text;
  const file = (await context.store.read(path)) ?? "";
  return proposedTriggers ? (await import("../../triggers/annotation.ts")).withProposal(file, undefined) : file;
}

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
  return `${[...lines, ...triggerLines(decision.triggers)].join("\n")}\n\n# ${padded(decision.number)} — ${decision.title}\n\n${decision.lede}`;
}
