import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { agentsBlockText, blockSummary } from "../../record/context/agents-file.ts";
import { MIN_BUDGET, openingBriefing } from "../../record/context/briefing.ts";
import { CORE_RULE, PROTOCOL } from "../../record/context/instructions.ts";
import type { HookInput } from "../hosts/hook-protocol.ts";
import { type Hook, MAX_OUTPUT_BYTES } from "./hook.ts";

/** A host's settings may keep it from reading the file after all, so the model is told where to look. */
const SEE_AGENTS_FILE = "AGENTS.md says how to work with them: read it if it is not before you.";

/** The protocol, the rules in force and the project's summary, as far as they fit and the model has not read them. */
const opening: Hook = async (input, context, limit) => {
  const known = await readByHost(input, context);
  const title = `Precedent keeps the decisions of the project ${quoteLine(context.call.project.name)}.`;
  const fullest = known.includes(PROTOCOL) ? SEE_AGENTS_FILE : PROTOCOL;
  const protocol = `${title} ${limit > fullest.length + title.length ? fullest : CORE_RULE}`;
  const key = input.mayRepeat ? "opening" : undefined;
  let budget = Math.min(limit, MAX_OUTPUT_BYTES) - protocol.length - 2;
  if (budget < MIN_BUDGET) return { notes: [{ text: protocol, key }] };

  const withOverview = known === "" || !known.includes(await blockSummary(context));
  const within = await openingBriefing(context, { budget, known, withOverview });
  // Text outside ASCII takes several bytes a character, so it may need a smaller budget.
  for (; budget >= MIN_BUDGET; budget -= 100) {
    const text = `${protocol}\n\n${within(budget)}`.trimEnd();
    if (Buffer.byteLength(text) <= MAX_OUTPUT_BYTES) return { notes: [{ text, key }] };
  }
  return { notes: [{ text: protocol, key }] };
};

/** Our block in AGENTS.md, if the host gives it to the model. Some kinds of subagent are given no such file. */
async function readByHost(input: HookInput, { call: { checkout } }: ToolContext): Promise<string> {
  const isRead = checkout && !input.subagentId && (await input.readsAgentsFile(checkout.root));
  return isRead ? agentsBlockText(checkout.root) : "";
}

export default opening;
